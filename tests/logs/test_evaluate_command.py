import json

import pytest

from ambiguity_lab import Policy
from ambiguity_lab.logs import evaluation
from logs.log_files import FIXTURES, SAMPLE, json_lines, read

CLEAR, UNCLEAR = "Explain photosynthesis.", "Summarize that in a table."
ROWS = [
    {"instruction": UNCLEAR, "expected": "ask", "source": "a"},
    {"instruction": CLEAR, "expected": "ask", "source": "a"},
    {"instruction": CLEAR, "expected": "act", "source": "a"},
    {"instruction": "Describe the tides of the North Sea.", "expected": "act", "kind": "b"},
    {"instruction": CLEAR},
    {"instruction": CLEAR, "expected": "perhaps"},
]
#: Whether the SHA-256 of each is a multiple of three.
HASHED = {"Stop": True, "Stop ": True, "stop": True, "Hi": False, "Hi.": False, "止めて": False}


@pytest.fixture
def evaluate(cli):
    def run(*arguments, stdin=""):
        return json.loads(cli("evaluate", *map(str, arguments), "--json", stdin=stdin).stdout)

    return run


def test_rates_overall_and_by_source_or_kind_beside_the_reference_rules(evaluate):
    result = evaluate("-", "--misses", stdin=json_lines(*ROWS))
    assert result["overall"]["standard"] == {
        **{"caught": 1, "missed": 1, "needless": 0, "passed": 2},
        **{"asks_caught": 0.5, "needless_asks": 0, "balanced_accuracy": 0.75},
        "questions_needed": 1,
    }
    assert result["overall"]["reference"]["balanced_accuracy"] == 0.5
    assert {name: group["rows"] for name, group in result["groups"].items()} == {"a": 3, "b": 1}
    assert result["groups"]["b"]["standard"]["balanced_accuracy"] is None
    assert (result["unlabelled_rows"], result["bad_rows"]) == (1, 1)
    assert [(miss["line"], miss["instruction"]) for miss in result["misses"]] == [(2, CLEAR)]


def test_the_table_lists_misses_only_on_request(cli):
    plain, listed = (cli("evaluate", "-", *f, stdin=json_lines(*ROWS)) for f in ([], ["--misses"]))
    assert "overall 2 2 50.0% 0.0% 75.0% 50.0% 50.0% 50.0%" in " ".join(plain.stdout.split())
    assert CLEAR not in plain.stdout
    assert f"missed ask: stdin, line 2 (a)\n  > {CLEAR}" in listed.stdout


def test_the_split_is_by_a_hash_of_the_exact_instruction(evaluate):
    log = json_lines(*({"instruction": t, "expected": "act", "kind": t} for t in HASHED))
    for split, wanted in (("held-out", True), ("tuning", False)):
        groups = evaluate("-", "--split", split, stdin=log)["groups"]
        assert set(groups) == {text for text, held_out in HASHED.items() if held_out == wanted}


def test_a_folder_with_a_labelled_csv_is_read(evaluate, tmp_path):
    (tmp_path / "rows").mkdir()
    (tmp_path / "rows/a.csv").write_text(f"Instruction;Expected\n{UNCLEAR};ASK\n", "utf-16")
    (tmp_path / "rows/b.jsonl").write_text(json_lines(ROWS[2]))
    (tmp_path / "rows/NOTES.md").write_text("Not a log")
    result = evaluate(tmp_path / "rows")
    assert (result["overall"]["rows"], result["unlabelled_rows"]) == (2, 0)


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_results_with_their_context_score_as_the_log_does(cli, evaluate, tmp_path, name):
    cli("batch", str(SAMPLE), "--with-context", "-o", str(tmp_path / name))
    assert evaluate(tmp_path / name)["overall"] == evaluate(SAMPLE)["overall"]


def test_a_file_with_no_labels_is_told_what_they_look_like(cli):
    done = cli("evaluate", "-", stdin=CLEAR)
    assert (done.returncode, '"expected": "ask"' in done.stderr) == (1, True)


def test_conversations_are_counted_without_labels(cli, evaluate):
    chats = [[CLEAR, CLEAR], ["Delete those", "Delete those"], [CLEAR], [CLEAR]]
    log = json.dumps([{"messages": [{"role": "user", "content": t} for t in c]} for c in chats])
    assert evaluate("-", stdin=log)["conversations"] == {
        "total": 4,
        "interrupted": 1,
        "share": 0.25,
    }
    assert "Conversations interrupted: 1 of 4 (25.0%)" in cli("evaluate", "-", stdin=log).stdout


@pytest.mark.parametrize(
    ("flag", "used"), [(None, ["coding", "support", "chat"]), ("support", ["support"] * 3)]
)
def test_a_row_is_judged_under_its_domain_unless_a_profile_is_given(flag, used, monkeypatch):
    seen, judge = [], evaluation.judge
    monkeypatch.setattr(evaluation, "judge", lambda r, p: seen.append(p) or judge(r, p))
    scored = evaluation.Evaluation(Policy(), flag, "all", keep_misses=False)
    for domain in ("coding", "Support", "travel"):
        scored.add(*read(json_lines(ROWS[0] | {"domain": domain})))
    assert [policy.profile for policy in seen if policy.rules == "standard"] == used


def test_results_without_their_conversations_are_not_scored(cli, evaluate, tmp_path):
    offer = [{"role": "assistant", "content": "Shall I rename a.py to b.py?"}]
    log = json_lines({"instruction": "go ahead", "context": offer, "expected": "act"}, ROWS[2])
    cli("batch", "-", "-o", str(tmp_path / "out.csv"), stdin=log)
    result = evaluate(tmp_path / "out.csv")
    assert (result["overall"]["rows"], result["bad_rows"]) == (1, 1)
    done = cli("evaluate", str(FIXTURES / "results-v1.csv"))
    assert (done.returncode, "saved without its earlier turns" in done.stderr) == (1, True)
