"""The package, installed away from the checkout as a user would install it."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from ambiguity_lab.page.files import read_folder
from browsing import wait_until_ready

ROOT = Path(__file__).parents[2]
PARTS = ("engine", "data", "site", "templates", "pyproject.toml", "README.md", "LICENSE")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def as_wheel(source):
    # By way of an sdist, so that the sdist is shown to be whole too.
    run(Path(sys.executable).with_name("pyproject-build"), "--no-isolation", source)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", *identity, "-c", "commit.gpgsign=false", "commit", "-m", "Copy", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module", params=[as_wheel, as_git_url])
def command(request, tmp_path_factory):
    """`ambiguity-lab` in a new environment. Its libraries are borrowed, to need no network."""
    source, home = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("environment")
    for name in (*PARTS, ".gitignore"):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    venv.create(home, symlinks=os.name != "nt")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": home}))
    flags = ("--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed")
    run(scripts / "python", "-m", "pip", "install", *flags, request.param(source))
    shutil.rmtree(source)
    assert (packages / "ambiguity_lab" / "templates").is_dir()
    return scripts / "ambiguity-lab"


def test_build_makes_the_same_site_as_the_checkout(command, site, tmp_path):
    run(command, "build", "--out", "out", cwd=tmp_path)
    assert list(read_folder(tmp_path / "out")) == list(read_folder(site))


def test_serve_runs_the_lab_and_leaves_nothing_behind(command, page, tmp_path):
    with subprocess.Popen(
        [command, "serve", "--no-open", "--port", "0"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            page.goto(
                next(url[0] for line in server.stdout if (url := re.search(r"http\S+", line)))
            )
            wait_until_ready(page)
        finally:
            server.terminate()
    assert server.returncode == 0
    assert list(tmp_path.glob("ambiguity-lab-*")) == []
