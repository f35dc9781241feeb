"""The time of a call's check beside solvi's firewall, and how it grows with the conversation.

    python benchmarks/calls.py [FOLDER]

FOLDER holds JSON Lines with `call`, `context` and `tools`; with `expected` too, both systems'
accuracy is printed. By default the calls are those of the tests' airline conversations. Each call
comes with its own tools, so the target is set against solvi's declare, adopt, firewall and check
together. The ratio to its check alone is printed too. Exits with 1 if a target is missed.
"""

import json
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from runpy import run_path
from time import process_time
from typing import Any

from solvi.solutions.guard import Guard  # type: ignore[import-not-found, unused-ignore]

from ambiguity_lab import Gate

MOST_TIME_RATIO = 0.25
MOST_GROWTH = 12
ROUNDS = 5
BATCH = 20

TESTS = Path(__file__).parent.parent / "tests"
sys.path.append(str(TESTS))
AIRLINE = run_path(str(TESTS / "airline.py"))
talk = run_path(str(TESTS / "calling.py"))["talk"]

Row = dict[str, Any]
Check = Callable[[], bool]
GATE = Gate(scorer="heuristic")


def airline_rows() -> list[Row]:
    return [
        {
            "call": turn[0],
            "context": talk(AIRLINE["POLICY"], *turns[:at]),
            "tools": AIRLINE["TOOLS"],
        }
        for turns in AIRLINE["CONVERSATIONS"].values()
        for at, turn in enumerate(turns)
        if not isinstance(turn, str)
    ]


def read_rows(folder: Path) -> list[Row]:
    lines = (
        line for file in sorted(folder.glob("*.jsonl")) for line in file.read_bytes().splitlines()
    )
    return [json.loads(line) for line in lines if line.strip()]


def ours(row: Row) -> Check:
    check = partial(GATE.check_call, row["call"], context=row["context"], tools=row["tools"])
    return lambda: check().may_proceed


def theirs(row: Row) -> Check:
    """The guard is set up here, and what is returned runs only its `check`."""
    guard = Guard()
    for tool in (tool["function"] for tool in row["tools"]):
        guard.declare(tool["name"])
        guard.adopt(tool["name"], tool["parameters"], tool.get("description", ""))
    guard.firewall(sources=("user", "tool", "system"))
    return lambda: bool(guard.check(row["call"], row["context"], store=False).outcome == "allow")


def set_up_and_check(row: Row) -> bool:
    """As where each call comes with its own tools, which our check reads every time."""
    return theirs(row)()


def seconds(checks: list[Check]) -> float:
    start = process_time()
    for check in checks:
        check()
    return process_time() - start


def least_seconds(*sides: list[Check]) -> list[float]:
    """Each side's time: the sum, over batches that the sides run in turn, of the least of each."""
    totals = [0.0] * len(sides)
    for at in range(0, len(sides[0]), BATCH):
        rounds = [[seconds(side[at : at + BATCH]) for side in sides] for _ in range(ROUNDS)]
        totals = [total + min(times) for total, *times in zip(totals, *rounds, strict=True)]
    return totals


def report_accuracy(name: str, rows: list[Row], checks: list[Check]) -> None:
    stops: dict[str, list[bool]] = {"act": [], "ask": []}
    for row, check in zip(rows, checks, strict=True):
        stops.get(row.get("expected", ""), []).append(not check())
    if all(stops.values()):
        stopped, caught = (sum(found) / len(found) for found in stops.values())
        print(f"{name}: {(1 - stopped + caught) / 2:.1%} balanced, {stopped:.1%} needless")


def lengthened(row: Row, times: int) -> Row:
    """The row with its whole conversation, less the system prompt, said so many times."""
    system, *rest = row["context"]
    return row | {"context": [system, *rest * times]}


def main() -> bool:
    rows = read_rows(Path(sys.argv[1])) if sys.argv[1:] else airline_rows()
    sides = {"ambiguity-lab": [*map(ours, rows)], "solvi": [*map(theirs, rows)]}
    for name, checks in sides.items():
        report_accuracy(name, rows, checks)
    with_set_up: list[Check] = [partial(set_up_and_check, row) for row in rows]
    totals = least_seconds(*sides.values(), with_set_up)
    own, alone, whole = (total / len(rows) * 1000 for total in totals)
    print(f"Time per call: {own:.2f} ms")
    print(f"solvi's set-up and check: {whole:.2f} ms, a ratio of {own / whole:.2f}")
    print(f"solvi's check alone: {alone:.2f} ms, a ratio of {own / alone:.2f} (no target)")
    right = [row for row in airline_rows() if len(row["context"]) > 8]
    unsourced = [
        row
        | {
            "call": {
                **row["call"],
                "arguments": dict.fromkeys(row["call"]["arguments"], "ZQ-90817"),
            }
        }
        for row in right
    ]
    growths = []
    for name, chosen in (("correct", right), ("unsourced", unsourced)):
        short, long = least_seconds(
            *([ours(lengthened(row, n)) for row in chosen] for n in (3, 30))
        )
        print(f"Ten times the conversation, {name} calls: {long / short:.1f} times the time")
        growths.append(long / short)
    return own / whole <= MOST_TIME_RATIO and max(growths) <= MOST_GROWTH


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
