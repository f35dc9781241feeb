"""The slots that a phrase in doubt fills: its noun, and what sort of thing that is."""

from ..parse.clauses import Clause
from ..parse.message import Message
from ..words import (
    COMMANDS,
    DETERMINERS,
    NEAR,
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
from .pronouns import of_pointer

_TEXTS = frozenset(
    (*Nouns.material, *Nouns.enclosure, *Nouns.own_work, *Nouns.element, "invoice", "pic")
)
_SHOWN = _TEXTS - {"word", "phrase", "term"}
_READING = frozenset((*Verbs.transform, *Verbs.mend, *Verbs.inspect, "explain", "reply", "debug"))
_PROVIDING = frozenset((*Verbs.create, "do", "find", "get", "show"))
_SHOWING = frozenset((*Cues.promise, *Cues.promise_after, *Cues.handover, *NEAR))
_NO_HEADS = frozenset((*Cues.vague_scope, *Cues.hedge, *Nouns.colour, "difference", "money"))
_NOUNS = frozenset(noun for nouns in Nouns.classes.values() for noun in nouns)
_NO_PHRASE = frozenset((*Grammar.indefinite, *Grammar.auxiliary, *Grammar.negator, "one"))
_LINKS = frozenset((*Grammar.preposition, "off")) - {"of"}
_STAND_INS = frozenset(Grammar.vague_noun)
_PARTS = frozenset("paragraph sentence line page chapter section verse slide".split())
_UNSEEN = "what you're referring to"
_RECALLING = frozenset((*Cues.shared_past, "same", "usual", "previous", "earlier"))


def of_words(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    words = message.words[start:end]
    if words[0] in ("with", "on") and len(words) > 1:  # After "help me"
        return _of_topic(message, start + 1, end)
    is_pick = clause.verb in Verbs.choose or clause.mood == "fragment"
    found = _of_head(message, start, end, clause) | _of_text(message, start, end, clause)
    if "noun" in found:
        found |= _of_noun(message, range(start, end), found, clause)
    return found | {
        "difference": "difference" * (words[-1] == "difference" and not clause.is_action),
        "own": found.get("phrase", "") * (words[0] in ("my", "our")),
        "echo": turned(message, start, end) if words[0] == "what" else "",
        "purport": Nouns.purport.get(words[-1], ""),
        "where": "Where" * (words == ["there"]),
        "recalled": "that" * (not _RECALLING.isdisjoint(words)),
        "said": turned(message, start, end),
        "list": "list" * (is_pick and words[-1] != "half"),
        "thing": _thing(message, start, end),
    }


def of_shown(
    message: Message, doubt: range, found: dict[str, str], clause: Clause
) -> dict[str, str]:
    """The slots of "this" and its noun, whose thing would have had to come with the message."""
    # In "is this age appropriate", nothing tells where the noun phrase ends.
    is_subject = message.word(doubt.start - 1, clause) in Grammar.auxiliary
    if "noun" not in found:
        return {"unseen": _UNSEEN * (len(doubt) == 1 or is_subject)}
    noun, kind = found["noun"], found["kind"]
    is_read = clause.verb in _READING and not message.orders
    return {
        "unread": noun * (is_read and kind in Nouns.material),
        "unshown": f"the {noun}" * (kind in _SHOWN and "material" in found),
        "unknown": f"the {noun}" * (clause.verb == "identify" and kind not in _SHOWN),
        "unseen": _UNSEEN * is_subject,
    }


def _of_head(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    first, size = message.words[start], end - start
    links = (at for at in range(start + 1, end) if message.words[at] in _LINKS)
    head_end = next(links, end) if first in DETERMINERS else end  # "The stuff from the server"
    nouns = [at for at in message.nouns(start, head_end) if message.words[at] not in Cues.withheld]
    is_phrase = first in DETERMINERS or first in Grammar.quantifier or nouns[:1] == [start]
    found = {"several": "ones" * (first in ("those", "these", "them"))}
    if nouns and (is_phrase or clause.mood == "fragment"):
        found["phrase"] = turned(message, start, end)
    if message.word(start + 1, clause) in ("with", "on"):
        found |= _of_topic(message, start + 2, end)
    common = [at for at in nouns if not message.shapes[at] and message.words[at] not in _NO_HEADS]
    common = [at for at in common if message.words[at] not in Cues.entry_label]
    common = [at for at in common if not _is_no_head(message, at)]
    if message.words[end - 1] in ("one", "ones") and size > 1:  # "The red one" has no noun.
        found["several"] = "ones" * (message.words[end - 1] == "ones")
    elif common and (is_phrase or size < 3) and size <= LONGEST_PHRASE:
        head = next(at for at in common if at + 1 not in common)
        sort = f"{message.words[head - 1]} " * _is_compound(message, head, clause)
        found |= {"noun": sort + message.words[head], "kind": sort + singular(message.words[head])}
    elif first in POINTERS and size < 3:
        found |= of_pointer(message, start, clause)
    return found


def _of_noun(
    message: Message, doubt: range, found: dict[str, str], clause: Clause
) -> dict[str, str]:
    """The slots that depend on what sort of noun has been found."""
    noun, kind, phrase = found["noun"], found["kind"], found.get("phrase", "")
    entry = f"the {phrase}" if phrase and message.words[doubt.start] in Grammar.ordinal else phrase
    is_own = message.word(doubt.start - 1, clause) in ("my", "our")
    return {
        "noun": kind if "one" in message.words[doubt.start : doubt.stop] else noun,
        "entry": entry * (message.words[doubt.start] != "your"),
        "part": entry * (kind in _PARTS),
        "property": phrase * (kind in Nouns.value and clause.verb in ("change", "adjust")),
        "quality": "text" * (noun in Nouns.quality),
        "embedded": _embedded(message, doubt, clause),
        "sought": f"the {noun}" * _is_sought(message, doubt, clause),
        "wanted": noun * (noun != kind or noun in Nouns.uncounted),
        "meant_for": kind * (is_own or message.word(doubt.stop, clause) == "for"),
    }


def _embedded(message: Message, doubt: range, clause: Clause) -> str:
    """The "what the doctor said" of "note what the doctor said", which is what is unknown."""
    is_reported = message.word(doubt.stop, clause) in (*Verbs.settling, "said", "wrote")
    is_whole = message.word(doubt.start - 1, clause) == "what" and doubt.stop + 1 == clause.end
    is_ordered = bool(clause.verb) and is_reported and is_whole
    return turned(message, doubt.start - 1, clause.end) if is_ordered else ""


def _is_sought(message: Message, doubt: range, clause: Clause) -> bool:
    """As in "who is that actor", to which "Which actor?" would only hand the question back."""
    is_recalled = message.word(doubt.start, clause) == "that"
    return is_recalled and message.is_asked_for(doubt.start, clause)


def _thing(message: Message, start: int, end: int) -> str:
    """The words as the assistant would say them, if they are surely a noun phrase and no more."""
    start += message.words[start] in (*Grammar.preposition, *Cues.handover)
    words = message.words[start:end]
    if not words or not _NO_PHRASE.isdisjoint(words[1:]):
        return ""
    is_headed = message.shapes[end - 1] or singular(words[-1]) in _NOUNS
    is_opened = words[0] in DETERMINERS or message.shapes[start] or len(words) < 4
    return turned(message, start, end) if is_headed and is_opened else ""


def _of_topic(message: Message, start: int, end: int) -> dict[str, str]:
    """What help is wanted in: a particular thing, as in "your essay", or else "a form"."""
    is_spelt = is_known(message.words[end - 1]) or message.pins_down(start, end)
    if not (is_spelt and message.names_something(start, end)):
        return {}
    if message.words[start] in Grammar.indefinite:
        return {"matter": turned(message, start + 1, end)}
    return {"topic": turned(message, start, end)}


def _is_no_head(message: Message, at: int) -> bool:
    """As in "let the client know", "this email saying no" and "the key bits"."""
    word, before = message.words[at], message.words[at - 1]
    if word in COMMANDS and word not in _NOUNS:
        return " " in word or before in Grammar.demonstrative or message.is_noun(at - 1)
    after = message.words[at + 1 : at + 2]
    if word.endswith("ing"):
        return before in _TEXTS or after == ["work"] or not _STAND_INS.isdisjoint(after)
    return after in (["bit"], ["bits"]) or before == "wrong"


def _is_compound(message: Message, head: int, clause: Clause) -> bool:
    """Whether a noun needs the one before it: "cover letter", "press release"."""
    sort = message.word(head - 1, clause)
    is_plain = sort.isalpha() and not (message.shapes[head - 1] or is_plural(sort))
    is_made = message.word(head - 2, clause) in (*Grammar.indefinite, *Grammar.adjective)
    return is_plain and is_made and sort not in _NO_HEADS and message.is_noun(head - 1)


def _of_text(message: Message, start: int, end: int, clause: Clause) -> dict[str, str]:
    """The text that the words name or stand beside: "the receipt I uploaded", "line 12"."""
    near = (*reversed(range(start, end)), start - 1, end, end + 1)
    near = tuple(at for at in near if at != clause.head or not clause.verb)
    texts = (at for at in near if singular(message.word(at, clause) or ".") in _TEXTS)
    if (at := next(texts, None)) is None:
        return {}
    if message.words[at] in Nouns.quality:
        return {"phrase": ""}
    if _is_wanted(message, start, end, clause):
        return {"asked_for": message.words[at]}
    noun = message.text[slice(*message.spans[at])]
    owners = (i for i in range(max(clause.start, at - 2), at) if message.words[i] in ("my", "our"))
    if (owner := next(owners, None)) is not None:
        material = turned(message, owner, at + 1)
    elif at + 2 == end and message.has_figure(at + 1, end):
        material = turned(message, at, end)
    else:
        material = f"the {noun if message.words[at] in Nouns.acronym else message.words[at]}"
    return {
        "material": material,
        "it": "it" if singular(message.words[at]) == message.words[at] else "them",
    }


def _is_wanted(message: Message, start: int, end: int, clause: Clause) -> bool:
    """Whether a text is asked for, so that the user has none to paste: "I need the formula"."""
    is_shown = not _SHOWING.isdisjoint(message.words[max(0, start - 1) : end + 1])
    if is_shown or message.word(start - 1, clause) in (*Grammar.source, "of", "in", "on"):
        return False
    is_ordered = clause.verb in _PROVIDING or clause.mood == "wish"
    return is_ordered or (message.is_asked_for(start, clause) and message.words[start - 2] != "why")
