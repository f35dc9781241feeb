"""What one cell of a table, or one value of a JSON record, stands for."""

import ast
import html
import re
from typing import Any

from ..errors import InputError
from ..messages import Turn
from ..messages.plain import first
from .json_records import parse
from .vocabulary import label_of, truth_of

_HTML = re.compile(r"\s*<(p|div|span|html|body|br|h\d|[uo]l|[abi]|strong|img|table)\b[^<>]*>", re.I)
_ENTITY = re.compile(r"&(amp|nbsp|quot|[lg]t|#x?[\da-fA-F]+);")
_OTHER_TAG = re.compile(r"<(?!/?([abiu]|em|strong|span)\b[^<>]*>)", re.I)
_OPENS_LIST = re.compile(r"\s*\[\s*[{\]]")
_UNSEEN = re.compile(r"<(head|style|script|blockquote)\b.*?(</\1>|$)", re.I | re.DOTALL)
_QUOTED = re.compile(r"\n(On .{5,200}\swrote:\s{1,9}>|-+ ?Original Message ?-)")
_BREAK = re.compile(r"<(br|/p|/div|/li|/tr|/h\d)\b[^<>]*>\s*", re.I)


def holds_json(cell: object) -> bool:
    """Whether a cell holds a list of objects, written as JSON or as Python prints it."""
    return isinstance(cell, str) and bool(_OPENS_LIST.match(cell))


def structured(cell: Any) -> Any:
    """The list that a cell spells out, as JSON or as pandas writes it. Other values as they are."""
    if not holds_json(cell):
        return cell
    try:
        return record.value if not (record := parse(cell)).problem else ast.literal_eval(cell)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return cell


def without_html(turn: Turn) -> Turn:
    """A help desk's message as its writer saw it, less any quoted mail."""
    turn = turn._replace(text=_QUOTED.split(turn.text)[0].rstrip())
    body = _BREAK.sub("\n", turn.text)
    marked = (body != turn.text or _ENTITY.search(body)) and not _OTHER_TAG.search(body)
    if not (marked or _HTML.match(turn.text)):
        return turn
    text = html.unescape(re.sub(r"<[^<>]*>", "", _UNSEEN.sub("", body).replace("<li>", "- ")))
    return Turn(turn.role, text.replace("\xa0", " ").strip(), ("image",) * ("<img" in body.lower()))


def attachments(cell: Any) -> tuple[str, ...]:
    """Names of files. A count or a yes stands for one without a name."""
    if not cell or truth_of(cell) is False:
        return ()
    if truth_of(cell) or re.fullmatch(r"[\d.,]+([eE][+-]\d+)?", str(cell)):
        return ("file",) * bool(re.match(r"[0.,]*[^0.,eE]", str(cell)))
    if isinstance(cell, str):
        listed = parse(cell).value if cell.startswith("[") else None
        cell = listed or [name.strip("[]'\" ") for name in re.split(r"[;,\n]", cell)]
    if not isinstance(cell, list):
        raise InputError(f"the attachments are {kind(cell)}, not a list of names")
    names = [first(f, "name", "file_name") or "file" if isinstance(f, dict) else f for f in cell]
    return tuple(str(name) for name in names if name)


def label(cell: object) -> str | None:
    if cell not in (None, "") and not label_of(cell):
        raise InputError(f"the label {cell!r:.40} is neither act nor ask")
    return label_of(cell)


def name(cell: object) -> str | None:
    return str(cell) if isinstance(cell, str | int) and cell != "" else None


def kind(value: object) -> str:
    kinds = {dict: "an object", list: "a list", bool: "true or false", type(None): "missing"}
    return kinds.get(type(value), "text" if isinstance(value, str) else "a number")


def is_private(found: dict[str, Any]) -> bool:
    """Whether a help desk's record is a note, which the customer never saw."""
    hidden = found.get("public") not in (None, "") and truth_of(found["public"]) is False
    return hidden or bool(truth_of(found.get("private")))


def time(found: dict[str, Any]) -> Any:
    """The time of a message, which a table may part into a date and an hour."""
    hour_only = re.match(r"\d\d?:", str(found.get("time")))
    return f"{found.get('date', '')} {found['time']}" if hour_only else found.get("time")
