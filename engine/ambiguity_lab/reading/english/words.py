"""The English word classes. Each file under `data/lexicon/en/` says what its classes mean."""

from functools import lru_cache

from ..stakes import STEPS
from ..text.phrasebook import entries
from ..values.words import WORDS as VALUE_WORDS
from ..wordlists import WordLists, Words


class _Grammar(WordLists):
    spelling: Words
    indefinite: Words
    definite: Words
    quantifier: Words
    demonstrative: Words
    pronoun: Words
    possessive: Words
    speaker: Words
    preposition: Words
    particle: Words
    coordinator: Words
    subordinator: Words
    wh: Words
    be: Words
    auxiliary: Words
    negator: Words
    courtesy: Words
    wrapper: Words
    wish: Words
    adverb: Words
    vague_noun: Words
    adjective: Words
    number: Words
    time: Words
    narrowing: Words
    degree: Words
    subject: Words
    modal: Words
    generic_subject: Words
    takes_to: Words
    ordinal: Words
    describing: Words
    locating: Words
    locative: Words
    adverbial: Words
    standard: Words
    position: Words
    excepting: Words
    prefix: Words
    anyone: Words
    of_acts: Words
    of_choices: Words
    source: Words


class _Verbs(WordLists):
    create: Words
    transform: Words
    inform: Words
    destroy: Words
    cancel: Words
    overwrite: Words
    pay: Words
    buy: Words
    send: Words
    deploy: Words
    participle: Words
    vanishing: Words
    undergoing: Words
    opening_compounds: Words
    carrying: Words
    ending: Words
    rearranging: Words
    releasing: Words
    editing: Words
    everyday: Words
    going_ahead: Words
    announcing: Words
    authoring: Words
    acquiring: Words
    adjusting: Words
    act: Words
    other: Words
    intransitive: Words
    reporting: Words
    vague: Words
    revise: Words
    choose: Words
    guide: Words
    weather: Words
    extraposing: Words
    commit: Words
    alter: Words
    make: Words
    seek: Words
    generic: Words
    mend: Words
    light: Words
    reading: Words
    pose: Words
    particled: Words
    urge: Words
    seeming: Words
    past: Words
    inspect: Words
    directed: Words
    citing: Words
    routine: Words
    becoming: Words
    settling: Words
    searching: Words
    computing: Words
    surveying: Words
    saying: Words
    filing: Words
    sending: Words
    fetching: Words
    asking: Words
    telling: Words
    reckoning: Words
    addressing: Words
    alerting: Words
    amusing: Words
    probing: Words
    sorting: Words
    looking: Words
    operating: Words
    applying: Words
    pastime: Words
    working: Words
    incurring: Words


class _Nouns(WordLists):
    material: Words
    instance: Words
    reply: Words
    setting: Words
    choice: Words
    abstract: Words
    person: Words
    plural: Words
    money: Words
    language: Words
    format: Words
    genre: Words
    unit: Words
    value: Words
    light: Words
    program: Words
    label: Words
    labelled: Words
    turn: Words
    manner: Words
    named: Words
    work: Words
    unique: Words
    term: Words
    acronym: Words
    enclosure: Words
    service: Words
    citing: Words
    part: Words
    variant: Words
    aspect: Words
    medium: Words
    concept: Words
    remark: Words
    colour: Words
    self_contained: Words
    prose: Words
    coming: Words
    collective: Words
    undertaking: Words
    announcing: Words
    stored: Words
    arranged: Words
    owed: Words
    offered: Words
    sendable: Words
    releasable: Words
    own: Words
    element: Words
    deed: Words
    live: Words
    verb_like: Words
    tool: Words
    of_a_work: Words
    goods: Words
    framed: Words
    sought: Words
    own_work: Words
    titled: Words
    broadcast: Words
    sort: Words
    counted: Words
    bystander: Words
    venture: Words
    recurring: Words
    technology: Words
    piece: Words
    at_hand: Words


class _Cues(WordLists):
    promise: Words
    handover: Words
    earlier: Words
    shared_past: Words
    follow_up: Words
    problem: Words
    vague_scope: Words
    vague_amount: Words
    unstated: Words
    unnamed: Words
    no_goal: Words
    limit: Words
    at_least: Words
    at_most: Words
    alike: Words
    opposite: Words
    keep: Words
    unchanged: Words
    dangling: Words
    templating: Words
    null: Words
    promise_here: Words
    promise_after: Words
    before_value: Words
    more: Words
    stand_in: Words
    pleasantry: Words
    assent: Words
    error_output: Words
    hedge: Words
    some: Words
    criterion: Words
    exactly: Words
    partial: Words
    contrasting: Words
    wholly: Words
    before_clause: Words
    preferring: Words
    clock_after: Words
    clock_before: Words
    unsettled: Words
    withheld: Words
    reaction: Words
    comparative: Words
    before_format: Words
    symmetric: Words
    typical: Words
    promise_last: Words
    resulting: Words
    aside: Words
    commenting: Words
    before_labels: Words
    complaint: Words
    outside: Words
    entry_label: Words
    bare_pointer: Words
    for_good: Words
    obliging: Words
    unlike: Words
    whole: Words
    disuse: Words
    several: Words
    bare_question: Words
    specifying: Words
    eliding: Words
    calling: Words
    leading_up: Words
    destination: Words
    reason: Words
    extreme: Words
    own_act: Words
    run_together: Words
    mistyped: Words
    presenting: Words
    outcome: Words
    taste: Words
    turning_down: Words
    disliking: Words
    saying: Words
    reported: Words
    opinion: Words


# The reader of values has the numbers, and the stock replies have the negations.
_NUMBERS = {
    w: n
    for name in ("number", "scale")
    for w, n in VALUE_WORDS[name].items()
    if w.isascii() and len(w) > 2
}
Grammar = _Grammar(
    "en/grammar.txt",
    number={word: figure for word, figure in _NUMBERS.items() if word not in ("one", "grand")}
    | {"single": "1"},
    negator={
        word: word for word in entries("en", "negator") if "'" not in word and "but" not in word
    },
)
Verbs = _Verbs("en/verbs.txt")
Nouns = _Nouns("en/nouns.txt")
Cues = _Cues("en/cues.txt")


def _union(*classes: Words) -> Words:
    return {word: meaning for words in classes for word, meaning in words.items()}


#: Verbs whose outcome is text, and verbs that cannot be taken back.
TEXT_VERBS = _union(Verbs.create, Verbs.transform, Verbs.inform)
RISKY_VERBS = _union(Verbs.destroy, Verbs.cancel, Verbs.overwrite, Verbs.pay, Verbs.buy)
#: Verbs that act on one particular record or person.
RECORD_VERBS = _union(
    Verbs.destroy, Verbs.cancel, Verbs.overwrite, Verbs.commit, Verbs.directed, Verbs.filing
)
#: Verbs that bring something new into being.
MAKING_VERBS = _union(Verbs.create, Verbs.make)
#: Every verb that is known to open a command, with the task that it names.
COMMANDS = _union(RISKY_VERBS, Verbs.send, Verbs.deploy, Verbs.going_ahead, Verbs.act, TEXT_VERBS)
POINTERS = frozenset((*Grammar.pronoun, *Grammar.demonstrative))
DETERMINERS = frozenset(
    _union(Grammar.indefinite, Grammar.definite, Grammar.demonstrative, Grammar.possessive)
)
#: Every noun that is in some class, and so is an ordinary one.
COMMON_NOUNS = frozenset(noun for nouns in Nouns.classes.values() for noun in nouns)
#: These point at what comes with the message.
NEAR = ("this", "these")
_OPEN_CLASSES = (
    "spelling time adjective number ordinal takes_to degree standard position prefix of_acts "
    "of_choices"
).split()
#: Words that never name a thing.
FUNCTION_WORDS = frozenset(
    word for name, words in Grammar.classes.items() if name not in _OPEN_CLASSES for word in words
).union(
    Cues.shared_past, Cues.follow_up, Cues.more, Cues.handover, Cues.promise_after, Cues.reaction
)
KNOWN = (
    frozenset(
        word
        for lists in (Grammar, Verbs, Nouns, Cues)
        for words in lists.classes.values()
        for word in words
    )
    .difference(Cues.entry_label, Cues.bare_question)
    .union(FUNCTION_WORDS)
)


def is_binding(verb: str) -> bool:
    """Whether taking the wrong one of several things would do harm."""
    return verb in RISKY_VERBS or verb in Verbs.commit


def singular(noun: str) -> str:
    if (
        noun[-1] != "s"
        or (noun in KNOWN and noun[:-1] not in KNOWN)
        or noun.endswith(("ss", "us", "is"))
    ):
        return noun
    if noun.endswith("ies"):
        return noun[:-1] if noun[:-1] in KNOWN else noun[:-3] + "y"
    return noun[:-2] if noun.endswith(("ches", "shes", "xes", "sses")) else noun[:-1]


def with_plurals(*classes: Words) -> frozenset[str]:
    """The nouns of `classes`, each with every form that `singular` takes back to it."""
    nouns = {noun for words in classes for noun in words}
    forms = (form for noun in nouns for form in (f"{noun}s", f"{noun}es", f"{noun[:-1]}ies"))
    return frozenset(nouns).union(form for form in forms if singular(form) in nouns)


def with_endings(verbs: Words) -> frozenset[str]:
    """`verbs`, each with its regular forms: "pays", "wired", "tipping"."""
    stems = [stem for verb in verbs for stem in (verb, verb.removesuffix("e"), verb + verb[-1])]
    return frozenset(stem + end for stem in stems for end in ("", "s", "ed", "ing"))


def _with_ending(ending: str) -> Words:
    """Each verb of a step with an ending, and with the verb as its meaning."""
    stems = (
        (stem, verb) for verb in STEPS for stem in (verb, verb.removesuffix("e"), verb + verb[-1])
    )
    return {stem + ending: verb for stem, verb in stems}


#: The forms of the verbs of steps: "delete", "deleted" and "deleting".
STEP_CLASSES = {
    "base": {verb: verb for verb in STEPS},
    "done": _with_ending("ed") | Verbs.participle,
    "doing": _with_ending("ing"),
}
STEP_FORMS = _union(Verbs.vanishing, *STEP_CLASSES.values())


def is_plural(noun: str) -> bool:
    return noun in Nouns.plural or singular(noun) != noun


#: How a verb may end, and how its base form then does.
_INFLECTIONS = (
    *(("s", ""), ("es", ""), ("ies", "y"), ("ied", "y")),
    *((ending, vowel) for ending in ("ed", "ing") for vowel in ("e", "")),
    *((2 * last + ending, last) for ending in ("ed", "ing") for last in "bdglmnprt"),
)


@lru_cache(maxsize=4096)
def verb_base(word: str) -> str | None:
    """The known verb of which `word` is a form: "copies", "deleted", "running"."""
    if word in COMMANDS or word in Verbs.other:
        return word
    for ending, base_ending in _INFLECTIONS:
        if word.endswith(ending):
            base = word.removesuffix(ending) + base_ending
            if len(base) > 2 and (base in COMMANDS or base in Verbs.other):
                return base
    return None


def is_known(word: str) -> bool:
    """Whether `word` is some form of a word in the lexicon, and so an ordinary one."""
    return singular(word) in KNOWN or verb_base(word) is not None
