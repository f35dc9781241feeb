"""Pronouns and demonstratives: which of them refer, and to what."""

from ....conversation import Turn
from ..history import History
from ..referents import settle, settle_material
from ..sheet import Sheet
from .clauses import Clause
from .material import has_inline_material
from .message import Message
from .tokens import NAME
from .words import COMMANDS, RISKY_VERBS, Grammar, Nouns, Verbs, is_plural, singular, verb_base

_REFERRING = frozenset((*Grammar.pronoun, *Grammar.demonstrative, "there"))
#: This far into a message, a pronoun has its antecedent in the message.
_SELF_CONTAINED = 45
_BOUNDARIES = frozenset((*Grammar.subordinator, *Grammar.coordinator, "that", "to", "with", "("))
_BEFORE_PRONOUN = frozenset(
    (
        *Grammar.auxiliary,
        *Grammar.preposition,
        *Grammar.subordinator,
        *Grammar.courtesy,
        *Grammar.wish,
    )
).union(
    Grammar.particle, Grammar.coordinator, ("not", "all", "me", "us", "what about", "how about")
)
_EXTRAPOSED = frozenset(("to", "that", "if", "whether", "when", "for", "how", "why"))
_PLURAL = ("these", "those")


def read_pronouns(message: Message, sheet: Sheet) -> None:
    seen = set()
    for at, clause in message.each(_REFERRING):
        word = message.words[at]
        if at > _SELF_CONTAINED:
            return
        if word in Grammar.demonstrative:
            _read_demonstrative(message, sheet, at, clause)
        elif word == "there":
            if _is_place(message, at, clause) and not message.pins_down(0, at):
                _resolve(message, sheet, at, at + 1, clause, clause.start)
        elif (kind := Grammar.pronoun[word]) not in seen and not _is_dummy(message, at, clause):
            seen.add(kind)
            _resolve(message, sheet, at, at + 1, clause, _reach(message, at, clause))


def _is_dummy(message: Message, at: int, clause: Clause) -> bool:
    """ "It" that stands for nothing: "it rains", "is it safe to swim", "make it easy to read X"."""
    if message.words[at] not in ("it", "its"):
        return False
    before, rest = message.word(at - 1, clause), message.words[at + 1 : clause.end]
    is_subject = at == clause.head or before in Grammar.auxiliary or before in Grammar.subordinator
    if not is_subject:
        return before in ("appreciate", "love") or rest[:1] in (["so"], ["so that"], ["possible"])
    if any(word in Verbs.weather for word in (*rest[:3], message.word(at - 2, clause))):
        return True
    link = next((i for i, word in enumerate(rest[:7]) if word in _EXTRAPOSED), None)
    if link is None:
        return rest[:1] in (["worth"], ["me"]) and len(rest) > 2
    lead, tail = rest[:link], rest[link:]
    if any(word in Verbs.extraposing for word in lead[:2]):
        return "to" in tail or tail[0] != "for"
    is_copular = before in Grammar.be or any(word in Grammar.be for word in lead[:3])
    if not is_copular or not lead or lead[-1] in Grammar.be or _takes_to(lead[-1]):
        return False
    return _is_whole_clause(tail)


def _takes_to(word: str) -> bool:
    """ "Related to" and "similar to" go on with a noun, and "it is going to" with a subject."""
    is_participle = word.endswith(("ed", "ing")) and word not in ("allowed", *Grammar.adjective)
    return is_participle or word in ("similar", "close", "equal", "next", "due", "ready", "able")


def _is_whole_clause(tail: list[str]) -> bool:
    """Whether the words after "is it safe" lack nothing that "it" would have to supply."""
    if tail[0] == "for":
        return "to" in tail and _is_whole_clause(tail[tail.index("to") :])
    if tail[0] != "to":
        return len(tail) > 2
    if len(tail) < 2 or tail[1] in Verbs.intransitive:
        return len(tail) > 1
    following = tail[2] if len(tail) > 2 else "than"
    return following not in ("than", "now", "yet", "again") and (
        following not in Grammar.preposition or len(tail) > 3 and tail[1] not in COMMANDS
    )


def _is_place(message: Message, at: int, clause: Clause) -> bool:
    """ "There" as a place, not as in "is there" or "there are"."""
    before, after = message.word(at - 1, clause), message.word(at + 1, clause)
    is_existential = (
        before in Grammar.auxiliary or after in Grammar.auxiliary or after in Verbs.weather
    )
    return at > clause.head and not is_existential and before not in ("out", "you", "hi")


def _reach(message: Message, at: int, clause: Clause) -> int:
    """Where a pronoun's antecedent must end. A plain pronoun cannot find it in its own clause."""
    words = message.words
    if words[at] in Grammar.possessive or (clause.verb and words[at - 1] in ("in", "on", "with")):
        return at
    boundaries = (
        i
        for i in range(at - 1, clause.head, -1)
        if words[i] in _BOUNDARIES or _opens_phrase(words[i])
    )
    last = next((i for i in boundaries if i < at - 1 or words[i] not in Grammar.preposition), None)
    return max(clause.start, at - 9) if last is None else last


def _opens_phrase(word: str) -> bool:
    return word.endswith("ing") and verb_base(word) is not None


def _read_demonstrative(message: Message, sheet: Sheet, at: int, clause: Clause) -> None:
    word, following = message.words[at], message.word(at + 1, clause)
    if word == "that" and not _that_refers(message, at, clause):
        return
    if word == "those" and following in ("who", "with", "that", "in", "of", "which") and at > 1:
        return
    phrase = message.noun_phrase(at + 1, clause)
    is_subject = message.word(at - 1, clause) in Grammar.auxiliary and phrase.end == clause.end
    if not phrase.noun or (is_subject and phrase.end == at + 2 and verb_base(following)):
        end = at + 1 + (following in ("one", "ones", *Grammar.vague_noun))
        is_relative = message.word(at - 2, clause) in ("that", "which")
        reach = clause.start if clause.head < at - 1 or is_relative else min(at, clause.head)
        _resolve(message, sheet, at, end, clause, reach)
    elif phrase.noun not in Grammar.time and not message.pins_down(
        at + 1, min(phrase.end + 1, clause.end)
    ):
        _resolve_noun(message, sheet, at, phrase.end, phrase.noun, clause)


def _that_refers(message: Message, at: int, clause: Clause) -> bool:
    """Whether "that" is a demonstrative: not "a list that grows", nor "check that it runs"."""
    before, rest = message.word(at - 1, clause), message.words[at + 1 : clause.end]
    if at <= clause.head or not rest:
        return True
    if before in Verbs.reporting or verb_base(before) in Verbs.reporting:
        is_inverted = before == "is" and at - 2 <= clause.head
        return (
            is_inverted
            or len(rest) < 2
            or rest[0] in Grammar.preposition
            or rest[0] == "one"
            or (
                at - 1 == clause.head
                and message.noun_phrase(at + 1, clause).noun in Nouns.material
                and not any(word in Grammar.auxiliary for word in rest)
            )
        )
    if before in _BEFORE_PRONOUN or at - 1 == clause.head:
        return before not in ("and", "or", "but") and rest[0] != "of"
    return verb_base(before) is not None and not message.is_noun(at - 1)


def _resolve(message: Message, sheet: Sheet, at: int, end: int, clause: Clause, reach: int) -> None:
    """Find what a pronoun stands for: in the message before `reach`, or in the conversation."""
    word, span = message.words[at], message.span(at, end)
    kind = "plural" if word in _PLURAL else Grammar.pronoun.get(word, "thing")
    if (antecedent := _antecedent(message, reach, kind)) is not None:
        sheet.note("referent.in_message", span, "referent", sheet.quote(message.spans[antecedent]))
    elif sheet.material or _points_ahead(message, at, clause):
        sheet.note("referent.in_message", span)
    elif word in ("this", "these") and sheet.text.rstrip().endswith((":", "```")):
        settle_material(sheet, message.span(at, end), sheet.history.handed_in)
    else:
        needs_one = kind != "plural" and any(
            c.verb in RISKY_VERBS or c.verb in Verbs.commit for c in message.commands[:9]
        )
        settle(sheet, span, _fitting(sheet.history, kind), needs_one=needs_one)


def _antecedent(message: Message, reach: int, kind: str) -> int | None:
    nouns = list(message.nouns(0, reach))
    if kind != "plural" or len(nouns) > 2:
        return nouns[-1] if nouns else None
    words, shapes = message.words, message.shapes
    fits = (
        at
        for at in reversed(nouns)
        if is_plural(words[at]) or shapes[at] or words[at] in Nouns.person
    )
    return next(fits, nouns[-1] if len(nouns) > 1 else None)


def _points_ahead(message: Message, at: int, clause: Clause) -> bool:
    """ "When it boots, restart nginx", or "Is this true? Cats have nine lives."."""
    if message.words[clause.head] in ("if", "when", "once", "before", "after", "while"):
        return clause.mood != "question" and message.names_something(
            clause.end, min(len(message.words), clause.end + 12)
        )
    return message.words[at] in ("this", "these") and has_inline_material(message, clause)


def _fitting(history: History, kind: str) -> Turn | None:
    """The last turn, if the conversation holds anything of the pronoun's kind."""
    if history.latest is None or kind == "thing":
        return history.latest
    said = Message(history.text, [(max(0, len(history.text) - 600), len(history.text))])
    nouns = list(said.nouns(0, len(said.words)))
    if kind == "person":
        fits = any(
            said.words[at] in Nouns.person or said.text[said.spans[at][0]].isupper() for at in nouns
        )
    else:
        fits = (
            bool(history.listed)
            or "and" in said.vocabulary
            or any(is_plural(said.words[at]) or said.words[at] in Nouns.person for at in nouns)
            or said.shapes.count(NAME) > 3
        )
    return history.latest if fits else None


def _resolve_noun(
    message: Message, sheet: Sheet, at: int, end: int, noun: str, clause: Clause
) -> None:
    """Find what "that file" or "these results" stands for."""
    word, span, history = message.words[at], message.span(at, end), sheet.history
    earlier = [message.words[i] for i in message.nouns(0, at)]
    is_set_up = message.names_something(0, clause.start) and (
        clause.sentence > 0
        or noun in Nouns.abstract
        or message.shapes[:at].count(3) > 0
        or message.clauses[0].mood == "statement"
    )
    if (
        sheet.material
        or is_set_up
        or noun in map(singular, earlier)
        or _points_ahead(message, at, clause)
    ):
        sheet.note("referent.in_message", span)
    elif word == "this" and noun in Nouns.setting:
        return
    elif word in ("this", "these") and sheet.text.rstrip().endswith((":", "```")):
        settle_material(sheet, span, history.handed_in)
    else:
        needs_one = word not in _PLURAL and (
            clause.verb in RISKY_VERBS or clause.verb in Verbs.commit
        )
        settle(sheet, span, turn_with(history, noun), needs_one=needs_one)


def turn_with(history: History, noun: str) -> Turn | None:
    """The last turn that could hold a thing called `noun`."""
    if history.latest is None:
        return history.mention(noun)
    if turn := history.mention(noun[:-1] if len(noun) > 4 else noun) or history.handed_in:
        return turn
    if noun in Nouns.abstract or noun in Nouns.reply:
        return history.latest
    if noun in Nouns.material:
        return history.material or history.workspace
    return (
        history.latest
        if history.candidates or history.material or noun not in Nouns.instance
        else None
    )
