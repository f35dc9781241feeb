"""The docs agree with the data files, their examples run, and their links lead somewhere."""

import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
GENERATE = runpy.run_path(str(ROOT / "docs/generate.py"))


def name(path):
    return path.name


@pytest.mark.parametrize("page", GENERATE["PAGES"], ids=name)
def test_the_tables_are_those_of_the_data_files(page):
    text = page.read_text(encoding="utf-8")
    assert text == GENERATE["filled"](text), "run: python docs/generate.py"


@pytest.mark.parametrize("page", ["README.md", "docs/method.md", "docs/calls.md"])
def test_each_example_prints_what_is_shown(page, run_examples):
    assert run_examples(ROOT / page) > 0


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_rule_that_newcomers_are_shown_works_with_no_code(tmp_path):
    entry = re.search(r"```toml\n(.*?)```", PAGES[1].read_text("utf-8"), re.DOTALL)[1]
    for folder in ("engine", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "data/rules/english-request.toml").open("a", encoding="utf-8") as rules:
        rules.write(f"\n{entry}")
    [rule] = tomllib.loads(entry).values()
    script = "import sys, ambiguity_lab as lab\n"
    script += "for text in sys.argv[1:]: print(lab.analyze(text).recommended_clarification)"
    command = [sys.executable, "-c", script, *rule["asks"], *rule["quiet"]]
    printed = subprocess.check_output(command, cwd=tmp_path / "engine", text=True)
    assert printed.splitlines() == [*rule["asks"].values(), "None"]
