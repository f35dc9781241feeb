"""Print an evaluation, as a table or as JSON."""

from typing import Any

from ..escaping import safe, to_json
from ..logs.accuracy import Confusion, interruptions
from ..logs.evaluation import Evaluation
from ..logs.report import gap_rules
from ..logs.rows import Row
from ..resolution.analysis import Analysis
from .batch_report import interrupted, percent, shortened
from .terminal import console

_RATES = {"asks_caught": "caught", "needless_asks": "needless", "balanced_accuracy": "balanced"}


def print_evaluation(evaluation: Evaluation, bad_rows: int, *, as_json: bool) -> None:
    result: dict[str, Any] = {
        "split": evaluation.split,
        "unlabelled_rows": evaluation.unlabelled,
        "bad_rows": bad_rows,
        "overall": _scores(evaluation.overall),
        "groups": {name: _scores(evaluation.groups[name]) for name in sorted(evaluation.groups)},
        "conversations": interruptions(evaluation.conversations.values()),
    }
    if evaluation.misses is not None:
        result["misses"] = [_miss(*miss) for miss in evaluation.misses]
    if as_json:
        print(to_json(result, indent=2))
        return
    for miss in result.get("misses", ()):
        _print_miss(miss)
    if evaluation.groups:
        _print_table(result, list(evaluation.overall))
    _print_totals(result, next(iter(evaluation.overall.values())))


def _scores(matrices: dict[str, Confusion]) -> dict[str, Any]:
    first = next(iter(matrices.values()))
    return {
        "rows": first.should_ask + first.should_act,
        "should_ask": first.should_ask,
        "should_act": first.should_act,
        **{name: matrix.to_dict() for name, matrix in matrices.items()},
    }


def _miss(row: Row, analysis: Analysis) -> dict[str, Any]:
    return {
        "file": row.file,
        "line": row.line,
        "id": row.id,
        "group": row.group,
        "instruction": row.text,
        "context": [{"role": turn.role, "content": turn.text} for turn in row.context],
        "expected": row.expected,
        "resolution_state": analysis.resolution_state,
        "rules": gap_rules(analysis),
        "question": analysis.recommended_clarification,
    }


def _print_miss(miss: dict[str, Any]) -> None:
    kind = "missed ask" if miss["expected"] == "ask" else "needless ask"
    group = f" ({miss['group']})" if miss["group"] else ""
    print(safe(f"{kind}: {miss['file']}, line {miss['line']}{group}"))
    for turn in miss["context"][-2:]:
        print(f"  {turn['role']}: {shortened(turn['content'], 160)}")
    print(f"  > {shortened(miss['instruction'], 400)}")
    if miss["rules"]:
        print(safe(f"  {', '.join(miss['rules'])}: {miss['question']}"))
    print()


def _print_table(result: dict[str, Any], rule_sets: list[str]) -> None:
    groups = result["groups"] if len(result["groups"]) > 1 else {}
    named = [(shortened(name, 48), scores) for name, scores in groups.items()]
    width = max([len("overall"), *(len(name) for name, _ in named)])
    out = console()

    def line(name: str, counts: str, blocks: list[str], style: str | None = None) -> None:
        text = f"{name:<{width}} {counts:>11}" + "".join(f"  {block:>24}" for block in blocks)
        out.print(text, style=style, soft_wrap=True)

    def cells(caught: str, needless: str, balanced: str) -> str:
        return f"{caught:>6} {needless:>8} {balanced:>8}"

    line("", "", [f" {name} rules ".center(24, "─") for name in rule_sets], "dim")
    line("", f"{'ask':>5} {'act':>5}", [cells(*_RATES.values())] * len(rule_sets), "dim")
    for name, scores in [*named, ("overall", result["overall"])]:
        blocks = [cells(*(percent(scores[rules][rate]) for rate in _RATES)) for rules in rule_sets]
        counts = f"{scores['should_ask']:>5} {scores['should_act']:>5}"
        line(name, counts, blocks, "bold" if scores is result["overall"] else None)
    print(
        "\nCaught is the share of the ask rows that were stopped, needless the share of the\n"
        "act rows that were stopped, and balanced the mean accuracy on the two.\n"
    )


def _print_totals(result: dict[str, Any], labels: Confusion) -> None:
    if asked := labels.caught + labels.needless:
        share = percent(labels.questions_needed)
        print(f"Questions that were needed: {labels.caught:,} of {asked:,} ({share}).")
    if conversations := result["conversations"]:
        print(interrupted(conversations))
    split = "" if result["split"] == "all" else f" in the {result['split']} split"
    print(
        f"Labelled rows{split}: {result['overall']['rows']:,}. "
        f"Unlabelled: {result['unlabelled_rows']:,}. Bad rows: {result['bad_rows']:,}."
    )
