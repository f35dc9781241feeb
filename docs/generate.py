"""Fill in the tables of the docs from the data files: `python docs/generate.py`.

A table stands between `<!-- name -->` and `<!-- end -->`.
"""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ambiguity_lab.reading.catalogue import entries
from ambiguity_lab.spec import GAP_KINDS, HARD_RULES, LIMITS, POLICY, SIGNALS

PAGES = [Path(__file__).with_name(name) for name in ("method.md", "rules.md")]
LIMIT_LABELS = {
    "instruction_characters": "Characters in an instruction. A longer one is refused",
    "line_characters_read": "Characters read of one line of prose: half from each end",
    "turns_read": "Turns of the conversation read, counted from the last",
    "turn_characters_read": "Characters read of one turn: half from each end",
}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)


def example(examples: Iterable[str]) -> str:
    """A rule's first example. Of a conversation, the last two turns."""
    turns = next(iter(examples), "").split(" → ")[-2:]
    return " → ".join(f"`{' '.join(turn.replace('`', '').split())}`" for turn in turns if turn)


def rule_table(*, reference: bool, asks: bool | None = None) -> str:
    rows = (
        [f"`{rule['id']}`", f"`{name}`", rule["message"], example(rule.get("asks") or rule["acts"])]
        for _, name, rule in sorted(entries(), key=lambda entry: entry[2]["id"])
        if rule["id"].startswith("reference.") == reference and asks in (None, "gaps" in rule)
    )
    return table(["Id", "Detector", "Finds", "Fires on"], rows)


def tables() -> dict[str, str]:
    start = [POLICY["start"]["label"], f"{POLICY['start']['score'] / 100:.2f}"]
    weights = ([signal.label, f"{signal.weight / 100:+.2f}"] for signal in SIGNALS)
    bands = (
        [r.number, r.when, f"`{r.state}`", f"{r.low / 100:.2f}–{r.high / 100:.2f}", f"`{r.action}`"]
        for r in HARD_RULES
    )
    gaps = ([gap.name, f"`{gap.type}`", f"`{gap.risk}`"] for gap in GAP_KINDS.values())
    limits = ([label, f"{LIMITS[key]:,}"] for key, label in LIMIT_LABELS.items())
    return {
        "signals": table(["Step", "Weight"], [start, *weights]),
        "hard-rules": table(["Rule", "When", "State", "Band", "Action"], bands),
        "gaps": table(["Critical gap", "Type", "Risk that it raises"], gaps),
        "limits": table(["Limit", "Value"], limits),
        "asking-rules": rule_table(reference=False, asks=True),
        "other-rules": rule_table(reference=False, asks=False),
        "reference-rules": rule_table(reference=True),
    }


def filled(page: str) -> str:
    by_name = tables()
    return re.sub(
        r"<!-- ([\w-]+) -->\n.*?<!-- end -->",
        lambda match: f"<!-- {match[1]} -->\n{by_name[match[1]]}<!-- end -->",
        page,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(filled(path.read_text(encoding="utf-8")), encoding="utf-8")
