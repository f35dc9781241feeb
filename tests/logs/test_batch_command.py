import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from functools import partial

import pytest

from ambiguity_lab import Gate
from logs.log_files import SAMPLE, json_lines

CLEAR, UNCLEAR = "Explain photosynthesis.", "Summarize that in a table."
PROPOSAL = {"role": "assistant", "content": "I plan to rename main.py to app.py. Shall I start?"}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.txt").write_text(f"{CLEAR}\n\n{UNCLEAR}\n")


def results(text):
    return [json.loads(line) for line in text.splitlines()]


def test_the_report_says_how_the_file_was_read_and_what_would_be_asked(cli):
    done = cli("batch", "log.txt")
    words = " ".join(done.stdout.split())
    assert (done.returncode, done.stderr) == (0, "")
    assert "log.txt: plain text, UTF-8 Rows judged: 2. Bad rows: 0." in words
    for share in ("asked first 1 50.0%", "CLARIFICATION_REQUIRED 1 50.0%", "referential 1 50.0%"):
        assert share in words
    assert Gate().check(UNCLEAR).questions[0].text in words


def test_each_row_gets_the_decision_that_the_gate_would_make(cli):
    rows = results(cli("batch", str(SAMPLE), "--json", "--with-context").stdout)
    assert {row["action"] for row in rows} == {"ask", "proceed", "disclose_and_proceed"}
    for row in rows:
        inputs = {name: row[name] for name in ("context", "attachments")}
        decision = Gate().check(row["instruction"], **inputs)
        assert (row["action"], row["reason"]) == (decision.action, decision.reason)
        assert row["context_resolution_score"] == decision.analysis.context_resolution_score


def test_a_presets_words_are_judged_in_the_logs_own_conversation(cli):
    log = json_lines(
        {"instruction": "Thanks. Please go ahead."},
        {"instruction": "Thanks. Please go ahead.", "context": [PROPOSAL]},
    )
    rows = results(cli("batch", "-", "--json", stdin=log).stdout)
    assert [row["action"] == "ask" for row in rows] == [True, False]


def test_a_policy_and_its_tenants_are_applied(cli, tmp_path):
    fired = results(cli("batch", "log.txt", "--json").stdout)[1]["rules"]
    tenants = {"calm": {"disabled_rules": fired}, "busy": {"ask_friction": 50}}
    policy = {"defaults": {"mode": "observe"}, "tenants": tenants}
    (tmp_path / "policy.json").write_text(json.dumps(policy))

    def run(*more):
        return cli("batch", "log.txt", "--json", "--policy", "policy.json", *more)

    assert results(run().stdout)[1]["action"] == "ask"
    assert not {*fired} & {*results(run("--tenant", "calm").stdout)[1]["rules"]}
    assert results(run("--tenant", "busy").stdout)[1]["action"] == "hold"
    assert "no tenant 'clam'. Its tenants: calm, busy" in run("--tenant", "clam").stderr


def test_bad_rows_are_reported_and_counted(cli):
    log = json_lines({"prompt": CLEAR}, {"prompt": " "}, {"prompt": "a" * 200_001}) + "{oops\n"
    done = cli("batch", "-", "--json", stdin=log + json_lines({"prompt": UNCLEAR}))
    assert (done.returncode, [row["line"] for row in results(done.stdout)]) == (0, [1, 5])
    assert "line 2: the instruction is empty" in done.stderr
    assert "line 3: the instruction has 200,001 characters" in done.stderr
    assert "line 4: it is not valid JSON" in done.stderr
    assert "Rows judged: 2. Bad rows: 3." in done.stderr


def test_formulas_stay_text_in_csv_and_whole_in_json(cli, tmp_path):
    formulas = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =A1", "\t=A1", "＝A1"]
    log = json_lines(*({"id": "=id", "prompt": text} for text in formulas))
    cli("batch", "-", "-o", "out.csv", stdin=log)
    saved = (tmp_path / "out.csv").read_bytes()
    assert saved.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    assert [row["instruction"] for row in rows] == [f"'{text}" for text in formulas]
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]
    printed = results(cli("batch", "-", "--json", stdin=log).stdout)
    assert [row["instruction"] for row in printed] == formulas


@pytest.mark.parametrize("flags", [(), ("--json",), ("-o", "out.csv")])
def test_escapes_and_lone_surrogates_stay_text(cli, flags):
    row = {"prompt": "Fix it \x1b[2J\x9b[bold]\ud800", "expected": "ask"}
    done = cli("batch", "-", *flags, stdin=f"{json.dumps(row)}\n" + '{"expected": "\\u001b"}')
    assert done.returncode == 0
    assert not {"\x1b", "\x9b"} & set(done.stdout + done.stderr)


def test_the_output_is_never_an_input(cli, tmp_path):
    (tmp_path / "in.csv").write_text("prompt\nHi\n")
    os.link(tmp_path / "in.csv", tmp_path / "twin.csv")
    for source, output in [("in.csv", "./in.csv"), ("in.csv", "twin.csv"), (".", "in.csv")]:
        done = cli("batch", source, "-o", output)
        assert (done.returncode, "is an input" in done.stderr) == (1, True)
    assert (tmp_path / "in.csv").read_text() == "prompt\nHi\n"


@pytest.mark.parametrize(
    ("content", "message"), [(b"%PDF-1.4", "plain text file"), (b"\n", "no instructions")]
)
def test_a_failed_run_leaves_the_old_output(cli, tmp_path, content, message):
    (tmp_path / "bad.txt").write_bytes(content)
    (tmp_path / "out.jsonl").write_text("old")
    done = cli("batch", "bad.txt", "-o", "out.jsonl")
    assert (done.returncode, message in done.stderr) == (1, True)
    assert (tmp_path / "out.jsonl").read_text() == "old"
    assert not list(tmp_path.glob("*.part"))


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_cancelling_leaves_the_old_output(tmp_path, number, status):
    (tmp_path / "big.txt").write_text(f"{CLEAR}\n" * 2_000_000)
    (tmp_path / "out.jsonl").write_text("old")
    command = [sys.executable, "-m", "ambiguity_lab.cli", "batch", "big.txt", "-o", "out.jsonl"]
    # A shell starts a background job with Ctrl-C ignored, and its children inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        [*command, "--jobs", "2"], stderr=subprocess.PIPE, preexec_fn=heed
    ) as process:
        # This much output takes more rows than are judged before the workers start.
        while sum(part.stat().st_size for part in tmp_path.glob("*.part")) < 5_000_000:
            assert process.poll() is None
            time.sleep(0.05)
        process.send_signal(number)
        assert process.communicate(timeout=60)[1].strip() == b""
    assert process.returncode == status
    assert (tmp_path / "out.jsonl").read_text() == "old"
    assert not list(tmp_path.glob("*.part"))


def test_several_processes_give_the_same_rows_in_the_same_order(cli, tmp_path):
    (tmp_path / "big.jsonl").write_bytes((SAMPLE.read_bytes() + b"{oops\n") * 100)
    one, three = (cli("batch", "big.jsonl", "--json", "--jobs", jobs) for jobs in "13")
    assert one.stdout.count("\n") > 5000
    assert (one.stdout, one.stderr) == (three.stdout, three.stderr)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["absent.csv"], 1, "absent.csv: No such file"),
        (["log.txt", "-o", "nowhere/out.csv"], 1, "no such folder"),
        (["log.txt", "-o", "out.xlsx"], 2, "name a .jsonl file"),
        (["log.txt", "--tenant", "eu"], 2, "it needs --policy"),
    ],
)
def test_mistakes_are_explained(cli, arguments, status, message):
    done = cli("batch", *arguments)
    assert (done.returncode, message in done.stderr) == (status, True)


def test_the_report_counts_the_rows_that_were_not_checked(cli):
    words = " ".join(cli("batch", "-", stdin=f"Сколько лет Москве\n{CLEAR}").stdout.split())
    assert "cannot read not checked 1 50.0%" in words
    assert "not checked" not in cli("batch", "log.txt").stdout


@pytest.mark.parametrize("saved", ["out.csv", "out.jsonl"])
def test_a_result_is_not_judged_again_without_its_conversation(cli, saved):
    messages = [{"role": "user", "content": CLEAR}, PROPOSAL, {"role": "user", "content": "Yes."}]
    cli("batch", "-", "-o", saved, stdin=json_lines({"messages": messages}))
    done = cli("batch", saved, "--json")
    assert [row["instruction"] for row in results(done.stdout)] == [CLEAR]
    assert "saved without its earlier turns" in done.stderr
    for said in (done.stderr, cli("evaluate", saved).stderr):
        assert "results saved without their context and attachments" in said
