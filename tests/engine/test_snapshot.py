"""The project's own sentences with their results, so that a change of behaviour shows as a diff.

After a change that is meant, run `python tests/engine/test_snapshot.py` and read `git diff`.
"""

import json
from pathlib import Path

from ambiguity_lab import analyze
from ambiguity_lab.reading.catalogue import examples

SNAPSHOT = Path(__file__).with_name("snapshot.jsonl")
SENTENCES = Path(__file__).parents[2] / "benchmarks/sentences.jsonl"


def conversations():
    for *before, text in examples():
        roles = ("assistant", "user")
        turns = [{"role": roles[at % 2], "content": t} for at, t in enumerate(reversed(before))]
        yield text, turns[::-1]
    for row in map(json.loads, SENTENCES.read_bytes().splitlines()):
        yield row["instruction"], row["context"]


def lines():
    for text, context in conversations():
        a = analyze(text, context=context)
        said = [a.input[:60], a.recommended_action, a.stakes, a.target_task, a.target_object]
        yield json.dumps([*said, *(q.text for q in a.questions)], ensure_ascii=False)


def test_every_result_is_as_recorded():
    assert list(lines()) == SNAPSHOT.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in lines()), encoding="utf-8")
