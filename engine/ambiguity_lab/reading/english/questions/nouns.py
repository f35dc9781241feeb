"""The slots that a phrase in doubt fills: its noun, and what sort of thing that is."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import (
    COMMON_NOUNS,
    DETERMINERS,
    POINTERS,
    Cues,
    Grammar,
    Nouns,
    Verbs,
    is_known,
    is_plural,
    singular,
)
from .echo import LONGEST_PHRASE, turned
from .heads import as_thing, head_of, own_end
from .pronouns import of_pointer
from .texts import of_text
from .wording import Wording

_PARTS = frozenset("paragraph sentence line page chapter section verse slide".split())
_SETTINGS = Nouns.value.keys() - Nouns.person
_VENTURES = frozenset((*Nouns.venture, *Nouns.piece))
_RECALLING = frozenset((*Cues.shared_past, "same", "usual", "previous", "earlier"))


def of_words(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    words = message.words[start:end]
    if words[0] in ("with", "on") and len(words) > 1:  # After "help me"
        return _of_topic(message, start + 1, end)
    is_pick = clause.verb in Verbs.choose or clause.mood == "fragment"
    found = _of_head(message, start, end, clause) | of_text(message, start, end, clause)
    if "noun" in found:
        found |= _of_noun(message, range(start, end), found, clause)
    found["judged"] = "me" * _is_left_to_find(words, message.word(clause.head, clause), clause)
    return found | {
        "difference": "difference" * (words[-1] == "difference" and not clause.is_action),
        "own": found.get("phrase", "") * (words[0] in ("my", "our")),
        "purport": Wording.purport.get(words[-1], ""),
        "where": "Where" * (words == ["there"]),
        "recalled": "that" * (not _RECALLING.isdisjoint(words)),
        "said": turned(message, start, end),
        "list": "list" * (is_pick and words[-1] != "half"),
        "thing": as_thing(message, start, end),
    }


def _is_left_to_find(words: list[str], opening: str, clause: Clause) -> bool:
    """As in "list the key points" and "where is the bug"."""
    is_sought = opening in Wording.seeking and singular(words[-1]) in Wording.fault
    is_judged = not Wording.judging.keys().isdisjoint(words[1:2]) and is_plural(words[-1])
    return (is_sought and words[0] == "the") or (is_judged and bool(clause.verb))


def _of_head(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    first, last, size = message.words[start], message.words[end - 1], end - start
    stop = own_end(message, start, end)
    nouns = [at for at in message.nouns(start, stop) if message.words[at] not in Cues.withheld]
    is_phrase = first in DETERMINERS or first in Grammar.quantifier or nouns[:1] == [start]
    is_one_side = not {"between", "and"}.isdisjoint(message.words[start - 1 : start])
    found = {"several": "ones" * (first in ("those", "these", "them") and not is_one_side)}
    if nouns and (is_phrase or clause.mood == "fragment"):
        found["phrase"] = turned(message, start, end)
    if message.word(start + 1, clause) in ("with", "on"):
        found |= _of_topic(message, start + 2, end)
    is_short = (is_phrase or size < 3) and size <= LONGEST_PHRASE
    if last in ("one", "ones") and size > 1:  # "The red one" has no noun.
        is_coloured = size == 3 and message.words[start + 1] in Nouns.colour
        found["several"] = (
            turned(message, start + 1, end) if is_coloured else last * (last != "one")
        )
    elif is_short and (noun := head_of(message, nouns, stop, clause)):
        sort, space, head = noun.rpartition(" ")
        said = (
            noun.upper() if noun in Nouns.acronym or _is_typed_in_capitals(message, noun) else noun
        )
        found |= {"noun": said, "kind": sort + space + singular(head)}
    elif first in POINTERS and size < 3:
        found |= of_pointer(message, start, clause)
    return found


def _is_typed_in_capitals(message: Message, noun: str) -> bool:
    return noun.upper() in message.text.split() and not message.text.isupper()


def _of_noun(
    message: Message, doubt: range, found: dict[str, str], clause: Clause
) -> dict[str, str]:
    """The slots that depend on what sort of noun has been found."""
    noun, kind, phrase = found["noun"], found["kind"], found.get("phrase", "")
    entry = f"the {phrase}" if phrase and message.words[doubt.start] in Grammar.ordinal else phrase
    is_own = message.word(doubt.start - 1, clause) in ("my", "our")
    is_whole = entry.count("(") == entry.count(")")
    is_set = clause.verb in ("change", "adjust")
    return {
        "noun": kind if "one" in message.words[doubt.start : doubt.stop] else noun,
        "entry": entry * (message.words[doubt.start] != "your" and is_whole),
        "part": entry * (kind in _PARTS and "asked_for" not in found),
        "property": phrase * (is_set and kind in Nouns.value and phrase.endswith(noun)),
        "setting": noun * (kind in _SETTINGS and phrase.endswith(noun)),
        "forgotten": kind * _is_forgotten(message, doubt, clause),
        "quality": "text" * (noun in Wording.quality),
        "embedded": _embedded(message, doubt, clause),
        "affair": f"the {noun}" * (kind in Wording.affair or kind in Wording.uncounted),
        "purpose": _purpose(message, doubt.stop, clause),
        "asked_of": _asked_of(message, doubt, kind, clause),
        "common": noun * (kind in COMMON_NOUNS),
        "wanted": _wanted(noun, kind),
        "meant_for": kind * (is_own or message.word(doubt.stop, clause) == "for"),
    }


def _is_forgotten(message: Message, doubt: range, clause: Clause) -> bool:
    """As in "What was the name of that film?"."""
    is_pointed = message.words[doubt.start] == "that" and clause.mood == "question"
    return is_pointed and message.has(Wording.forgotten)


def _asked_of(message: Message, doubt: range, kind: str, clause: Clause) -> str:
    """The "status of" that "What is the status?" leaves without its object."""
    is_bare = message.words[doubt.start : clause.end] == ["the", kind]
    is_asked = is_bare and message.is_asked_for(doubt.start, clause)
    return f"{kind} {Wording.asked_of.get(kind, 'for')}" * (
        is_asked and message.words[clause.head] == "what"
    )


def _wanted(noun: str, kind: str) -> str:
    """A noun that needs no article, with its preposition: "ideas on", "examples of"."""
    bare = kind if kind in Wording.uncounted else noun * (noun != kind)
    return bare and f"{bare} {Wording.asked_of.get(kind, 'on')}"


def _purpose(message: Message, link: int, clause: Clause) -> str:
    """The "your book" of "a title for my book"."""
    is_own = message.words[link : link + 2] in (["for", "my"], ["for", "our"])
    is_venture = singular(message.words[clause.end - 1]) in _VENTURES
    return turned(message, link + 1, clause.end) if is_own and is_venture else ""


def _embedded(message: Message, doubt: range, clause: Clause) -> str:
    """The "what the doctor said" of "note what the doctor said", which is what is unknown."""
    is_reported = message.word(doubt.stop, clause) in (*Verbs.settling, "said", "wrote")
    is_whole = message.word(doubt.start - 1, clause) == "what" and doubt.stop + 1 == clause.end
    is_ordered = bool(clause.verb) and is_reported and is_whole
    return turned(message, doubt.start - 1, clause.end) if is_ordered else ""


def _of_topic(message: Message, start: int, end: int) -> dict[str, str]:
    """What help is wanted in: a particular thing, as in "your essay", or else "a form"."""
    is_spelt = is_known(message.words[end - 1]) or message.pins_down(start, end)
    is_vague = not Grammar.vague_noun.keys().isdisjoint(message.words[start:end])
    if is_vague or not (is_spelt and message.names_something(start, end)):
        return {}
    if message.words[start] in Grammar.indefinite:
        return {"matter": turned(message, start + 1, end)}
    return {"topic": turned(message, start, end)}
