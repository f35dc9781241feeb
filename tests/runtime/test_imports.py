import subprocess
import sys

import pytest

from ambiguity_lab.page.runtime import engine_source

SCRIPT = """
import sys
before = set(sys.modules)
{statement}
print(*{{name.partition(".")[0] for name in sys.modules.keys() - before}})
"""


def loaded_by(statement):
    command = [sys.executable, "-c", SCRIPT.format(statement=statement)]
    return set(subprocess.check_output(command, text=True).split())


@pytest.mark.parametrize(
    "statement",
    [
        "import ambiguity_lab",
        "from ambiguity_lab import Gate; Gate(scorer='heuristic').check('Delete those')",
        "from ambiguity_lab.bridge import analysis, gate, logs",
    ],
)
def test_the_core_loads_no_library_and_no_edge(statement):
    loaded = loaded_by(statement)
    assert loaded - sys.stdlib_module_names == {"ambiguity_lab"}
    assert not loaded & {"sqlite3", "socket", "subprocess", "multiprocessing"}


def test_the_first_verdict_loads_no_later_stage():
    script = """
import sys
from ambiguity_lab.bridge import dispatch
print(dispatch("analysis.analyze", '{"text": "Summarize that in a table."}')[:9], *sys.modules)
"""
    reply, *loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    later = tuple(f"ambiguity_lab.{name}" for name in ("gate", "logs", "reading.calls"))
    assert reply == '{"result"'
    rule_ids = {"ambiguity_lab.reading.calls", "ambiguity_lab.reading.calls.settings"}
    assert {name for name in loaded if name.startswith(later)} <= rule_ids


def test_the_bundle_leaves_out_what_no_page_runs():
    unused = ("/cli/", "/page/", "/integrations/", "sqlite", "redis", "llm.py")
    assert [name for name in engine_source() if any(part in name for part in unused)] == []


def test_the_command_loads_heavy_libraries_only_when_it_needs_them():
    assert not loaded_by("import ambiguity_lab.cli.app") & {"jinja2", "rich", "openai", "sqlite3"}


def test_telling_a_language_imports_nothing_more():
    start = "from ambiguity_lab import analyze; analyze('Summarize that')"
    assert loaded_by(f"{start}; analyze('Traduce la carta, por favor')") == loaded_by(start)
