"""The gate's default numbers, from `data/gate/defaults.json`."""

from typing import Any

from ..resources import read_json, require

_FILE = "gate/defaults.json"
_NUMBER = {
    "label": str,
    "help": str,
    "default": float,
    "most?": float,
    "slider_max": float,
    "step": float,
}
_DEFAULTS = read_json(
    _FILE,
    {
        "version": {1},
        "numbers": dict.fromkeys(
            "ambiguity_floor dimension_floor failure_cost ask_friction length_friction".split(),
            _NUMBER,
        ),
        "full_length_characters": int,
        "sessions": {"ttl_seconds": int, "most": int, "requests_remembered": int},
        "records": {"retention_days": int, "most": int, "most_shared": int},
        "llm": {"model": str, "timeout_seconds": float, "attempts": int, "characters_sent": int},
        "hold_notice": {"en": str, "ja": str},
    },
)

NUMBERS: dict[str, dict[str, Any]] = _DEFAULTS["numbers"]
FULL_LENGTH: int = _DEFAULTS["full_length_characters"]
SESSIONS: dict[str, int] = _DEFAULTS["sessions"]
RECORDS: dict[str, int] = _DEFAULTS["records"]
LLM: dict[str, Any] = _DEFAULTS["llm"]
HOLD_NOTICE: dict[str, str] = _DEFAULTS["hold_notice"]
SECONDS_A_DAY = 86_400

require(
    all(0 <= number["default"] <= number["slider_max"] for number in NUMBERS.values()),
    _FILE,
    "each default must lie between 0 and its slider_max",
)
require(
    min(FULL_LENGTH, *SESSIONS.values(), *RECORDS.values(), LLM["attempts"]) > 0,
    _FILE,
    "lengths, limits and lifetimes must be above 0",
)
