"""What an agent can find out for itself. Each profile is a file under `data/profiles/`."""

from functools import cache
from typing import Literal, NamedTuple

from ..resources import read_toml, require
from .catalogue import DETECTORS, RULES

ProfileName = Literal["chat", "coding", "support"]


class Profile(NamedTuple):
    description: str
    #: Whether a result in words needs a format, so that one is assumed and disclosed.
    assumes_format: bool
    #: Whether the agent works on files that it can read.
    has_workspace: bool
    #: Rules, by id or by name, whose gaps the agent settles itself unless the step is irreversible.
    looks_up: frozenset[str]
    #: Those whose gaps its own flow settles, whatever the stakes.
    collects: frozenset[str]


@cache
def profile(name: ProfileName) -> Profile:
    file = f"profiles/{name}.toml"
    shape = {"description": str, "assumes_format": bool, "has_workspace": bool}
    data = read_toml(file, shape | {"looks_up": [str], "collects": [str]})
    looks_up, collects = frozenset(data.pop("looks_up")), frozenset(data.pop("collects"))
    unknown = (looks_up | collects).difference(RULES, DETECTORS)
    require(not unknown, file, f"no rule is called {', '.join(sorted(unknown))}")
    return Profile(**data, looks_up=looks_up, collects=collects)
