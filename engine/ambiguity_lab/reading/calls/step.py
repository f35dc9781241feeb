"""What a tool does, and what is at stake when it does it."""

import re
from itertools import pairwise
from typing import NamedTuple

from ...messages import Tool
from ..stakes import STEPS, Stakes, highest, stakes_of_verb
from ..wordlists import read_wordlists
from .vocabulary import GENERIC, WORDS, name_words, sense, senses_of, singular

_NAMESPACE = re.compile(r".*(?:\.|__|/)(?=.*[A-Za-z])", re.DOTALL)
_REMOVING = senses_of(WORDS.removing)
#: "GetRide" is no look-up if its description says that it books one.
_ACQUIRING = senses_of(("book", "buy"))
_LISTS = read_wordlists("en/verbs.txt")
_VERBS = set(STEPS).union(*(_LISTS[name] for name in "create transform inform looking act".split()))


class Step(NamedTuple):
    stakes: Stakes
    #: The policy or the annotations say that it only reads, or it hands over to a person.
    exempt: bool
    #: The senses of its verbs, and of the other words in its name.
    verbs: frozenset[str]
    nouns: frozenset[str]
    #: It makes something new, so the model may choose a title.
    makes: bool
    #: As a question has it: "cancel reservation".
    phrase: str
    #: It hands over to a person, and nobody has declared its stakes.
    hands_over: bool = False

    @property
    def removes(self) -> bool:
        return not self.verbs.isdisjoint(_REMOVING)


def read_step(tool: Tool, declared: Stakes | None = None) -> Step:
    """Stakes come from the host if it has `declared` them, else the annotations, else the name."""
    words = _own_words(tool.name)
    named = _verbs(name_words(_NAMESPACE.sub("", tool.name[-400:]))) or _verbs(words)
    described = _opening_verb(tool.description)
    verbs = [*named]
    if named and named[0] in WORDS.light_verbs:
        verbs += (WORDS.step_nouns[w] for w in map(singular, words[-1:]) if w in WORDS.step_nouns)
    if described and (not named or (named == ["get"] and sense(described) in _ACQUIRING)):
        verbs.append(described)
    declared = declared or _annotated(tool)
    if hands_over := not declared and _hands_over(words):
        declared = "harmless"
    by_name = highest(*filter(None, map(_stakes, verbs))) if verbs else None
    # MCP takes a tool to be destructive unless it says otherwise.
    stakes = declared or by_name or ("reversible" if tool.annotations is None else "irreversible")
    senses = frozenset(senses_of([*verbs, *filter(None, [described])]))
    return Step(
        stakes,
        declared == "harmless",
        senses,
        frozenset(senses_of(words) - senses - GENERIC),
        any(verb in WORDS.making for verb in verbs),
        _phrase(words, verbs),
        hands_over,
    )


def _hands_over(words: list[str]) -> bool:
    to_a_person = any(singular(word) in WORDS.human for word in words)
    return to_a_person and not WORDS.handing.keys().isdisjoint(words)


def stakes_of_tool(name: str) -> Stakes:
    """The stakes that a tool's name alone suggests."""
    return read_step(Tool(name, "", {})).stakes


def is_irreversible(word: str) -> bool:
    """Whether a word is the verb of such a step, and could not as well be a noun."""
    return word in STEPS and word not in WORDS.noun_or_verb


def is_verb(word: str) -> bool:
    return _stakes(word) is not None


def _own_words(name: str) -> list[str]:
    """A name's words, less its namespace if what is left says enough."""
    own = name_words(_NAMESPACE.sub("", name[-400:]))
    return own if len(own) > 1 or "__" in name else name_words(name)


def _stakes(word: str) -> Stakes | None:
    listed: dict[str, Stakes] = WORDS.tool_verbs  # type: ignore[assignment]
    return listed.get(word) or (stakes_of_verb(word) if word in _VERBS else None)


def _verbs(words: list[str]) -> list[str]:
    """The first verb, and any after "and". In "order_get" the verb is the last word."""
    known = [word for word in words if _stakes(word)]
    if not known:
        return []
    joined = [word for before, word in pairwise(words) if before in ("and", "or")]
    first, last = known[0], words[-1]
    is_plain_verb = (last in WORDS.tool_verbs or last in STEPS) and last not in WORDS.noun_or_verb
    if first in WORDS.noun_or_verb and is_plain_verb:
        first = last
    return [first, *(word for word in joined if word in known)]


def _opening_verb(description: str) -> str | None:
    """The verb that a description opens with. "Returns" there is about the result."""
    word = singular(description.lstrip()[:30].partition(" ")[0].lower())
    return word if word != "return" and _stakes(word) else None


def _annotated(tool: Tool) -> Stakes | None:
    hints = tool.annotations or {}
    if hints.get("readOnlyHint") is True:
        return "harmless"
    if isinstance(destructive := hints.get("destructiveHint"), bool):
        return "irreversible" if destructive else "reversible"
    return "irreversible" if hints.get("readOnlyHint") is False else None


def _phrase(words: list[str], verbs: list[str]) -> str:
    if not verbs or verbs[0] not in words:
        return f"go ahead with “{' '.join(words)}”"
    at = words.index(verbs[0])
    rest = [WORDS.spelling.get(word, word) for word in words[at + 1 :] or words[:at]]
    article = ["the"] if rest and sense(rest[0].lower()) and rest[0] not in WORDS.universal else []
    return " ".join([verbs[0], *article, *rest])
