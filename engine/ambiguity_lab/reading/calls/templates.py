"""The wording of questions and feedback, from `data/calls/wording.json`."""

import re

from ...resources import read_json

_WORDING = read_json(
    "calls/wording.json",
    {
        "version": {1},
        "lead_ins": {"*": str},
        "questions": {"*": str},
        "problems": {"*": {"message": str, "advice": str}},
        "feedback": {"*": str},
    },
)
LEAD_INS: dict[str, str] = _WORDING["lead_ins"]
QUESTIONS: dict[str, str] = _WORDING["questions"]
PROBLEMS: dict[str, dict[str, str]] = _WORDING["problems"]
FEEDBACK: dict[str, str] = _WORDING["feedback"]

_ASKS = QUESTIONS["confirm"].partition("{")[0]
#: The longest run of fixed words in each lead-in.
_SIGNATURES = [max(re.split(r"\{\w+\}", lead), key=len) for lead in LEAD_INS.values()]


def is_own_question(text: str) -> bool:
    lead, asks, _ = text.rpartition(f". {_ASKS}")
    return bool(asks) and any(signature in f"{lead}." for signature in _SIGNATURES)
