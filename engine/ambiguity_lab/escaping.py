"""Users' text in forms that a terminal shows and does not obey."""

import json
import re

# Controls, line separators, the marks that reorder a line, and halves of surrogate pairs.
_BEYOND_ASCII = "\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_UNSAFE = re.compile(f"[\x00-\x1f{_BEYOND_ASCII}]")
_UNSAFE_IN_JSON = re.compile(f"[{_BEYOND_ASCII}]")


def safe(text: str) -> str:
    r"""`text` on one line, with all that a terminal would obey spelt out, as in `\x1b` or `\n`."""
    return _UNSAFE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def to_json(value: object, indent: int | None = None) -> str:
    """JSON that keeps its letters readable, and is safe on a terminal and in UTF-8."""
    text = json.dumps(value, ensure_ascii=False, indent=indent)
    return _UNSAFE_IN_JSON.sub(lambda match: f"\\u{ord(match[0]):04x}", text)
