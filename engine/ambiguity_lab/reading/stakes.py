"""What it costs to get a request wrong."""

from typing import Literal, get_args

Stakes = Literal["harmless", "reversible", "irreversible"]

#: Each level with its rank, to compare them by.
RANK: dict[Stakes, int] = {level: rank for rank, level in enumerate(get_args(Stakes))}


def highest(*levels: Stakes) -> Stakes:
    return max(levels, key=RANK.__getitem__, default="harmless")
