"""Print an evaluation, as a table or as JSON."""

from collections import Counter
from typing import Any

from ..escaping import safe, to_json
from ..logs.accuracy import rates
from ..logs.evaluation import Evaluation
from ..logs.judging import Judgement
from ..logs.rows import Row
from .batch_report import percent, shortened
from .terminal import console

_RATES = {"asks_caught": "caught", "needless_asks": "needless", "balanced_accuracy": "balanced"}


def print_evaluation(evaluation: Evaluation, bad_rows: int, *, as_json: bool) -> None:
    groups = evaluation.groups
    rule_sets = list[str](dict.fromkeys([evaluation.rules, "reference"]))
    overall = {name: sum((g[name] for g in groups.values()), Counter[str]()) for name in rule_sets}
    result: dict[str, Any] = {
        "split": evaluation.split,
        "unlabelled_rows": evaluation.unlabelled,
        "bad_rows": bad_rows,
        "overall": _scores(overall, rule_sets),
        "groups": {name: _scores(groups[name], rule_sets) for name in sorted(groups)},
        "conversations": _share("interrupted", Counter(evaluation.conversations.values())),
        "calls": _share("stopped", evaluation.calls),
    }
    if evaluation.misses is not None:
        result["misses"] = [_miss(*miss) for miss in evaluation.misses]
    if as_json:
        print(to_json(result, indent=2))
        return
    for miss in result.get("misses", ()):
        _print_miss(miss)
    if groups:
        _print_table(result, [name for name in rule_sets if overall[name]])
    _print_totals(result, result["overall"][evaluation.rules])


def _scores(matrices: dict[str, Counter[str]], rule_sets: list[str]) -> dict[str, Any]:
    cells = matrices[rule_sets[0]]
    return {
        "rows": cells.total(),
        "should_ask": cells["caught"] + cells["missed"],
        "should_act": cells["needless"] + cells["passed"],
        **{name: rates(matrices[name]) for name in rule_sets},
    }


def _share(name: str, counts: Counter[bool]) -> dict[str, Any] | None:
    total = counts.total()
    return {"total": total, name: counts[True], "share": counts[True] / total} if total else None


def _miss(row: Row, judged: Judgement) -> dict[str, Any]:
    analysis = judged.analysis
    return {
        "file": row.file,
        "line": row.line,
        "id": row.id,
        "group": row.group,
        "instruction": row.text,
        "context": [{"role": turn.role, "content": turn.text} for turn in row.context],
        "expected": row.expected,
        "resolution_state": judged.case.state,
        "rules": judged.case.rules,
        "question": analysis.recommended_clarification if analysis else judged.question,
        **({"call": row.call._asdict(), "feedback": judged.feedback} if row.call else {}),
    }


def _print_miss(miss: dict[str, Any]) -> None:
    kind = "missed ask" if miss["expected"] == "ask" else "needless ask"
    group = f" ({miss['group']})" if miss["group"] else ""
    print(safe(f"{kind}: {miss['file']}, line {miss['line']}{group}"))
    for turn in miss["context"][-2:]:
        print(f"  {turn['role']}: {shortened(turn['content'], 160)}")
    call = miss.get("call")
    shown = f"{call['name']} {to_json(call['arguments'])}" if call else miss["instruction"]
    print(f"  > {shortened(shown, 400)}")
    if miss["rules"]:
        print(safe(f"  {', '.join(miss['rules'])}: {miss['question'] or miss.get('feedback')}"))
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


def _print_totals(result: dict[str, Any], labels: dict[str, Any]) -> None:
    if asked := labels["caught"] + labels["needless"]:
        share = percent(labels["questions_needed"])
        print(f"Questions that were needed: {labels['caught']:,} of {asked:,} ({share}).")
    for name, counted in (
        ("Conversations interrupted", "conversations"),
        ("Tool calls stopped", "calls"),
    ):
        if result[counted]:
            total, part, share = result[counted].values()
            print(f"{name}: {part:,} of {total:,} ({share:.1%}).")
    split = "" if result["split"] == "all" else f" in the {result['split']} split"
    print(
        f"Labelled rows{split}: {result['overall']['rows']:,}. "
        f"Unlabelled: {result['unlabelled_rows']:,}. Bad rows: {result['bad_rows']:,}."
    )
