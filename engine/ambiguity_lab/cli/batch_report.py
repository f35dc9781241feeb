"""Print the report on a log."""

from pathlib import Path
from typing import Any

from rich.text import Text

from ..escaping import safe
from .batch_input import Inputs
from .terminal import STATE_STYLES, console

_ACTIONS = {
    "ask": ("asked first", "CLARIFICATION_REQUIRED"),
    "hold": ("held, without asking", "PENDING_SPECIFICATION"),
    "disclose_and_proceed": ("acted, with a note", "READY_WITH_DISCLOSED_ASSUMPTION"),
    "proceed": ("acted", "READY"),
}
_NAME_WIDTH = 34
_BAR_WIDTH = 24
_MOST_RULES = 10


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def shortened(text: str, length: int) -> str:
    return safe(text if len(text) <= length else f"{text[: length // 2]} … {text[-length // 2 :]}")


def print_sources(inputs: Inputs, report: dict[str, Any], *, stderr: bool) -> None:
    """How each file was read, and how many rows came of them."""
    out = console(stderr=stderr)
    for source in inputs.sources():
        out.print(safe(source), soft_wrap=True)
    out.print(f"Rows judged: {report['rows']:,}. Bad rows: {inputs.bad_rows:,}.")
    if total := sum(report["calls"].values()):
        stopped = total - report["calls"]["proceed"]
        out.print(f"Tool calls checked: {total:,}. Stopped: {stopped:,}. --calls gives each a row.")


def _instructions(report: dict[str, Any]) -> list[Text]:
    total = report["rows"]
    lines = [_heading("The gate would have")]
    for action, (name, state) in _ACTIONS.items():
        lines.append(_share(name, report["actions"][action], total, STATE_STYLES[state]))
    if report["unchecked"]:
        lines.append(_heading("In a language that the rules cannot read"))
        lines.append(_share("not checked", report["unchecked"], total))
    lines.append(_heading("By state"))
    lines += [_share(state, n, total, STATE_STYLES[state]) for state, n in report["states"].items()]
    lines.append(_heading("By ambiguity type"))
    return lines + [_share(kind, count, total) for kind, count in report["types"].items()]


def print_report(
    report: dict[str, Any], questions: list[tuple[str, str]], saved: Path | None
) -> None:
    lines = _instructions(report) if report["rows"] else []
    if total := sum(report["calls"].values()):
        lines.append(_heading("On tool calls, the gate would have"))
        for action, count in report["calls"].items():
            name, state = _ACTIONS[action]
            lines.append(_share(name, count, total, STATE_STYLES[state]))
    lines += _rules(report)
    lines += _labels(report["labels"]) if report["labels"] else []
    lines += [_heading("The first questions")] if questions else []
    for instruction, question in questions:
        lines.append(Text(f"  > {shortened(instruction, 72)}", "dim"))
        lines.append(Text(f"    {shortened(question, 160)}"))
    hint = "For every row, add --json, or --output with a .csv or .jsonl file."
    lines.append(Text("\n" + (safe(f"Saved {saved}") if saved else hint)))
    console().print(*lines, sep="\n", soft_wrap=True)


def _heading(title: str) -> Text:
    return Text(f"\n{title}", "bold")


def _share(name: str, count: int, total: int, style: str = "dim") -> Text:
    bar = "█" * round(_BAR_WIDTH * count / total)
    figures = f"  {safe(name):<{_NAME_WIDTH}} {count:>9,} {percent(count / total):>6}"
    return Text.assemble(figures, (bar and f"  {bar}", style))


def _rules(report: dict[str, Any]) -> list[Text]:
    rules, total = report["rules"][:_MOST_RULES], report["rows"] + sum(report["calls"].values())
    lines = [_heading("Rules that fire most")] if rules else []
    for rule in rules:
        if report["labels"]:
            line = Text(f"  {safe(rule['id']):<{_NAME_WIDTH}} {rule['fired']:>9,}")
            lines.append(line.append(f"  {rule['right']:,} right, {rule['needless']:,} needless"))
        else:
            lines.append(_share(rule["id"], rule["fired"], total))
    return lines


def _labels(labels: dict[str, Any]) -> list[Text]:
    matrix = [
        ("", "stopped", "acted"),
        ("should ask", f"{labels['caught']:,}", f"{labels['missed']:,}"),
        ("should act", f"{labels['needless']:,}", f"{labels['passed']:,}"),
    ]
    rates = (
        f"  Asks caught {percent(labels['asks_caught'])}, "
        f"needless asks {percent(labels['needless_asks'])}, "
        f"balanced accuracy {percent(labels['balanced_accuracy'])}"
    )
    rows = [Text(f"  {name:<{_NAME_WIDTH}} {left:>9} {right:>9}") for name, left, right in matrix]
    return [_heading("Against the labels"), *rows, Text(rates)]
