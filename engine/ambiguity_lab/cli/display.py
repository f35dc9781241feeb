"""An analysis, laid out for a terminal."""

from collections.abc import Iterable, Sequence

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..escaping import safe
from ..reading.findings import Question
from ..resolution.analysis import Analysis
from ..resolution.presets import PRESETS
from .marks import finding_style, marked
from .terminal import STATE_STYLES

_VERDICTS = {
    "PENDING_SPECIFICATION": "STOP",
    "CLARIFICATION_REQUIRED": "ASK FIRST",
    "READY_WITH_DISCLOSED_ASSUMPTION": "ACT, WITH A NOTE",
    "READY": "ACT",
}
_INDENT = 2
_MOST_ROWS = 20
_LONGEST_VALUE = 160


def show(out: Console, renderable: RenderableType) -> None:
    """Print without the spaces that tables leave at the ends of lines."""
    for segments in out.render_lines(renderable, pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        out.print(line, soft_wrap=True)


def explain(out: Console, text: str, analysis: Analysis) -> None:
    """Print all that there is to say about the instruction `text`."""
    sections: dict[str, Sequence[RenderableType]] = {
        "Instruction": _findings(text, analysis, out.width - _INDENT),
        "Ask": [question(asked, with_id=True) for asked in analysis.questions],
        "Specification": specification(analysis),
        "Score, from 0 (unresolved) to 1 (resolved)": [_score_steps(analysis)],
    }
    show(out, verdict(analysis))
    for title, parts in sections.items():
        if parts:
            show(out, Group(Text(), Text(title, "bold"), Padding.indent(Group(*parts), _INDENT)))


def verdict(analysis: Analysis) -> Text:
    """The state, the score and the reason."""
    state, style = analysis.resolution_state, STATE_STYLES[analysis.resolution_state]
    kind = "" if analysis.ambiguity_type == "none" else f", {analysis.ambiguity_type}"
    preset = "\nThis is a preset, so it was read in its own conversation."
    has_conversation = any(known.id == analysis.preset and known.context for known in PRESETS)
    return Text.assemble(
        (_VERDICTS[state], f"bold {style}"),
        (f"  {state}", style),
        f"  score {analysis.context_resolution_score:.2f}{kind}\n{safe(analysis.explanation)}",
        (preset if has_conversation else "", "dim"),
    )


def question(asked: Question, *, with_id: bool = False) -> Text:
    """The question above its numbered options."""
    lines = [Text(safe(asked.text), "bold")]
    if with_id:
        lines[0] = Text.assemble(lines[0], (f"  (--answer {safe(asked.id)}=...)", "dim"))
    lines += [Text(f"{n}. {_brief(option)}") for n, option in enumerate(asked.options, 1)]
    return Text("\n").join(lines)


def specification(analysis: Analysis) -> list[RenderableType]:
    """Each value of the task with where it came from, then what was assumed."""
    rows = [
        (Text(safe(name)), Text(_brief(value), "bold"), Text(f"from {source}", "dim"))
        for name, value, source in analysis.specification[:_MOST_ROWS]
    ]
    parts: list[RenderableType] = [_grid(rows)] if rows else []
    parts += _left_out(len(analysis.specification) - len(rows))
    if analysis.assumption_disclosure:
        parts.append(Text(safe(analysis.assumption_disclosure)))
    return parts


def _findings(text: str, analysis: Analysis, width: int) -> list[RenderableType]:
    # Open gaps are the last to be left out.
    chosen = sorted(analysis.findings, key=lambda finding: not finding.question)[:_MOST_ROWS]
    findings = sorted(chosen, key=lambda finding: (finding.start, finding.end))
    legend = _grid(
        (
            Text(str(number), finding_style(finding)),
            Text.assemble(safe(finding.rule.message), (f"  {safe(finding.rule.id)}", "dim")),
        )
        for number, finding in enumerate(findings, 1)
    )
    more = len(analysis.findings) - len(findings)
    return [*marked(text, findings, width), legend, *_left_out(more)]


def _left_out(count: int) -> list[Text]:
    return [Text(f"and {count:,} more, which --json lists", "dim")] if count else []


def _score_steps(analysis: Analysis) -> Table:
    return _grid(
        (
            Text(
                f"{step.delta:+.2f}", "red" if step.delta < 0 else "green" if step.delta else "dim"
            ),
            Text(step.label),
            Text(f"{step.total:5.2f}", "bold" if step is analysis.score_steps[-1] else "dim"),
        )
        for step in analysis.score_steps
    )


def _grid(rows: Iterable[Sequence[Text]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    for row in rows:
        grid.add_row(*row)
    for column in grid.columns:
        column.overflow = "fold"
    return grid


def _brief(value: str) -> str:
    return safe(value if len(value) <= _LONGEST_VALUE else f"{value[:_LONGEST_VALUE]}…")
