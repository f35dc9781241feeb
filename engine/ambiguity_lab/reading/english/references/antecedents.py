"""Find what a pronoun or a demonstrative stands for within its own message."""

from ..parse.clauses import Clause
from ..parse.material import has_inline_material
from ..parse.message import LEADING_CLAUSES, Message
from ..parse.tokens import IDENTIFIER, NAME, NUMBER, QUOTE
from ..patterns import shape
from ..words import (
    FUNCTION_WORDS,
    KNOWN,
    NEAR,
    POINTERS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
    verb_base,
)
from .pronoun_range import asks_for_facts

_POINTERS = POINTERS.difference(Grammar.possessive)
_REWORKING = frozenset((*Verbs.transform, *Verbs.reading, "make")) - {"use", "see", "take"}
_AWAITING_VERB = frozenset(("do", "does", "did", "could", *Grammar.modal))
_INTRODUCTION = shape("introduction")
_TRADES = ("ist", "ian", "pher", "man")
#: A longer account of a text may be all that the agent needs of it.
_LONGEST_MENTION = 18
_FARTHEST_AHEAD = 9
#: After this many nouns, one of them is taken to agree with a pronoun of the kind.
_ENOUGH_NOUNS = {"sort": 1, "thing": 4, "plural": 4, "person": 6}


def antecedent(message: Message, reach: int, kind: str, clause: Clause) -> int | None:
    """The nearest word before `reach` that agrees with a pronoun of this kind."""
    if kind == "thing" and not asks_for_facts(clause):  # Any noun will do.
        last = next(filter(message.is_noun, reversed(range(reach))), None)
        if last is not None:
            return last
    verb = _main_verb(message, clause)
    nouns = [
        at
        for at in message.nouns(0, reach)
        if at != verb and not _is_asked_about(message, at, clause)
    ]
    # Across clauses, "it" stands for a whole lot of things as well.
    is_loose = kind == "thing" and nouns and nouns[0] < clause.start
    if (
        is_loose
        or len(nouns) >= _ENOUGH_NOUNS[kind]
        or (len(nouns) > 1 and message.is_set_up(clause))
    ):
        return nouns[-1]
    if agreeing := [at for at in nouns if _agrees(message, at, kind, nouns)]:
        return agreeing[-1]
    if kind == "person" and _asks_who_did(message, reach, clause):
        return clause.head
    nameless = Grammar.anyone if kind in ("plural", "person") else Grammar.number
    return next((at for at in reversed(range(reach)) if message.words[at] in nameless), None)


def _asks_who_did(message: Message, reach: int, clause: Clause) -> bool:
    """As in "Who retired with a medal to her name?", where "who" is the one meant."""
    is_subject = message.word(clause.head + 1, clause) not in Grammar.auxiliary
    return message.word(clause.head, clause) == "who" and is_subject and reach > clause.head + 2


def _main_verb(message: Message, clause: Clause) -> int | None:
    """In "What did engineers draw from it?", the verb that "did" waits for."""
    words = message.words
    places = range(clause.head, clause.end) if clause.mood == "question" else ()
    auxiliary = next((at for at in places if words[at] in _AWAITING_VERB), clause.end)
    for at in range(auxiliary + 2, clause.end):
        if verb_base(words[at]) == words[at] and words[at - 1] not in FUNCTION_WORDS:
            return at
        if (
            words[at] in FUNCTION_WORDS
            and words[at] not in Grammar.adverb
            and message.is_noun(at - 1)
        ):
            return at - 1 if at - 1 > auxiliary + 1 and is_plural(words[at - 2]) else None
    return None


def _agrees(message: Message, at: int, kind: str, nouns: list[int]) -> bool:
    word, before = message.words[at], message.words[at - 1] if at else ""
    is_many = (
        is_plural(word)
        or "*" in word
        or before in ("do", "are", "were")
        or "all" in message.words[max(0, at - 2) : at]
    )
    if kind == "thing":
        modifies = at + 1 in nouns
        return (
            message.shapes[at] > 0 or word in Nouns.collective or not (is_plural(word) or modifies)
        )
    if kind == "person":
        return is_person(message, at) and (message.shapes[at] == NAME or not is_plural(word))
    is_several = sum(message.shapes[noun] == IDENTIFIER for noun in nouns) > 1
    is_joined = at != nouns[0] and (is_several or before in ("and", ","))
    return is_many or is_joined or word == QUOTE or is_person(message, at)


def _is_asked_about(message: Message, at: int, clause: Clause) -> bool:
    """Whether a word is the unknown of a question, as in "Which firms are its rivals?"."""
    is_unknown = at == clause.head + 1 and message.words[clause.head] in Grammar.wh
    is_unknown = is_unknown and not message.word(at + 1, clause).endswith("ed")
    is_anyone = message.words[at] == "people" and "their" not in message.vocabulary
    return clause.mood == "question" and (is_unknown or is_anyone)


def _is_introducing(message: Message, at: int) -> bool:
    """As in "this is Ada from Acme", whose names are the speaker's own."""
    found = (
        _INTRODUCTION(message, be, clause)
        for be, clause in message.each(_INTRODUCTION.triggers, at)
    )
    return any(tokens and tokens[0] <= at < tokens[1] for tokens in found)


def is_person(message: Message, at: int) -> bool:
    word = message.words[at]
    if message.orders and _is_introducing(message, at):
        return False
    if (
        singular(word) in Nouns.person
        or message.words[at + 1 : at + 2] == ["who"]
        or (message.words[at + 1 : at + 2] == ["'s"] and at > message.creation)
        or word[0] == "@"
    ):
        return True
    is_capital = message.shapes[at] <= NAME and message.text[message.spans[at][0]].isupper()
    is_name = is_capital and "the" not in message.words[max(0, at - 2) : at]
    is_name = is_name or (word not in KNOWN and message.text.islower() and not message.orders)
    return is_name or (word.endswith(_TRADES) and len(word) > 5)


def mentioned_text(message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
    """In "I wrote a poem. Shorten it.", the text that "it" stands for and that is not there."""
    first = message.clauses[0]
    if first.mood != "statement" or message.words[first.head] == "you":
        return None
    if clause.verb not in _REWORKING or at > clause.head + 2 or clause is not message.requests[0]:
        return None
    if clause.start >= _LONGEST_MENTION or ":" in message.vocabulary or message.has_identifier:
        return None
    nouns = message.nouns(0, first.end)
    text = next((noun for noun in nouns if singular(message.words[noun]) in Nouns.material), None)
    if text is None or has_inline_material(message, clause):
        return None
    return max(0, text - 1), text + 1


def owned_text(message: Message, at: int, clause: Clause) -> tuple[int, int] | None:
    """In "Guess the city from its description", the text to work from, which is not there."""
    if (
        message.words[at] not in Grammar.possessive
        or message.word(at - 1, clause) not in Grammar.source
    ):
        return None
    phrase = message.noun_phrase(at + 1, clause)
    is_needed = (
        phrase.noun in Nouns.prose and bool(message.commands) and not message.pins_down(0, at)
    )
    is_general = message.is_general or has_inline_material(message, clause)
    return (at, phrase.end) if is_needed and not is_general else None


def points_ahead(message: Message, at: int, clause: Clause) -> bool:
    """As in "When it boots, restart nginx", or "Is this true? Cats have nine lives."."""
    word, head = message.words[at], message.words[min(clause.head, clause.end - 1)]
    if clause.mood == "statement" and head in Grammar.subordinator:
        ahead = message.nouns(clause.end, clause.end + _FARTHEST_AHEAD)
        return any(message.words[noun - 1] not in Grammar.wh for noun in ahead)
    if head in ("which", "who") and at == clause.head + 2:
        return word in Grammar.possessive and "or" in message.vocabulary  # "Which holds its value"
    if _is_preamble(message, clause, near=word in NEAR):
        return True
    is_listed = message.words[-1] == ":" and not message.text.rstrip().endswith(":")
    is_listed = is_listed or (word == "these" and message.shapes[at:].count(NUMBER) > 2)
    return word in NEAR and (is_listed or has_inline_material(message, clause))


def _is_preamble(message: Message, clause: Clause, *, near: bool) -> bool:
    """Whether a remark, or a word on the form, leads up to a request that names its own things."""
    is_guide = clause.verb in Verbs.guide
    request = _request_after(message, clause)
    if request is None:
        return False
    is_named = not is_guide and message.pins_down(request.head, request.end)
    if near and request.verb and (is_named or (not is_guide and message.words[clause.end] == ":")):
        return True
    if not _POINTERS.isdisjoint(message.rest(request)):
        return False
    nouns = message.nouns(request.head, request.end)
    has_topic = sum(message.words[at] not in Nouns.format for at in nouns) > (
        request.verb not in Verbs.inform
    )
    is_new = has_topic and request.verb not in Verbs.act and request.verb not in Verbs.transform
    complains = not Cues.complaint.keys().isdisjoint(message.words[clause.start : clause.end])
    return is_named or (is_new and not complains)


def _request_after(message: Message, clause: Clause) -> Clause | None:
    """The first request, if a remark comes before it; after a word on the form, the next one."""
    requests = message.requests[:LEADING_CLAUSES]
    if clause.verb in Verbs.guide:
        return next((r for r in requests if r.sentence > clause.sentence), None)
    first = next((r for r in requests if r.mood != "wish"), requests[0] if requests else None)
    is_remark = clause.mood in ("statement", "fragment")
    return first if first and is_remark and first.start > clause.start else None


def has_antecedent_for(message: Message, at: int, end: int, noun: str, clause: Clause) -> bool:
    """Whether the message has brought in something that tokens `at:end` could call `noun`."""
    if message.is_introduced(noun, at):
        return True
    # "That place my coworker likes" brings its own description, so it was not said before.
    is_recalled = message.words[at] == "that" and message.word(end, clause) in ("i", "my", "we")
    if is_recalled or not message.names_something(0, clause.start):
        return False
    is_named = any(
        message.shapes[earlier] == IDENTIFIER and message.words[earlier] != QUOTE
        for earlier in range(clause.start)
    )
    is_made_or_named = is_named or message.creation < clause.start
    # In "create a table, then load that file into it", the table is taken by "it".
    has_rival = "it" in message.words[clause.start : clause.end]
    if noun in Nouns.abstract or (is_made_or_named and noun not in Nouns.unit and not has_rival):
        return True
    return message.is_set_up(clause) and not is_other_text(message, at, noun, clause)


def is_other_text(message: Message, at: int, noun: str, clause: Clause) -> bool:
    """Whether "that ..." is a text that the sentences before it cannot be: "that stylesheet"."""
    is_text = noun in Nouns.material and noun not in Nouns.remark and noun not in Nouns.citing
    is_titled = noun in Nouns.prose and any(name < at for name in message.names)
    is_aside = clause.mood == "statement" or message.creation < clause.start
    return message.words[at] not in NEAR and is_text and not (is_titled or is_aside)
