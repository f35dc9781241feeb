"""Cut tokens into clauses, and find what each one does."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from ...stakes import STEPS
from ...values import CURRENCY_SIGNS, currency_of
from ..words import (
    COMMANDS,
    COMMON_NOUNS,
    DETERMINERS,
    FUNCTION_WORDS,
    RISKY_VERBS,
    TEXT_VERBS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_plural,
    singular,
    verb_base,
)
from .spelling import respell
from .tokens import IDENTIFIER, NAME, PLAIN, QUOTE, Tokens

Mood = Literal["command", "question", "wish", "statement", "fragment", "courtesy"]
REQUESTS = frozenset(("command", "question", "wish"))

#: Rules look around within a clause, so a bound on its length keeps them linear.
_LONGEST_CLAUSE = 60
_LONGEST_COUNT = 3
_STOPS = frozenset((".", "!", "?", ";", "...", "..", "?!", "!?", "??", "!!", "???", "!!!"))
_PAUSES = frozenset(",:–—-")
_MARKS = _STOPS.union(_PAUSES, Grammar.coordinator, Grammar.wrapper, ("please",))
_LEAD_IN = frozenset((*Grammar.courtesy, *Grammar.wrapper))
_SUBJECTS = frozenset((*Grammar.subject, "there"))
_OBJECT_OPENERS = DETERMINERS.union(Grammar.pronoun, ("me", "us", "all", "every", "each", QUOTE))
_OBJECT_OPENERS |= {"a bit", "a little", "a lot", "everything", "whatever"}
#: The verbs of steps that are never nouns.
_ONLY_VERBS = frozenset(STEPS).difference(Nouns.verb_like, Verbs.everyday)
_PHRASAL = frozenset(verb.partition(" ")[0] for verb in COMMANDS if " " in verb)
_ALSO_PAYING = {v for v in COMMANDS if v not in STEPS and STEPS.get(v.partition(" ")[0]) == "pay"}
_IN_PHRASAL = frozenset(word for verb in COMMANDS for word in verb.split()[1:])
_FINITE = frozenset((*Grammar.auxiliary, *Verbs.other))
_AFTER_SUBJECT = frozenset((*Grammar.auxiliary, "needs"))
_EXCESSES = frozenset((*Grammar.adjective, *Cues.problem, "high", "low", "much"))
_FRONTING = frozenset((*Grammar.preposition, "if", "when", "once", "given"))
_REFUSED = frozenset((*RISKY_VERBS, *Verbs.commit, "copy", "need to"))
_NEVER_ORDERS = frozenset((*Grammar.time, *Verbs.past))
_INVERTING = frozenset(("is", "are", "was", "were", "does", "did"))
#: Verbs of steps that often open a subject. Nothing can come of one with no more said.
_ALSO_SUBJECTS = frozenset(("text", "message", "mail", "email", "share", "wire", "release"))
_THINGS = COMMON_NOUNS.difference(Nouns.person, Nouns.bystander, Nouns.unique, Nouns.money)
_SAID_OF = _INVERTING.union(("should", "never", "has"))
_BESIDE_SUBJECT = _SUBJECTS.union(Grammar.subordinator, Cues.saying, DETERMINERS, ("to", "with"))
_CLIPPED = frozenset((*Grammar.adverb, *Grammar.preposition, *Grammar.particle)) - {"one"}
_CLAUSE_OPENERS = _SUBJECTS.union(Grammar.wh, Grammar.auxiliary, _LEAD_IN, Grammar.wish, ("if",))


@dataclass(slots=True)
class Clause:
    """Tokens `start:end`, of which `head` is the first after any courtesies."""

    start: int
    end: int
    head: int
    sentence: int
    mood: Mood
    #: A command's verb in its base form, else "".
    verb: str = ""
    #: Whether a command forbids its verb.
    negated: bool = False

    @property
    def is_action(self) -> bool:
        """Whether it orders something done, and not something written."""
        return bool(self.verb) and self.verb not in TEXT_VERBS


def clauses_of(tokens: Tokens, first: int, sentence: int) -> list[Clause]:
    """The clauses of the tokens from `first` on, whose first sentence has the number given."""
    words = tokens.words
    found: list[Clause] = []
    start, cuts = first, []
    for at, word in enumerate(words[first:], first):
        if word not in _MARKS:
            continue
        if word not in _STOPS:
            cuts.append(at)
            continue
        is_entry_number = at - 1 == first and words[first].isdigit() and at + 1 < len(words)
        if at > start and not is_entry_number:
            found += _sentence(tokens, start, at, cuts, sentence)
        start, cuts, sentence = at + 1, [], sentence + 1
    if start < len(words):
        found += _sentence(tokens, start, len(words), cuts, sentence)
    return found


def _sentence(tokens: Tokens, start: int, stop: int, cuts: list[int], number: int) -> list[Clause]:
    """The clauses of tokens `start:stop`, which may break at `cuts`."""
    words, first = tokens.words, start
    parts: list[Clause] = []
    asks = stop < len(words) and "?" in words[stop]
    for at in (*cuts, stop):
        if at == stop or _breaks(tokens, start, at, stop):
            while start < at:
                end = at if at - start <= _LONGEST_CLAUSE else start + _LONGEST_CLAUSE
                # After "Using the notes," the main clause is still to come.
                opens = start == first or (
                    len(parts) == 1
                    and not parts[0].verb
                    and (
                        words[first] in _FRONTING
                        or _is_verdict(words[first:start], words[start:stop])
                    )
                )
                parts.append(_clause(tokens, start, end, number, opens, asks))
                start = end
            start = at + (at < stop and words[at] in _PAUSES)
    if (
        asks
        and parts
        and parts[0].mood != "question"
        and REQUESTS.isdisjoint([part.mood for part in parts])
    ):
        # The question mark alone makes a question of the last thing said.
        last = next((part for part in reversed(parts) if part.mood != "courtesy"), parts[-1])
        last.mood, last.head = "question", min(last.head, last.end - 1)
    return parts


def _is_verdict(remark: list[str], rest: list[str]) -> bool:
    """As in "Looks fine to me, submit", where the last word is no entry of a list."""
    is_remark = len(remark) > 2 and remark[-2] not in STEPS
    return is_remark and len(rest) == 1 and rest[0] in _ONLY_VERBS


def _breaks(tokens: Tokens, start: int, at: int, stop: int) -> bool:
    words = tokens.words
    word = words[at]
    if word in _PAUSES:
        return True
    if at == start or at + 1 == stop or words[at - 1] in _LEAD_IN:
        return False
    following = words[at + 1]
    if word in Grammar.wrapper:
        is_embedded = words[at - 1] in Grammar.wh or words[at - 1] == "that"
        return "you" in word and words[start] not in Grammar.wh and not is_embedded
    if word == "please":
        return following in COMMANDS
    has_object = word == "and" and words[at + 2 : at + 3] in (["it"], ["them"])
    is_verb = following in COMMANDS or (has_object and _is_base_form(following))
    is_verb = is_verb and tokens.shapes[at + 1] == PLAIN
    is_verb = is_verb and (word != "+" or tokens.spans[at - 1][1] < tokens.spans[at][0])  # "C++"
    return word == "but" or following in _CLAUSE_OPENERS or is_verb


def _clause(tokens: Tokens, start: int, end: int, sentence: int, opens: bool, asks: bool) -> Clause:
    words = tokens.words
    head, wrapped, negated = start, False, False
    while head < end:
        word = words[head]
        if word == "never" or (word == "do" and _forbids(words[head + 1 : head + 3])):
            head, negated = head + (word == "do"), True
        elif word == "do" and head + 2 < end and words[head + 1] in _ONLY_VERBS:
            wrapped = True  # "Do delete those"
        elif word == "no" and head + 1 < end and words[head + 1] in _REFUSED:
            negated = True  # "No refund needed", "no need to change it"
        elif word in _LEAD_IN or not (word[0].isalnum() or tokens.shapes[head]):
            wrapped = wrapped or word in Grammar.wrapper or word == "please"
        elif not (word.endswith("ly") and head + 1 < end and words[head + 1] in COMMANDS):
            break
        head += 1
    if head >= end:
        return Clause(start, end, end, sentence, "courtesy")
    if _is_question(words, head, end, asks and not wrapped, opens=start == 0):
        return Clause(start, end, head, sentence, "question")
    if words[head] in Grammar.wish:
        return Clause(start, end, head, sentence, "wish")
    follows_lead_in = start > 1 and words[start - 1] == "," and words[start - 2] in _LEAD_IN
    opens = opens or head > start or follows_lead_in
    if verb := _verb(tokens, head, end, expected=wrapped or negated, opens=opens):
        return Clause(start, end, head, sentence, "command", verb, negated)
    has_verb = (
        words[head] in _SUBJECTS
        or not _FINITE.isdisjoint(words[head + 1 : end])
        or any(map(_is_inflected, words[head + 1 : end], words[head:end]))
    )
    return Clause(start, end, head, sentence, "statement" if has_verb else "fragment")


def _forbids(after_do: list[str]) -> bool:
    """As in "do not send"; not "don't know", which only lacks its "I"."""
    return after_do[:1] == ["not"] and after_do[-1] not in ("know", "understand")


def _is_inflected(word: str, before: str) -> bool:
    return word.endswith(("ed", "s")) and before not in DETERMINERS and verb_base(word) is not None


def _is_question(words: list[str], head: int, end: int, asks: bool, *, opens: bool) -> bool:
    """`asks` says that a question mark follows, and `opens` that the clause begins the message."""
    word, following = words[head], words[head + 1] if head + 1 < end else ""
    if word in Cues.follow_up or word in Cues.more:
        return True
    if word in Grammar.wh:
        is_relative = word == "when" or (word in ("which", "where", "who") and not opens)
        return asks or not is_relative or following in Grammar.auxiliary or following == "to"
    if word in ("do", "have"):
        is_asked = following.partition(" ")[0] in ("i", "you", "we", "they")
        is_asked = is_asked or (word == "do" and _asks_of_kind(words[head + 1 : end]))
        return is_asked or (asks and following != "it")
    if word not in Grammar.auxiliary or following == "not":
        return False
    # With no subject after it, the word opens a clipped remark: "was working yesterday".
    is_clipped = following in _CLIPPED or following.endswith(("ed", "ing")) or head + 3 > end
    is_clipped = is_clipped or (word == "was" and words[end : end + 1] == ["."])
    is_inverted = word in _INVERTING or following in Grammar.definite
    has_subject = following in _SUBJECTS or following in Grammar.anyone
    return asks or has_subject or (opens and is_inverted and not is_clipped)


def _asks_of_kind(after_do: list[str]) -> bool:
    """As in "do plants feel pain"; not "do sums with me"."""
    subject, verb, *_ = *after_do, ".", "."
    is_kind = subject not in FUNCTION_WORDS and is_plural(subject)
    is_predicate = verb.isalpha() and (verb == "have" or verb not in FUNCTION_WORDS)
    return is_kind and is_predicate


def _verb(tokens: Tokens, head: int, end: int, *, expected: bool, opens: bool) -> str:
    """The verb at `head`, if a command begins there."""
    words, shapes = tokens.words, tokens.shapes
    word = words[head]
    following = words[head + 1] if head + 1 < end else ""
    if (
        shapes[head] > NAME
        or not word[0].isalpha()
        or (word in FUNCTION_WORDS and word not in COMMANDS)
    ):
        return ""
    if expected:
        known = (verb_base(word) if word.endswith("ing") else None) or respell(word)
        return _with_particle(known, words, head, end)
    if (
        following in Grammar.auxiliary
        or following in ("'s", "not", "versus")
        or _opens_subject(tokens, head, end)
    ):
        return ""
    has_object = following in _OBJECT_OPENERS
    if head == 0 and word[-1] == "s" and (has_object or (following and shapes[1] == IDENTIFIER)):
        base = verb_base(word)  # "Sorts the file", as a manual would put it.
        word = base if base in COMMANDS and following != "that" and base else word
    word = _with_particle(respell(word), words, head, end)
    if word in COMMANDS:
        has_object = has_object or following in Grammar.wh or following in Grammar.particle
        is_listed_noun = not (opens or has_object or (following and shapes[head + 1] != PLAIN))
        return "" if is_listed_noun and not (following and word in _ONLY_VERBS) else word
    has_object = has_object or (opens and bool(following) and shapes[head + 1] == IDENTIFIER)
    is_relative = following == "that" and head + 3 < end
    is_new_verb = has_object and not is_relative and word not in Grammar.adjective
    return word if is_new_verb and _is_base_form(word) and word not in _NEVER_ORDERS else ""


def _is_base_form(word: str) -> bool:
    is_bare = not word.endswith(("ed", "ing", "s")) or word.endswith("ss")
    return is_bare and word not in FUNCTION_WORDS


def _opens_subject(tokens: Tokens, head: int, end: int) -> bool:
    """As in "Order 12 is late" and "Delete button is broken", whose first word is no verb."""
    words = tokens.words
    word, rest = words[head], words[head + 1 : end]
    if rest and word in Nouns.verb_like and _is_noun_after_all(word, rest):
        return True
    if word in Verbs.opening_compounds and len(rest) > 1 and rest[-1] in Nouns.sought:
        return FUNCTION_WORDS.isdisjoint(rest)  # "Transfer window news"
    if head + 2 >= end or words[head + 2] not in _AFTER_SUBJECT:
        return rest == ["broken"]
    is_label = tokens.shapes[head + 1] > NAME
    is_compound = words[head + 1] not in FUNCTION_WORDS and words[head + 2] in ("is", "was", "does")
    return (is_label or is_compound) and words[head] not in Verbs.reporting


def _is_noun_after_all(word: str, rest: list[str]) -> bool:
    """As in "refund delayed", "order never came", "order 7731" and "bill of rights"."""
    link, last = rest[0], rest[-1]
    if link in ("went", "came", "never"):
        return True
    if len(rest) == 1:
        is_record = word == "order" and last.lstrip("#").isdigit() and len(last) > _LONGEST_COUNT
        return is_record or last in Cues.problem
    if link == "of":
        return len(rest) == 2 and last.isalpha() and last not in FUNCTION_WORDS
    if word in _ALSO_SUBJECTS and (link in ("in", "inside") or singular(link) in _THINGS):
        return _has_own_verb(rest[1 + (rest[1] in DETERMINERS) :])
    return link == "too" and rest[1] in _EXCESSES


def _has_own_verb(rest: list[str]) -> bool:
    """As in "text in the footer is cut off" and "share sheet crashes on launch"."""
    for before, word in pairwise(["", *rest]):
        if word in Grammar.time:
            return False
        is_inflected = word[-1] == "s" and verb_base(word) not in (None, word)
        if word in _SAID_OF or (is_inflected and singular(word) not in _THINGS):
            return True
        if word in _BESIDE_SUBJECT and before not in Grammar.preposition:
            return False
    return False


def _with_particle(verb: str, words: list[str], head: int, end: int) -> str:
    """The whole of a phrasal verb: "clean it up" is "clean up", "taking care of" "take care of"."""
    if verb in _ALSO_PAYING and _names_money(words[head + 1 : end]):
        return verb.partition(" ")[0]  # "Wire up $50" is not "wire up the button".
    if verb not in _PHRASAL:
        return verb
    rest = words[head + 1 : min(end, head + 5)]
    if _IN_PHRASAL.isdisjoint(rest):
        return verb
    phrases = [" ".join([verb, *rest[:2]]), " ".join([verb, *rest[:1]])]
    phrases += [f"{verb} {word}" for word in rest[1:] if word in Grammar.particle]
    return next((phrase for phrase in phrases if phrase in COMMANDS), verb)


def _names_money(words: list[str]) -> bool:
    return any(word[0] in CURRENCY_SIGNS or word == "money" or currency_of(word) for word in words)
