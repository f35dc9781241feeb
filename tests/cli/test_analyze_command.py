import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from ambiguity_lab import analyze
from ambiguity_lab.cli.marks import marked
from ambiguity_lab.escaping import safe, to_json
from ambiguity_lab.resolution.presets import PRESETS

PLAN = [
    {"role": "user", "content": "Our logs are filling the disk."},
    {"role": "assistant", "content": "I can delete build/old.log. Shall I go ahead?"},
]
HOSTILE = "Explain [bold]rain[/] :smile: \x1b[2J\x1b]0;title\x07 \x9b31m \u202egnp \udcff 雨"


@pytest.mark.parametrize(
    ("text", "code", "verdict"),
    [
        ("Explain photosynthesis in a table.", 0, "ACT  READY"),
        ("Explain photosynthesis.", 0, "ACT, WITH A NOTE"),
        ("Summarize that in a table.", 3, "ASK FIRST"),
        ("Thanks. Please go ahead.", 3, "STOP"),
    ],
)
def test_the_verdict_comes_first_and_sets_the_exit_code(cli, text, code, verdict):
    done = cli("analyze", text)
    assert (done.returncode, done.stderr) == (code, "")
    assert done.stdout.startswith(verdict)


def test_the_output_shows_marks_the_question_and_each_score_step(cli):
    text = "Summarize that in a table."
    output, analysis = cli("analyze", text).stdout, analyze(text)
    lines = output.splitlines()
    marks = lines[lines.index(f"  {text}") + 1]
    assert marks[2 + text.index("that") :][:4] == "2^^^"
    assert analysis.questions[0].text in output
    for step in analysis.score_steps:
        assert any(f"{step.delta:+.2f}  {step.label}" in line for line in lines)


def test_json_is_the_engines_own_with_every_option_passed_on(cli, tmp_path):
    (context := tmp_path / "chat.json").write_text(json.dumps(PLAN))
    text = "Translate the attached lease."
    inputs = {"context": PLAN, "attachments": ["lease.pdf"], "answers": {"output_format": "a=b"}}
    flags = ["--context", context, "--attachment", "lease.pdf", "--answer", "output_format=a=b"]
    for rules in ("standard", "reference"):
        done = cli("analyze", text, *flags, "--rules", rules, "--json")
        assert json.loads(done.stdout) == analyze(text, **inputs, rules=rules).to_dict()


@pytest.mark.parametrize("arguments", [(), ("-",)])
def test_the_instruction_can_be_piped_in(cli, arguments):
    done = cli("analyze", *arguments, "--json", stdin="\ufeff雨を説明して\n")
    assert json.loads(done.stdout) == analyze("雨を説明して").to_dict()


@pytest.mark.parametrize("colour", [{}, {"FORCE_COLOR": "1", "TERM": "xterm"}])
def test_escapes_and_markup_stay_text(cli, colour):
    done = cli("analyze", HOSTILE, env=colour)
    assert done.stderr == ""
    assert ("\x1b[1" in done.stdout) == bool(colour)
    assert not any(raw in done.stdout for raw in ("\x1b[2J", "\x1b]", "\x9b", "\u202e", "\udcff"))
    if not colour:
        assert (
            r"[bold]rain[/] :smile: \x1b[2J\x1b]0;title\x07 \x9b31m \u202egnp \udcff 雨"
            in done.stdout
        )


def test_json_and_plain_text_hold_nothing_that_a_terminal_obeys():
    text = "".join(map(chr, range(0xA0))) + "\u2028\u202e\u2066\ud83d 雨 😊"
    assert json.loads(to_json(text)) == text
    for shown in (safe(text), to_json(text)):
        assert shown.isprintable()
        assert "雨 😊" in shown


def test_marks_stand_under_their_words_after_wide_characters_and_wrapping():
    text = "😊 日本語 \x07 " + "word " * 7 + "Summarize that."
    gap = analyze("Summarize that.").findings[-1]
    gap = gap._replace(start=text.index("that"), end=text.index("that") + 4, question="?")
    for width in (100, 30):
        *_, words, marks = (line.plain for line in marked(text, [gap], width))
        assert marks == " " * cell_len(words[: words.index("that")]) + "1^^^"


def test_a_long_instruction_is_abridged(cli):
    done = cli("analyze", stdin="Summarize that in 3 bullets.\n" * 3000)
    assert done.returncode in (0, 3)
    assert len(done.stdout.splitlines()) < 150


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "message"),
    [
        (["  "], "", 1, "error: the instruction is empty"),
        ([], "x" * 200_001, 1, "the limit is 200,000"),
        ([], "x" * 900_000, 1, "limit of 200,000"),
        ([], "caf\udce9", 1, "standard input is not UTF-8"),
        (["Go", "--context", "absent\x1b.json"], "", 1, r"absent\x1b.json: No such file"),
        (["Go", "--rules", "best"], "", 2, "'best' is not one of"),
        (["Go", "--answer", "French"], "", 2, "ID=TEXT"),
        (["Go", "--\x1b[2J"], "", 2, "No such option"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_gets_a_clear_error(cli, arguments, stdin, code, message):
    done = cli("analyze", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr
    assert "Traceback" not in done.stderr
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_closed_pipe_is_quiet(flags):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "ambiguity_lab.cli", "analyze", "Explain rain", *flags]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


def test_the_instruction_needs_no_quotes(cli):
    done = cli("analyze", "Explain", "tides", "--json")
    assert json.loads(done.stdout)["input"] == "Explain tides"


@pytest.mark.parametrize(
    ("answer", "warning"),
    [
        ("referant=app.log", "warning: no question has the id 'referant'. Still open: referent\n"),
        ("referent=whatever", ""),
    ],
)
def test_an_answer_to_no_question_is_pointed_out(cli, answer, warning):
    done = cli("analyze", "Delete it.", "--answer", answer)
    assert (done.returncode, done.stderr) == (3, warning)


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.id)
def test_a_preset_is_mentioned_only_if_it_brings_a_conversation(cli, preset):
    assert ("This is a preset" in cli("analyze", preset.text).stdout) == bool(preset.context)


def test_the_manuals_example_prints_what_it_shows(cli):
    manual = (Path(__file__).parents[2] / "docs/command-line.md").read_text(encoding="utf-8")
    text, shown = re.search(r'\$ ambiguity-lab analyze "(.*?)"\n(.*?)```', manual, re.S).groups()
    assert cli("analyze", text).stdout.split() == shown.split()
