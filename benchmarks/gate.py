"""What an in-memory check costs beside `analyze`, and whether memory stays flat.

    python benchmarks/gate.py [--checks 1000000]

Exits with 1 if a target is missed.
"""

import argparse
import resource
import subprocess
import sys
from collections.abc import Callable
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from time import process_time

from ambiguity_lab import Gate, MemoryStore, Policy, analyze
from ambiguity_lab.reading.catalogue import examples

MOST_TIME_RATIO = 1.5
MOST_MEMORY_GROWTH = 1.05
MOST_START_RATIO = 2
REPEATS = 31

#: The example sentences of every rule: short, which is the gate's worst case, and many are blocked.
TEXTS = [turns[0] for turns in examples() if len(turns) == 1]
REFUND_FILE = Path(__file__).parent.parent / "examples/refund-policy.toml"
REFUND = Policy.load(REFUND_FILE)
DIALOGUES = [
    ("Summarize that in a table.", "the Q3 sales report"),
    ("Translate 'good morning'", "French"),
    ("Send report.pdf", "Explain photosynthesis."),
    ("Refund my order", "4471", "$20"),
] * 25

Work = Callable[[], None]
_sessions = map(str, count())


def first_requests(policy: Policy, in_sessions: bool) -> tuple[Work, Work]:
    gate = Gate(policy=policy, scorer="heuristic")

    def analyses() -> None:
        for text in TEXTS:
            analyze(text, rules=policy.rule_set)

    def checks() -> None:
        for text in TEXTS:
            gate.check(text, session=next(_sessions) if in_sessions else None)

    return analyses, checks


def dialogues() -> tuple[Work, Work]:
    """Requests and their replies. `analyze` is given as context what the session remembers."""
    gate = Gate(policy=REFUND, scorer="heuristic")

    def analyses() -> None:
        for dialogue in DIALOGUES:
            context: list[dict[str, str]] = []
            for text in dialogue:
                asked = analyze(
                    text, context=context, rules=REFUND.rule_set
                ).recommended_clarification
                context += [
                    {"role": "user", "content": text},
                    {"role": "assistant", "content": asked or ""},
                ]

    def checks() -> None:
        for dialogue, session in zip(DIALOGUES, _sessions, strict=False):
            for text in dialogue:
                gate.check(text, session=session)

    return analyses, checks


def seconds(work: Work) -> float:
    start = process_time()
    work()
    return process_time() - start


def compare(name: str, calls: int, analyses: Work, checks: Work) -> bool:
    pairs = [(seconds(analyses), seconds(checks)) for _ in range(REPEATS)]
    ratio = median(check / analysis for analysis, check in pairs)
    analysis, check = (median(side) / calls * 1e6 for side in zip(*pairs, strict=True))
    print(f"{name:28}{analysis:9.0f} µs{check:9.0f} µs{ratio:8.2f}")
    return ratio <= MOST_TIME_RATIO


def starts_quickly() -> bool:
    """A new process's first check of a host action, which compiles its patterns."""

    def run(call: str) -> float:
        script = f"import ambiguity_lab as a, time; {call}('Refund order 4471')"
        script += "; print(time.process_time())"
        return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5))

    analysis = run("a.analyze")
    check = run(f"a.Gate(policy=a.Policy.load({str(REFUND_FILE)!r}), scorer='heuristic').check")
    print(f"\nfrom start to first result: {analysis:.2f} s and {check:.2f} s, a ratio of", end=" ")
    print(f"{check / analysis:.2f} (at most {MOST_START_RATIO})")
    return check / analysis <= MOST_START_RATIO


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def memory_stays_flat(checks: int) -> bool:
    """Each check has a session of its own, and every third one is observed and recorded."""
    policy = Policy(learn=True, tenants={"watched": {"mode": "observe"}})
    # Few texts state a preference. With the default bound, those would take 700,000 checks to
    # fill the store, and look like a leak until then.
    gate = Gate(policy=policy, scorer="heuristic", store=MemoryStore(max_sessions=2000))
    texts, tenants = cycle(TEXTS), cycle([None, None, "watched"])
    peaks = []
    print(f"\n{'checks':>12}{'peak memory':>16}")
    for fifth in range(1, 6):
        for session in islice(_sessions, checks // 5):
            gate.check(f"{next(texts)} {session}", session=session, tenant=next(tenants))
        peaks.append(peak_megabytes())
        print(f"{fifth * (checks // 5):12,}{peaks[-1]:13.1f} MB")
    growth = peaks[-1] / peaks[1]
    print(f"growth over the last three fifths: {growth:.3f} (at most {MOST_MEMORY_GROWTH})")
    return growth <= MOST_MEMORY_GROWTH


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checks", type=int, default=1_000_000, help="0 skips the memory run")
    checks = parser.parse_args().checks
    print(f"{'':28}{'analyze':>12}{'check':>12}{'ratio':>8}  (at most {MOST_TIME_RATIO})")
    met = [
        compare("no session", len(TEXTS), *first_requests(Policy(), False)),
        compare("a new session each", len(TEXTS), *first_requests(Policy(), True)),
        compare("observe", len(TEXTS), *first_requests(Policy(mode="observe"), True)),
        compare("with a host action", len(TEXTS), *first_requests(REFUND, True)),
        compare("questions and answers", sum(map(len, DIALOGUES)), *dialogues()),
        starts_quickly(),
        not checks or memory_stays_flat(checks),
    ]
    print("\nEvery target is met." if all(met) else "\nA target is missed.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
