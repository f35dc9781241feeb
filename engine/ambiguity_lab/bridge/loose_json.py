"""JSON as people paste and type it: printed by Python or JavaScript, or with a phone's quotes."""

import json
import re
from ast import literal_eval
from typing import Any

from ..messages.plain import decoded

_TOKEN = r"""(?x)
    "(?:[^"\\\n]|\\.)*+"
  | (?P<single>'(?:[^'\\\n]|\\.)*+')
  | “(?P<curly>[^“”]*+)”
  | \b(?P<key>\w++)\s*+[:=]
  | \b(?P<constant>True|False|None)\b
  | (?P<trailing>,)(?=\s*+[]}])
"""
_CONSTANTS = {"True": "true", "False": "false", "None": "null"}


def loosely_decoded(text: str) -> Any:
    """The value that the text spells out, or else the text."""
    try:
        strict = re.sub(_TOKEN, _as_json, text)
    except (SyntaxError, ValueError):  # A string with a bad escape.
        return text
    value = decoded(strict)
    return text if value is strict else value


def _as_json(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "single":
            return json.dumps(literal_eval(token[0]))
        case "curly":
            return json.dumps(token["curly"])
        case "key":
            return f'"{token["key"]}":'
        case "constant":
            return _CONSTANTS[token[0]]
        case "trailing":
            return ""
    return token[0]
