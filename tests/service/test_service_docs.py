"""The service's manual agrees with the code, and its examples print what they show."""

import doctest
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from typer.main import get_command

from ambiguity_lab import Gate
from ambiguity_lab.cli.app import app
from ambiguity_lab.integrations.service.keys import Keys
from ambiguity_lab.integrations.service.refusal import CODES
from ambiguity_lab.integrations.service.routes import ROUTES
from serving import serving

PAGE = Path(__file__).parents[2] / "docs/service.md"
TEXT = PAGE.read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_the_curl_examples():
    examples = re.findall(r"^\$ curl -s localhost:8000(\S+) -d '(.*)'\n(.*)", TEXT, re.MULTILINE)
    assert len(examples) == TEXT.count("$ curl")
    with serving(Gate(scorer="heuristic")) as url:
        for path, body, shown in examples:
            command = ["curl", "-s", "--noproxy", "*", url + path, "-d", body]
            printed = subprocess.check_output(command, encoding="utf-8")
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_the_keys_file_and_the_client(policy, tmp_path, monkeypatch, run_examples):
    (tmp_path / "keys.toml").write_text(re.search(r"```toml\n(.*?)```", TEXT, re.DOTALL)[1])
    with serving(Gate(policy=policy, scorer="heuristic"), Keys.load(tmp_path / "keys.toml")) as url:
        monkeypatch.setenv("GATE_URL", url)
        monkeypatch.setenv("GATE_KEY", "replace-me-with-a-random-key")
        assert run_examples(PAGE) > 0


def test_it_names_every_option_route_field_and_error():
    options = [option.opts[0] for option in get_command(app).commands["api"].params]
    assert [name for name in (*options, *CODES) if f"`{name}" not in TEXT] == []
    for route in ROUTES:
        (fields,) = re.findall(rf"\| `{route.method} {route.path}` \| (.*?) \|", TEXT)
        assert tuple(re.findall(r"`(\w+)`", fields)) == route.fields
