"""A conversation copied as text: who speaks in it, and where each turn starts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from ..resources import read_json
from .vocabulary import plain, role_of

#: A name is `certain` to be a speaker, `doubtful` if it is a common field too, or among `headings`.
_SHAPE = {"names": {"*": [str]}, "patterns": {"*": str}, "*": [str]}
_DATA = read_json("logs/transcripts.json", {"version": {1}, **_SHAPE})
#: Names that chat windows show, but that a column of roles does not hold.
_ON_SCREEN = {name: role for role, names in _DATA["names"].items() for name in names}
_TIME, _BUTTON, _FOOTER, _EVENT, _STAFF, _WELCOME = (
    re.compile(_DATA["patterns"][name], re.IGNORECASE)
    for name in ("time", "button", "footer", "event", "staff", "welcome")
)
_LABEL = re.compile(
    rf"[\s>]{{0,20}}+(?P<bold>[#*_][#*_\s]{{0,9}}+)?(?:(?P<before>{_TIME.pattern})[\s*|–—-]{{0,6}}+)?"
    r"(?P<name>\+\d[\d ]{5,18}\d|[^\W\d_][\w.'’@-]{0,30}?(?: [\w.'’-]{1,20}?){0,2}?)"
    r"(?P<said> said)?[*_]{0,2}+"
    rf"(?: \([^\W\d][^()]{{0,30}}\))?(?:[\s,·•|–—-]{{1,6}}+(?P<after>{_TIME.pattern}))?"
    r"(?:[*_]{0,2} ?(?P<colon>[:：])(?!//|(?<=\d:)\d)(?:\*\*|__)?|[*_\s]*+$)",
    re.IGNORECASE,
)
_OTHER = {"user": "assistant", "assistant": "user"}
_SENTENCE = re.compile(r"[.?!。？！]\s*$|.{100}")


class Cast(NamedTuple):
    """Each name's role, or "text" if it starts no turn; and why that may be wrong, if it may."""

    roles: dict[str, str]
    doubt: str = ""
    #: How a line must be marked to start a turn: 3 "said", 2 a colon or a time, 1 bold, 0 not.
    marking: int = 2


class Said(NamedTuple):
    """A turn. What stands above the first speaker, or is the app's footer, has no `name`."""

    line: int
    name: str
    text: str


def find_cast(text: str, chosen: Mapping[str, str]) -> Cast:
    """The speakers, by the plainest marking that shows both sides. `chosen` roles overrule."""
    labels = [label for _, label in _labelled(text.split("\n")) if label]
    given = {plain(name): role for name, role in chosen.items()}

    def cast_by(marking: int) -> tuple[tuple[int, int], Cast]:
        names = [_name(label) for label in labels if _marking(label) >= marking]
        speaking = [name for name in names if plain(name) not in _DATA["headings"]]
        roles, doubt = _roles(speaking, _opener(text, speaking))
        settled = {name: given[plain(name)] for name in names if plain(name) in given}
        if doubt and not (marking or settled) and sum(name in roles for name in names) < 3:
            roles = {}  # Any short line may pass for a name.
        known = {role for name, role in roles.items() if _known(name)} | {*settled.values()}
        roles |= settled
        merit = len(_OTHER.keys() & known), len(_OTHER.keys() & roles.values())
        return merit, Cast(roles, "" if settled else doubt, marking)

    return max(map(cast_by, (3, 2, 1, 0)), key=lambda found: found[0])[1]


def _opener(text: str, names: list[str]) -> str:
    """Between strangers the user speaks first, unless the first words offer help."""
    other = next((name for name in names if name != names[0]), "\0")
    return "assistant" if _WELCOME.search(text[:2000].partition(other)[0]) else "user"


def _roles(names: list[str], opener: str) -> tuple[dict[str, str], str]:
    """The two who take turns, and any who stands in for one. Other names are part of a message."""
    counts = Counter(names)
    certain = [name for name in counts if name.casefold() in _DATA["certain"]]
    people = [name for name in counts if _known(name) not in ("system", "tool")]
    roles = {n: _known(n) for n in counts if n in certain or _known(n) == "tool" or n == names[0]}
    roles = {name: role for name, role in roles.items() if role}
    if not people or (len(people) == 1 and not _known(people[0])):
        return roles, ""
    one = (certain or sorted(people[:2], key=lambda name: (not _known(name), counts[name] < 2)))[0]

    def fit(name: str) -> tuple[bool, int, bool]:
        exchanges = len(list(groupby(n for n in names if n in (one, name))))
        likely = bool(_known(name)) and plain(name) not in _DATA["doubtful"]
        return name in certain, exchanges, likely

    others = [name for name in people[:50] if name != one and _known(name) != (_known(one) or "-")]
    pair = sorted([one, *sorted(others, key=fit, reverse=True)[:1]], key=people.index)
    first = _known(pair[0]) or _OTHER.get(_known(pair[-1]), opener)
    roles |= zip(pair, (first, _OTHER[first]), strict=False)
    for before, name, after in zip(names, names[1:], [*names[2:], ""], strict=False):
        answers = after == before or (_known(name) and not after)
        if answers and roles.get(before) == "user" and _known(name) in ("", "assistant"):
            roles.setdefault(name, "assistant")
    unused = [name for name in counts if name not in roles and _known(name)]
    doubts = [f"“{n}” was read as part of a message." for n in unused if _known(n) != "assistant"]
    for name in [name for name in roles if not _known(name)]:
        if name not in pair or not _known(one) or fit(name)[1] < 3:
            doubts.append(f"“{name}” was taken for the {roles[name]}.")
    return roles | dict.fromkeys(unused, "text"), " ".join(doubts[:3])


def turns(lines: Iterable[str], cast: Cast) -> Iterator[Said]:
    """A line that names no speaker continues the turn before it."""
    roles = {name.casefold(): name for name, role in cast.roles.items() if role != "text"}
    start, name, said = 1, "", list[str]()
    for number, (line, label) in enumerate(_labelled(lines), 1):
        if label and _marking(label) >= cast.marking and _name(label).casefold() in roles:
            yield Said(start, name, _trimmed(said))
            start, name, said = number, roles[_name(label).casefold()], []
            line = line[label.end() :]
        said += [] if _EVENT.fullmatch(line) else [line]
    filled = [at for at, line in enumerate(said) if line.strip()][1:][-8:]
    end = next((at for at in filled if _FOOTER.fullmatch(said[at].strip())), len(said))
    yield Said(start, name, _trimmed(said[:end]))
    yield Said(start + end, "", _trimmed(said[end:]))


def is_transcript(head: str, cast: Cast) -> bool:
    """Both sides must speak, since a list of instructions may hold a "Customer: ..." too."""
    above, *said = turns(head.split("\n"), cast)
    sides = [role for role, _ in groupby(cast.roles[turn.name] for turn in said if turn.name)]
    named = {*map(_known, cast.roles)} >= _OTHER.keys()
    enough = 2 if named else 3 if any(map(_known, cast.roles)) else max(3, head.count("\n") // 200)
    short = is_title(above.text) and above.text.count("\n") < 40
    return {*sides} >= _OTHER.keys() and len(sides) >= enough and short


def is_title(text: str) -> bool:
    """Whether what stands above the first speaker is a title or a menu, and nobody's words."""
    return not any(_SENTENCE.search(line) for line in text.split("\n") if not _TIME.search(line))


def _labelled(lines: Iterable[str]) -> Iterator[tuple[str, re.Match[str] | None]]:
    """Each line, with what may be a speaker's label. In a block of code, few names are one."""
    begun = fenced = False
    for coloured in lines:
        label = _LABEL.match(line := re.sub(r"\x1b\[[\d;]*m", "", coloured).rstrip())
        if label and label["name"].casefold() not in _DATA["certain"]:
            bare = label["name"].istitle() and label["name"][-1] != "."
            phrase = any(word.islower() for word in label["name"].split()[1:][-1:])
            named = (label["colon"] or label["after"] or bare) and not phrase
            label = label if not fenced and (named or _known(label["name"])) else None
        begun |= bool(label)
        fenced ^= begun and line.count("```") % 2 == 1
        yield line, label


def _marking(label: re.Match[str]) -> int:
    marked = label["colon"] or label["before"] or label["after"]
    return 3 if label["said"] else 2 if marked else bool(label["bold"])


def _name(label: re.Match[str]) -> str:
    return label["name"][0].upper() + label["name"][1:]


def _known(name: str) -> str:
    known = role_of(name.rstrip("0123456789 ")) or _ON_SCREEN.get(name.casefold())
    return known or ("assistant" if _STAFF.fullmatch(name) else "")


def _trimmed(lines: list[str]) -> str:
    """A message without the times and the buttons that were copied along with it."""
    kept = "\n".join(lines).strip().split("\n")
    while kept[1:] and _BUTTON.fullmatch(kept[-1].strip()):
        kept.pop()
    timed = kept[1:] and _TIME.fullmatch(kept[0].removeprefix("APP").strip())  # Slack's badge.
    return "\n".join(kept[1:] if timed else kept).strip()
