"""Which of several options a reply or a phrase picks."""

from collections.abc import Sequence
from itertools import dropwhile
from typing import NamedTuple

from ..language import language
from ..stakes import STEPS
from ..text.phrasebook import by_class, entries, has, phrases_of, units
from ..text.shapes import Shapes
from ..text.stock import respelt
from .extremes import extreme
from .stance import Part, parts, stance_of

_CHARACTERS_READ = 400
#: A higher figure beside an option is not its place.
_LONGEST_LIST = 25
#: The classes of the words that may stand beside an option that is being chosen.
_BESIDE = tuple("choosing ordinal extreme every go yes courtesy address greeting".split())


class Pick(NamedTuple):
    chosen: tuple[str, ...] = ()
    #: Named in order to keep them or to rule them out.
    spared: tuple[str, ...] = ()
    #: Named, with words around them that leave the purpose unclear.
    mentioned: tuple[str, ...] = ()


def pick(
    options: Sequence[str], reply: str, code: str, *, step: str | None = None, request: str = ""
) -> Pick:
    """What `reply` does with each option that it names, by its words or by its place.

    Before an irreversible `step`, an option is chosen only if nothing is said of it but what the
    `request` has said.
    """
    sorts: dict[str, list[str]] = {"chosen": [], "spared": [], "mentioned": []}
    last: list[str] = []
    sort = ""
    for part in parts(reply[:_CHARACTERS_READ], code):
        is_aside = stance_of(part, code) in ("question", "deferral")
        sort *= has(code, "likewise", part.words)  # "Keep a. And b too."
        # A reason for buying a thing never spares it, as one for deleting it may.
        said = Shapes.reason.sub("", part.text) if step == "buy" else part.text
        bare: list[str] = []
        for piece in _pieces(options, said):
            named = _named(options, piece, code)
            if not named and len(last) == 1 and _points_back(piece, code):
                named = last
            last = [] if is_aside else named or last
            own = "mentioned" if is_aside else _sort_of(piece, named, code, step, request)
            if own != "chosen" or not sort or _has_own_verb(piece, code):
                sort = own  # Otherwise the last one stands: "keep a and b" keeps both.
            if sort != "chosen" and _opens_with(piece, named):  # "A and b are both fine"
                sorts["chosen"] = [option for option in sorts["chosen"] if option not in bare]
                sorts[sort] += bare
            bare = [] if _has_own_verb(piece, code) else [*bare, *named]
            sorts[sort] += named
        if step is not None and (is_aside or _takes_back(part) or _reserves(part, options, code)):
            sorts["mentioned"] += sorts.pop("chosen")
            sorts["chosen"] = []
    chosen = [option for option in sorts["chosen"] if option not in sorts["spared"]]
    return Pick(*(tuple(dict.fromkeys(s)) for s in (chosen, sorts["spared"], sorts["mentioned"])))


def _sort_of(piece: str, named: list[str], code: str, step: str | None, request: str) -> str:
    """What `piece`, taken alone, does with the options that it names."""
    if has(code, "negator", words := units(piece)) or _keeps(words, code, named):
        return "spared" if step is None or _only_spares(piece, named, code) else "mentioned"
    is_plain = step is None or _only_chooses(piece, [*named, request], code, step)
    return "chosen" if is_plain else "mentioned"


def _reserves(part: Part, options: Sequence[str], code: str) -> bool:
    """As in "..., but I'm not sure", which is said of no other option."""
    doubts = has(code, "reserving", part.words[:1]) and has(code, "negator", part.words)
    return doubts and not has(code, "disuse", part.words) and not _named(options, part.text, code)


def _opens_with(piece: str, named: list[str]) -> bool:
    return any(units(piece)[:1] == units(option)[:1] for option in named)


def _points_back(piece: str, code: str) -> bool:
    """Whether words say what to do with the option just named: "delete it", "I still need it"."""
    words = units(piece)
    has_verb = _has_own_verb(piece, code) or has(code, "keep", words) or words[-1:] == ["go"]
    return has_verb and has(code, "same_one", words) and "other" not in words


def _takes_back(part: Part) -> bool:
    """As in "scratch that", and the warning "drop it and we lose everything"."""
    wavers = part.words[0] == "or" and len(part.words) > 2  # "Or was it the other?"
    return wavers or part.said in ({"stop"}, {"no"}) or Shapes.warning.search(part.text) is not None


def _pieces(options: Sequence[str], part: str) -> list[str]:
    if any(part.lower().endswith(option.lower()) and " and " in option for option in options):
        return [part]
    return [piece for piece in Shapes.between_picks.split(part) if piece.strip()]


def _keeps(words: list[str], code: str, named: list[str]) -> bool:
    """Whether words say to keep something, and are not just those of an option: "leave it"."""
    return has(code, "keep", words) and not any(has(code, "keep", units(o)) for o in named)


def _only_spares(piece: str, named: list[str], code: str) -> bool:
    """Whether words rule an option out. "I never use it" denies something else."""
    return (
        has(code, "keep", units(piece))
        or by_class(code, ("negator",)).opens(units(piece))
        or not named
    )


def _has_own_verb(piece: str, code: str) -> bool:
    return bool(language(code).steps(piece))


def _only_chooses(piece: str, named: list[str], code: str, step: str) -> bool:
    """Whether every word of `piece` is one of the options named, the step's verb, or padding."""
    own = {word for option in named for word in units(option)}
    steps = language(code).steps(piece)
    steps = {verb: kind for verb, kind in steps.items() if verb not in own}  # "ci-deploy"
    beside = (*_BESIDE, "step", "favouring") if step in ("send", "buy") else (*_BESIDE, "step")
    if step and not set(steps.values()) <= _alike(step):
        return False
    own.update(word for verb in steps for word in verb.split())
    words = [
        word if word in own else said
        for word, said in zip(units(piece), respelt(units(piece)), strict=True)
    ]
    # An aside opens a pick, and "but" may open an order.
    words = words[1:] if words[:1] == ["but"] and len(words) > 2 else words
    words = [*dropwhile(entries(code, "aside").__contains__, words)]
    others = (words[at] for label, at in by_class(code, beside).scan(words) if not label)
    own_stems = {_stem(word) for word in own}
    return all(_stem(word) in own_stems or _is_padding(word) for word in others)


def _alike(step: str) -> set[str]:
    """People cancel, delete and remove the same things; and book, buy and pay for the same."""
    groups = ({"destroy", "cancel", "overwrite"}, {"pay", "buy"}, {"send", "deploy", "pay"})
    return {step}.union(*(group for group in groups if step in group))


def is_alike(step: str, other: str) -> bool:
    return other in _alike(step)


def _is_padding(word: str) -> bool:
    return "ぁ" <= word <= "ん" or (place_of_label(word) or _LONGEST_LIST) < _LONGEST_LIST


def _named(options: Sequence[str], piece: str, code: str) -> list[str]:
    if has(code, "every", units(piece)):
        return list(options)
    if (at := extreme(options, piece, code)) is not None:
        return [options[at]]
    spelt = [o for o in options if _name_of(o) in piece.lower().rstrip(".!").split()]
    matching = spelt if len(spelt) == 1 else best_matches(options, piece, code)
    place = ordinal(piece, code)
    if len(matching) == 1 and (
        place is None or len(stems(piece, code) & stems(matching[0], code)) > 1
    ):
        return matching
    if place is None:
        place = _bare_label(piece, code)
    return [] if place is None else list(filter(None, [at_place(options, place)]))


def _name_of(option: str) -> str:
    """The name that opens an option, if it is one that only a machine would have: "runner-a"."""
    name = option.lower().partition(" ")[0]
    return name * ("-" in name or "_" in name)


def _bare_label(piece: str, code: str) -> int | None:
    """The place of a label that stands alone, or a figure with only padding: "definitely 3"."""
    words = units(piece)
    if len(words) > 1:
        found = by_class(code, (*_BESIDE, "aside", "negator", "keep", "step")).scan(words)
        words = [words[at] for label, at in found if not label and words[at] not in STEPS]
        words *= "".join(words).isdigit()
    return place_of_label(words[0]) if len(words) == 1 else None


def best_matches(options: Sequence[str], words: str, code: str) -> list[str]:
    """The options that share the most with `words`. One that they spell out wins outright."""
    said = stems(Shapes.stand_in.sub("", words), code)
    shared = [(len(said & own), own <= said) for own in (stems(o, code) for o in options)]
    best = max(shared, default=(0, False))
    return [
        option for option, score in zip(options, shared, strict=True) if score == best > (0, True)
    ]


def ordinal(reply: str, code: str) -> int | None:
    """The place that `reply` names: 1 for the first, -1 for the last, 0 for the middle."""
    if match := Shapes.entry_label.search(reply.lower()):
        return place_of_label(match[1] or match[2])
    places = phrases_of(code, "ordinal").found(units(reply))
    return int(places[0]) if places else None


def place_of_label(label: str) -> int | None:
    """2 for "2" and for "b"."""
    if label.isdecimal() and len(label) < 3:
        return int(label) or None
    return "abcdef".index(label) + 1 if len(label) == 1 and label in "abcdef" else None


def at_place(options: Sequence[str], place: int) -> str | None:
    if place == 0:
        return options[len(options) // 2] if len(options) in (3, 5) else None
    return options[place - (place > 0)] if abs(place) <= len(options) else None


def stems(text: str, code: str) -> set[str]:
    """The words of `text` that tell options apart, without their endings."""
    common, lead = entries(code, "common"), entries(code, "option_lead")
    words = (w for w in units(text) if w not in common and w not in lead and w[0].isalnum())
    return {_stem(word) for word in words if not "ぁ" <= word <= "ん"}


def _stem(word: str) -> str:
    if not word.replace("'", "").isalpha():
        return word[:-2] if Shapes.nth.fullmatch(word) else word  # "The 18th" is "18 March".
    stem = word.removesuffix("'s").rstrip("s").removesuffix("ing").removesuffix("ed").rstrip("e")
    return stem or word
