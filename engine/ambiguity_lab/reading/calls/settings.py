"""What a host may say of a tool, and the ids of the rules for calls. Light enough for start-up."""

from collections.abc import Mapping
from typing import NamedTuple

from ..stakes import Stakes

SOURCES = ("user", "proposal", "tool", "system", "default", "derived", "composed")

#: Each kind of gap with the risk that it raises, and its cases, the most pressing first.
GAPS = {
    "unknown_tool": ("goal", ("tool",)),
    "malformed": ("constraints", ("arguments", "size", "type", "undeclared")),
    "refused": ("goal", ("declined", "ruled_out", "unanswered")),
    "replaced": (
        "constraints",
        ("replaced", "contradicted", "off_plan", "unplanned", "unwished", "corrected"),
    ),
    "missing": ("constraints", ("absent", "placeholder", "member", "range")),
    "wrong_target": ("scope", ("other_record", "elsewhere", "off_route", "near_match", "tie")),
    "unsourced": ("scope", ("unsourced", "unspoken", "disallowed")),
    "dropped_limit": ("constraints", ("dropped",)),
    "unapproved": ("goal", ("plan_lost", "unasked", "off_topic", "repeated", "unconfirmed")),
}
RULE_IDS = frozenset(f"call.{kind}" for kind in GAPS)


class ToolSettings(NamedTuple):
    stakes: Stakes | None = None
    #: The user must say yes to each call.
    confirm: bool = False
    #: The sources allowed for an argument, by its name or by its path without indexes.
    sources: Mapping[str, tuple[str, ...]] | None = None
