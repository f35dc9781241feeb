"""What a task applies to."""

from itertools import pairwise

from ...dialogue.referents import settle
from ...sheet import Sheet
from ...text.layout import Span
from ...text.shapes import Shapes
from ..parse.clauses import Clause
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.orders import before_outcome
from ..words import COMMANDS, KNOWN, POINTERS, RISKY_VERBS, Cues, Grammar, Nouns, Verbs
from .form import states_taste

_FORMATS = frozenset(Nouns.format)
_TRAILING = frozenset(
    (*Grammar.courtesy, *Grammar.preposition, *Grammar.particle, *Grammar.indefinite)
)
_AFTER_MAKE = _TRAILING.union(
    Grammar.adjective, Grammar.degree, Cues.comparative, Nouns.colour, Cues.outcome
)
_BEFORE_OBJECT = frozenset((*Grammar.preposition, "me", "us"))
_OPEN_ENDED = frozenset(("something", "anything", "who"))
#: After "something", these say nothing of what sort.
_NO_SORT = frozenset((*Grammar.courtesy, *Grammar.particle, "similar", "else")) - {"on", "about"}
#: These open a clause that is an object by itself.
_CLAUSAL = frozenset((("how", "to"), ("everything", "i"), ("everything", "we")))
_RESULT = ("as", "in", "into", "to", "using", "without", "so", "so that")
_LONGEST_FORMAT_PHRASE = 4
#: A longer message is about something, even if no word in it looks like a noun.
_LONGEST_THIN = 6


def read_object(message: Message, sheet: Sheet, clause: Clause) -> None:
    """Note the request's object. A message that names nothing leans on what came before."""
    following = message.word(clause.head + 1, clause)
    is_pronoun = following in POINTERS and not _is_determiner(message, clause)
    if is_pronoun and any(finding.name == "referent" for finding in sheet.findings):
        return
    if message.order_in(clause) and any(
        f.name == "referent" and f.source != "instruction" for f in sheet.findings
    ):
        return
    is_bare = following in _RESULT and not (sheet.material or sheet.doubts)
    if is_bare and _skips_object(message, clause):
        lean_on_history(sheet, message.span_of(clause), "object_of")
        return
    tokens = object_tokens(message, clause) or _loose_object(message, clause)
    tokens = tokens or _object_elsewhere(message)
    if tokens or sheet.material:
        span = message.span(*tokens) if tokens else sheet.material[0]
        sheet.note("object.named", span, "target_object", sheet.quote(span))
    elif _stands_alone(message, clause) or message.size > 40 or _is_wordy(message, sheet):
        sheet.note("object.conversation", sheet.whole, "target_object", sheet.quote(sheet.whole))
    elif sheet.profile.has_workspace and _is_on_the_work(message, clause):
        sheet.found("the workspace", message.span_of(clause))
    elif not _is_accounted_for(sheet):
        wording = "situation" if following in Grammar.wh else "object_of"
        lean_on_history(sheet, message.span_of(clause), wording)


def _is_on_the_work(message: Message, clause: Clause) -> bool:
    """As in "commit everything", "switch to main" and "deploy to staging"."""
    rest = message.rest(clause)
    is_placed = rest[:1] == ["to"] and (rest[-1] in Nouns.live or rest[-1] in ("main", "master"))
    is_routine = clause.verb in Verbs.routine and rest == ["everything"]
    return is_routine or (is_placed and clause.verb in ("deploy", "switch"))


def _is_wordy(message: Message, sheet: Sheet) -> bool:
    """Whether a message says so much that it is about something, though no word looks a noun."""
    return sheet.stakes != "irreversible" and not sheet.doubts and message.says_plenty(0, 0)


def _is_accounted_for(sheet: Sheet) -> bool:
    """Whether a rule for references has had its say on what the request applies to."""
    names = sheet.doubts.union(finding.name for finding in sheet.findings)
    return not names.isdisjoint(("referent", "material", "scope"))


def lean_on_history(sheet: Sheet, span: Span, wording: str) -> None:
    if sheet.history.latest or sheet.attachments:
        settle(sheet, span, sheet.history.latest)
    else:
        # With no task either, one question covers both.
        no_task = next((f for f in sheet.findings if f.question and f.name == "target_task"), None)
        if no_task:
            sheet.ask(
                "object.missing",
                (no_task.start, no_task.end),
                "target_object",
                ["{asked}"],
                asked=no_task.question,
            )
        else:
            sheet.ask("object.missing", span, "target_object", wording)


def object_tokens(message: Message, clause: Clause) -> tuple[int, int] | None:
    """The tokens that a clause is about, less courtesies and the format asked for."""
    words = message.words
    start = clause.head + (clause.mood in ("command", "wish"))
    end = _before_format(message, start, clause.end)
    noun = next(filter(message.is_noun, range(start, end)), None)
    if noun is None:
        return None
    if clause.verb or words[start] in ("with", "on"):
        first, start = start, noun
        while start > first and words[start - 1] not in _BEFORE_OBJECT:
            start -= 1
    if clause.verb in Verbs.directed or clause.verb in Verbs.pay:
        end = next((at for at in range(noun + 1, end) if words[at] in ("to", "into")), end)
    end = before_outcome(message, clause, start, end)
    trailing = _AFTER_MAKE if clause.verb in ("make", "keep", "get", "set", "turn") else _TRAILING
    while end - 1 > noun and words[end - 1] in trailing:
        end -= 1
    return start, end


def _skips_object(message: Message, clause: Clause) -> bool:
    """As in "Rewrite as a sonnet", which says what is to come out and not what goes in."""
    if clause.verb not in Verbs.transform or clause is not message.clauses[-1]:
        return False
    outcome = [word for word in message.rest(clause)[1:] if word not in Grammar.courtesy]
    comes_last = len(outcome) > 1 and outcome[0] in Nouns.language  # "Translate to Welsh good day"
    return not (comes_last or message.has_identifier or message.names_something(0, clause.start))


def _loose_object(message: Message, clause: Clause) -> tuple[int, int] | None:
    """A vague object, which will do for a ban; for a risky command it has a rule of its own."""
    is_guarded = clause.negated or clause.verb in RISKY_VERBS
    is_loose = is_guarded and any(word in Cues.vague_scope for word in message.rest(clause))
    return (clause.head + 1, clause.end) if is_loose else None


def _object_elsewhere(message: Message) -> tuple[int, int] | None:
    found = (object_tokens(message, clause) for clause in message.clauses[:LEADING_CLAUSES])
    return next(filter(None, found), None)


def _before_format(message: Message, start: int, end: int) -> int:
    """Where "as a table" or "in three bullets" begins; with no such phrase, `end`."""
    words = message.words
    if _FORMATS.isdisjoint(message.vocabulary):
        return end
    for at in range(end - 1, start, -1):
        if words[at] in Nouns.format:
            leads = range(at - 1, max(start, at - _LONGEST_FORMAT_PHRASE) - 1, -1)
            return next((lead for lead in leads if words[lead] in ("as", "in", "into")), end)
    return end


def _is_determiner(message: Message, clause: Clause) -> bool:
    word = message.words[clause.head + 1]
    is_pronoun = word in Grammar.pronoun and word not in Grammar.possessive
    return not is_pronoun and bool(message.noun_phrase(clause.head + 2, clause).noun)


def _stands_alone(message: Message, clause: Clause) -> bool:
    """Whether a request needs no object: "What can you do?", "What time is it?", "Reboot"."""
    verb = clause.verb
    if verb in Verbs.reckoning and message.has_figure(clause.head, clause.end):
        return True
    if states_taste(message) or (clause.negated and message.has(_FORMATS)):
        return True
    rest = message.rest(clause)
    is_for_fun = message.word(clause.head, clause) in Verbs.amusing and "me" in rest[:2]
    is_probe = message.size == 1 and verb in Verbs.probing
    if (is_for_fun or is_probe or "yourself" in rest) and not message.orders:
        return True  # "Roast me"
    if verb in Verbs.create or verb in Verbs.inform:  # "Say something silly"
        has_clause = not _CLAUSAL.isdisjoint(pairwise(rest[:-2]))
        sorts = (after for word, after in pairwise(rest) if word in _OPEN_ENDED)
        is_free = verb == "say" and not _OPEN_ENDED.isdisjoint(rest)
        has_clause = has_clause or ("how" in rest and message.has(Grammar.time))
        return has_clause or is_free or not _NO_SORT.issuperset(sorts)
    if not _CLAUSAL.isdisjoint(pairwise(rest[:-1])) and rest[0] != "how":
        return True
    if verb in Verbs.alerting:
        return rest[:1] in (["me"], ["us"]) and (len(rest) > 2 or verb == "call")
    if verb:
        is_whole = verb in Verbs.intransitive and not message.has((*Grammar.vague_noun, "help me"))
        return is_whole or (verb == "find" and message.has(Grammar.time))
    if rest[:2] == ["should", "i"] and rest[-1] in Verbs.pastime:
        return True
    is_about_us = message.has(("you", "your", "can you", "you know"))
    if is_personal(message, clause) or _says_enough(message, clause):
        return True
    if clause.mood == "question" and any(w.isalpha() and w not in KNOWN for w in rest):
        return True  # Any word out of the ordinary is a subject: "why do we yawn".
    is_about_now = message.has(Grammar.time) or message.has(Verbs.weather)
    return is_sum(message) or (clause.mood == "question" and (is_about_us or is_about_now))


def _says_enough(message: Message, clause: Clause) -> bool:
    """Whether words with no noun among them still have a subject: "is zero even", "what is big"."""
    if clause.mood == "wish" or message.has(Grammar.vague_noun):
        return False
    if "versus" in message.words[1:-1]:
        return True
    if message.has(POINTERS):
        return False
    last = message.words[message.clauses[-1].end - 1]
    is_predicate = message.word(clause.end - 2, clause) in Grammar.be and clause.mood == "question"
    awaits_object = last in COMMANDS or last in Verbs.other or last in Grammar.preposition
    has_figure = clause.mood == "question" and message.has_figure(clause.head, clause.end)
    is_long = message.size > _LONGEST_THIN
    if last == "mean" and message.word(clause.end - 3, clause) == "does":
        return True  # Whatever word stands between is cited.
    return (
        has_figure
        or (is_predicate and last not in Grammar.adjective)
        or (is_long and not awaits_object)
    )


def is_personal(message: Message, clause: Clause) -> bool:
    """As in "I'm bored" and "you are useless", which are remarks to respond to."""
    subject, *said = message.words[clause.head : clause.end] or ["."]
    is_whole = len(said) > 1 and not message.has(Grammar.vague_noun)
    is_whole = is_whole and not message.has(Grammar.wh)
    return clause.mood == "statement" and subject.partition(" ")[0] in ("i", "you") and is_whole


def is_sum(message: Message) -> bool:
    """As in "nine hundred plus forty four", "a third of 90" and "2x+3=11"."""
    text, words = message.text.strip(), message.words
    is_share = message.size > 2 and words[-2] == "of" and words[-1].isdigit()
    is_equation = "=" in text[:-1] and Shapes.formula.search(text)
    is_spelt = sum(word in Grammar.number for word in words) > 1
    return bool(Shapes.sum.match(text) or is_equation or is_share or is_spelt)
