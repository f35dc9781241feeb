"""`analyze` as a map step on Dask, for logs beyond one machine.

    pip install "dask[distributed]"
    python examples/cluster.py "logs/*.jsonl" [tcp://scheduler:8786]

Each line is {"instruction": ..., "context": [...]}. With no scheduler, it starts a local cluster.
Every worker needs this package and must be able to read the files.
"""

import json
import sys

import dask.bag
from dask.distributed import Client, LocalCluster

from ambiguity_lab import analyze


def state_of(line: str) -> str:
    try:
        row = json.loads(line)
        analysis = analyze(
            row["instruction"], context=row.get("context"), attachments=row.get("attachments")
        )
    except (ValueError, KeyError, TypeError):  # InputError is a ValueError.
        return "bad row"
    return analysis.resolution_state


def main(files: str, scheduler: str | None = None) -> None:
    # The engine is pure Python, so a worker gains nothing from more threads.
    cluster = scheduler or LocalCluster(
        host="127.0.0.1", threads_per_worker=1, dashboard_address=None
    )
    with Client(cluster):
        lines = dask.bag.read_text(files, blocksize="4 MiB", encoding="utf-8").filter(str.strip)
        for state, count in sorted(lines.map(state_of).frequencies().compute()):
            print(f"{state:32} {count:>11,}")


if __name__ == "__main__":
    main(*sys.argv[1:])
