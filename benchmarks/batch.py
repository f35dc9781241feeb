"""`ambiguity-lab batch` on a log and on one ten times its size. Exits 1 if a target is missed.

Time must be linear and peak memory flat. The rows are the sample log's, each with a number of its
own so that no cache can help. Memory is the resident size of the largest process (Linux, macOS).
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from ambiguity_lab.logs.reader import Log
from ambiguity_lab.logs.rows import Row
from ambiguity_lab.resources import folder

TIME_RATIO = 12
MEMORY_RATIO = 1.2


def write_log(path: Path, count: int) -> None:
    """A log of `count` rows, in the format that the name's suffix asks for."""
    with Path(folder("data"), "logs/sample.jsonl").open("rb") as sample:
        rows = [row for row in Log(sample, "sample") if isinstance(row, Row)]
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        if path.suffix == ".csv":
            table.writerow(["instruction", "context", "expected"])
        for number, row in zip(range(count), cycle(rows)):
            text, context = f"{row.text} #{number}", row.surroundings()["context"]
            if path.suffix == ".csv":
                table.writerow([text, json.dumps(context), row.expected])
            elif path.suffix == ".jsonl":
                record = {"instruction": text, "context": context, "expected": row.expected}
                print(json.dumps(record), file=file)
            else:
                print(text, file=file)


def measure(log: Path, count: int, *options: str) -> tuple[float, float]:
    """Seconds and megabytes for one run, whose output must hold every row in order."""
    output = log.with_name("results.jsonl")
    command = [sys.executable, "-m", "ambiguity_lab.cli", "batch", str(log), "-o", str(output)]
    start = time.perf_counter()
    with subprocess.Popen([*command, *options], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit("the command failed")
    with output.open(encoding="utf-8") as lines:
        for number, line in zip(range(count), lines, strict=True):
            if not json.loads(line)["instruction"].endswith(f" #{number}"):
                sys.exit(f"row {number} is out of order")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"{count:>9,} rows {' '.join(options):8} {seconds:7.1f} s {count / seconds:7,.0f} rows/s "
        f"{megabytes:5.0f} MB",
        flush=True,
    )
    return seconds, megabytes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000, help="rows in the smaller log")
    parser.add_argument("--format", choices=["jsonl", "csv", "txt"], default="jsonl")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        log = Path(scratch, f"log.{options.format}")
        write_log(log, options.rows)
        alone, _ = measure(log, options.rows, "--jobs", "1")
        small = measure(log, options.rows)
        write_log(log, 10 * options.rows)
        large = measure(log, 10 * options.rows)
    time_ratio, memory_ratio = large[0] / small[0], large[1] / small[1]
    print(f"{os.cpu_count()} cores are {alone / small[0]:.2f} times as fast as one")
    print(f"ten times the rows take {time_ratio:.1f} times the time (target {TIME_RATIO})")
    print(f"and {memory_ratio:.2f} times the memory (target {MEMORY_RATIO})")
    return 0 if time_ratio <= TIME_RATIO and memory_ratio <= MEMORY_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
