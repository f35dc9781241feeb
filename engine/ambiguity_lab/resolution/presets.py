"""The six presets, each with its conversation and its 14 fixed fields."""

from typing import Any, NamedTuple

from ..resources import read_json, require
from .analysis import FIELDS


class Preset(NamedTuple):
    id: str
    label: str
    title: str
    text: str
    context: list[dict[str, str]]
    result: dict[str, Any]


PRESETS = tuple(
    Preset(**preset)
    for preset in read_json(
        "presets.json",
        {
            "version": {1},
            "presets": [
                {
                    "id": str,
                    "label": str,
                    "title": str,
                    "text": str,
                    "context": [{"role": {"user", "assistant"}, "content": str}],
                    "result": dict,
                }
            ],
        },
    )["presets"]
)
require(
    all(tuple(preset.result) == FIELDS for preset in PRESETS),
    "presets.json",
    "each result must hold the method's 14 fields, in order",
)
