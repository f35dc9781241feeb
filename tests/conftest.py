"""Fixtures for the whole suite: the built site, a browser, and the command."""

import doctest
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import chromium
from browsing import hosted, wait_until_ready, watched_page

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def runtime():
    """The compiled engine and its Pyodide: the slow part of a build."""
    from ambiguity_lab.page.runtime import make_runtime

    return make_runtime()


@pytest.fixture(scope="session")
def site(runtime, tmp_path_factory):
    from ambiguity_lab.page.build import assemble
    from ambiguity_lab.page.files import read_folder, replace_build
    from ambiguity_lab.page.tarball import TARBALL, pack

    folder = tmp_path_factory.mktemp("site")
    files = assemble(runtime, read_folder(ROOT / "site"))
    replace_build(folder, {TARBALL: pack(files), **files})
    return folder


@pytest.fixture(scope="session")
def site_url(site):
    with hosted(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**chromium.launch_options(playwright))


@pytest.fixture
def new_page(browser):
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(watched_page(browser, **options))


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def lab(page, site_url):
    """The lab, with its engine ready."""
    page.goto(site_url)
    wait_until_ready(page)
    return page


@pytest.fixture(scope="module")
def shared_lab(browser, site_url):
    """Like `lab`, but loaded once for all the tests of a module."""
    with watched_page(browser) as page:
        page.goto(site_url)
        wait_until_ready(page)
        yield page


@pytest.fixture(scope="session")
def axe():
    """A function that lists the accessibility violations of a page, or of a part of it."""
    source = (ROOT / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")

    def violations(page, part="html"):
        if not page.evaluate("() => 'axe' in window"):
            page.evaluate(f"() => {{ {source} }}")
        run = "part => axe.run(part, {resultTypes: ['violations']})"
        return [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in page.evaluate(run, part)["violations"]
            for node in violation["nodes"]
        ]

    return violations


@pytest.fixture
def cli(tmp_path):
    """A function that runs `ambiguity-lab`, with preferences of its own under `tmp_path`."""

    def run(*arguments, stdin="", env=None):
        settings = {"AMBIGUITY_LAB_PREFERENCES": str(tmp_path / "preferences.json")}
        return subprocess.run(
            [sys.executable, "-m", "ambiguity_lab.cli", *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            env=os.environ | {"COLUMNS": "100"} | settings | (env or {}),
            timeout=120,
        )

    return run


@pytest.fixture
def run_examples(capsys):
    """Run a page's Python examples in order, each against the output shown; count them."""

    def run(page):
        text = page.read_text(encoding="utf-8")
        examples = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", text, re.DOTALL)
        assert len(examples) == text.count("```python")
        names = {}
        for code, shown in examples:
            exec(code, names)
            printed = capsys.readouterr().out
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed
        return len(examples)

    return run
