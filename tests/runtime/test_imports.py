import subprocess
import sys

import pytest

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


def test_the_command_loads_heavy_libraries_only_when_it_needs_them():
    assert not loaded_by("import ambiguity_lab.cli.app") & {"jinja2", "rich", "openai", "sqlite3"}


def test_telling_a_language_imports_nothing_more():
    start = "from ambiguity_lab import analyze; analyze('Summarize that')"
    assert loaded_by(f"{start}; analyze('Traduce la carta, por favor')") == loaded_by(start)
