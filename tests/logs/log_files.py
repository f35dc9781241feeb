"""Build logs in memory, and read them."""

import io
import json
import zipfile
from pathlib import Path

from ambiguity_lab.logs.reader import Log
from ambiguity_lab.logs.rows import BadRow, Choices, Row

SAMPLE = Path(__file__).parents[2] / "data/logs/sample.jsonl"
FIXTURES = Path(__file__).parent / "fixtures"


def opened(content, name="log", column=None, **choices):
    choices |= {"columns": {"instruction": column}} if column else {}
    data = content.encode() if isinstance(content, str) else content
    return Log(io.BytesIO(data), name, Choices(**choices))


def read(content, name="log", **choices):
    return list(opened(content, name, **choices))


def texts(content, name="log", **choices):
    """Each row's instruction, or for a bad row its line number."""
    rows = read(content, name, **choices)
    return [row.text if isinstance(row, Row) else row.line for row in rows]


def problems(content, name="log", **choices):
    return [row.problem for row in read(content, name, **choices) if isinstance(row, BadRow)]


def layout(content, name="log", **choices):
    log = opened(content, name, **choices)
    list(log)
    return str(next(found for found in log.layouts if not found.skipped))


def json_lines(*values):
    return "".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values)


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


def chatgpt(*messages, **extra):
    """A conversation of a ChatGPT export. A message is a role, its parts, and maybe more keys."""
    mapping = {"0": {"id": "0", "parent": None, "message": None}}
    for number, (role, parts, *more) in enumerate(messages, 1):
        message = {"author": {"role": role}, "content": {"content_type": "text", "parts": parts}}
        mapping[str(number)] = {"parent": str(number - 1), "message": message | dict(*more)}
    return {"title": "Tides", "mapping": mapping, "current_node": str(len(messages))} | extra


def refund(amount):
    """A conversation in which the user asks for $20 back, and the agent refunds `amount`."""
    arguments = json.dumps({"order": "4471", "amount": amount})
    call = {"id": "c1", "type": "function", "function": {"name": "refund", "arguments": arguments}}
    asked = {"role": "user", "content": "Refund order 4471 $20"}
    return {"messages": [asked, {"role": "assistant", "content": None, "tool_calls": [call]}]}
