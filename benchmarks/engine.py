"""The engine's speed: against a published checker, and against itself on ten times the input.

    python benchmarks/engine.py [FILE_OR_FOLDER...]

The files hold JSON lines with `instruction` and `context`. With none, the rules' own example
sentences are timed.
"""

import importlib
import json
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ambiguity_lab import analyze
from ambiguity_lab.reading.catalogue import examples

PEER_RATIO = 2.0
GROWTH_RATIO = 12.0
ROUNDS = 15
BATCH = 50
#: Text is read whole at the first pair of sizes; the second pair runs up to the limit.
SIZES = ((700, 7_000), (19_000, 190_000))
TEXTS = {
    "prose": "Summarize the report for the board, and send it to Dana by Friday. ",
    "one word": "it ",
    "one clause": "the file that the user and ",
    "no spaces": "a",
    "Japanese": "この資料を要約して山田さんに送ってください",
    "lines": "Delete the old stuff:\n",
    "punctuation": "{[('\"“<.:-",
    "code": "```\nx = 1\n```\n",
}

Row = dict[str, Any]


def fastest(*runs: Callable[[], object]) -> list[float]:
    """The least time of each run. They take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in runs]
    for _ in range(ROUNDS):
        for run, taken in zip(runs, times, strict=True):
            start = time.perf_counter()
            run()
            taken.append(time.perf_counter() - start)
    return [min(taken) for taken in times]


def read_rows(names: list[str]) -> list[Row]:
    paths = [Path(name) for name in names]
    files = [
        f for path in paths for f in (sorted(path.glob("*.jsonl")) if path.is_dir() else [path])
    ]
    rows = [json.loads(line) for file in files for line in file.read_bytes().splitlines() if line]
    return rows or [{"instruction": turns[0]} for turns in examples() if len(turns) == 1]


def against_peer(rows: list[Row]) -> bool:
    peer = importlib.import_module("promptclarity").PromptClarity

    def run_ours(batch: list[Row]) -> None:
        for row in batch:
            analyze(row["instruction"], context=row.get("context"))

    def run_theirs(batch: list[Row]) -> None:
        for row in batch:
            peer().validate(row["instruction"], build_prompt=False)

    # A batch is short enough to get a quiet moment in some round, which all the rows are not.
    batches = [rows[at : at + BATCH] for at in range(0, len(rows), BATCH)]
    times = fastest(*(partial(run, batch) for run in (run_ours, run_theirs) for batch in batches))
    ours, theirs = sum(times[: len(batches)]), sum(times[len(batches) :])
    print(f"{len(rows):,} rows, mean time per row")
    print(f"  analyze, with the conversation  {ours / len(rows) * 1e6:7.0f} µs")
    print(f"  promptclarity-sdk, text alone   {theirs / len(rows) * 1e6:7.0f} µs")
    print(f"  ratio                           {ours / theirs:7.2f}  (at most {PEER_RATIO})\n")
    return ours / theirs <= PEER_RATIO


def growing_inputs() -> Iterator[tuple[str, list[Callable[[], object]]]]:
    """Each kind of input, as a small run and one ten times its size."""
    for sizes in SIZES:
        for name, unit in TEXTS.items():
            count = sizes[0] // len(unit)
            yield f"{name}, {sizes[0]:,}", [partial(analyze, unit * count * n) for n in (1, 10)]
    prose = TEXTS["prose"]
    exchange = [{"role": role, "content": prose} for role in ("user", "assistant")]
    yield "many turns", [partial(analyze, "Delete it.", context=exchange * n) for n in (500, 5000)]
    turns = [[{"role": "assistant", "content": prose * (size // len(prose))}] for size in SIZES[1]]
    yield "one long turn", [partial(analyze, "Delete it.", context=turn) for turn in turns]


def growth() -> bool:
    print(f"Ten times the input (at most {GROWTH_RATIO:.0f} times the time)")
    ratios = []
    for name, runs in growing_inputs():
        small, large = fastest(*runs)
        ratios.append(large / small)
        print(f"  {name:20} {small * 1e3:7.2f} ms  {large * 1e3:7.2f} ms  {large / small:5.1f}")
    return max(ratios) <= GROWTH_RATIO


if __name__ == "__main__":
    met = [against_peer(read_rows(sys.argv[1:])), growth()]
    sys.exit(0 if all(met) else "A target was missed.")
