"""`ambiguity-lab check-call`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Exit, Option

from ..errors import InputError
from ..escaping import safe, to_json
from .batch_options import PolicyOption, TenantOption, load_policy
from .inputs import decode, read_context
from .options import ContextOption, JsonOption
from .terminal import console

if TYPE_CHECKING:
    from ..gate.call_decision import CallDecision

_STOPPED = 3
_MOST_BYTES = 64 * 2**20
_LONGEST_VALUE = 60
_VERDICTS = {"proceed": ("ACT", "green"), "ask": ("ASK FIRST", "yellow"), "hold": ("HOLD", "red")}


def check_call(
    source: Annotated[
        str | None,
        Argument(
            metavar="CALL",
            help="The call as JSON, or a file of it; omit it to pipe it in. An object with a "
            '"call" may also have "context", "tools" and "today".',
        ),
    ] = None,
    context: ContextOption = None,
    tools: Annotated[
        Path | None, Option(metavar="FILE", help="The tools' definitions, as JSON.")
    ] = None,
    today: Annotated[
        str | None, Option(metavar="YYYY-MM-DD", help='The date that "next Friday" is said on.')
    ] = None,
    policy_file: PolicyOption = None,
    tenant: TenantOption = None,
    as_json: JsonOption = False,
) -> None:
    """Trace a tool call's arguments to the conversation.

    Exits 0 if the call may run, and 3 if it is stopped.
    """
    from ..gate.gate import Gate

    if source is None and sys.stdin.isatty():
        raise BadParameter("give the call as JSON or a file, or pipe it in", param_hint="CALL")
    given = _read_call(source or "-")
    row = given if isinstance(given, dict) and "call" in given else {"call": given}
    decision = Gate(policy=load_policy(policy_file, tenant), scorer="heuristic").check_call(
        row["call"],
        context=read_context(context) if context else row.get("context"),
        tools=_read_file(tools) if tools else row.get("tools"),
        today=today or row.get("today"),
    )
    if as_json:
        print(to_json(decision.to_dict(), indent=2), flush=True)
    else:
        _explain(decision)
    if not decision.may_proceed:
        raise Exit(_STOPPED)


def _read_call(source: str) -> Any:
    if source == "-":
        return _read_json(sys.stdin.buffer.read(_MOST_BYTES + 1), "standard input")
    if source.lstrip().startswith("{"):
        return _read_json(source.encode(errors="surrogatepass"), "the call")
    return _read_file(Path(source))


def _read_file(path: Path) -> Any:
    with path.open("rb") as file:
        return _read_json(file.read(_MOST_BYTES + 1), str(path))


def _read_json(data: bytes, name: str) -> Any:
    if len(data) > _MOST_BYTES:
        raise InputError(f"{name} is larger than the limit of {_MOST_BYTES // 2**20} MB")
    try:
        return json.loads(decode(data, name))
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            raise InputError(
                f"{name} holds several values; `ambiguity-lab batch` reads those"
            ) from None
        where = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{name}: {where} is not JSON ({error.msg})") from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError(f"{name} is too deeply nested, or holds a huge number") from None


def _explain(decision: "CallDecision") -> None:
    from rich.console import Group, RenderableType
    from rich.padding import Padding
    from rich.table import Table
    from rich.text import Text

    from .display import show

    table = Table.grid(padding=(0, 2))
    for _ in range(4):
        table.add_column(overflow="fold")
    for path, value, source, turn, _, words in decision.arguments:
        where = "" if turn is None else f"message {turn}: “{_short(words or '')}”"
        style = "bold red" if source == "none" else ""
        table.add_row(_short(path), _short(to_json(value)), Text(source, style), where)
    asked = [
        safe(line) for q in decision.questions for line in (q.text, *(f"- {o}" for o in q.options))
    ]
    sections: dict[str, list[RenderableType]] = {
        "Arguments": [table] if decision.arguments else [],
        "Gaps": [
            Text.assemble(safe(gap.message), (f"  {gap.rule}", "dim")) for gap in decision.gaps
        ],
        "Ask the user": [*asked],
    }
    verdict, colour = _VERDICTS[decision.action]
    name = _short(decision.tool.strip()) or "no name"
    heading = f"  {name}, {decision.stakes}\n{decision.explanation}"
    show(out := console(), Text.assemble((verdict, f"bold {colour}"), heading))
    for title, parts in sections.items():
        if parts:
            show(out, Group(Text(), Text(title, "bold"), Padding.indent(Group(*parts), 2)))


def _short(text: str) -> str:
    return safe(text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…")
