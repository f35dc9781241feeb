"""Find a Chromium for the browser tests. Run as a script, install one if there is none."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Playwright, sync_playwright

NAMES = (
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
ADVICE = "No Chromium was found. Install one, or set CHROMIUM to its path."


def find(playwright: Playwright) -> str | None:
    """The path in $CHROMIUM, else a Chromium of the system, else Playwright's own, else None."""
    if chosen := os.environ.get("CHROMIUM"):
        return chosen
    paths = map(shutil.which, (*NAMES, playwright.chromium.executable_path))
    return next((path for path in paths if path and _runs(path)), None)


def launch_options(playwright: Playwright) -> dict[str, Any]:
    path = find(playwright)
    if path is None:
        raise RuntimeError(f"{ADVICE} `make test` tries to install it.")
    return {"executable_path": path, "args": ["--disable-gpu", "--disable-quic"]}


def _runs(path: str) -> bool:
    # Ubuntu's chromium-browser may be a stub that only advises installing a snap.
    return subprocess.run([path, "--version"], capture_output=True).returncode == 0


def _installers() -> Iterator[list[str]]:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and Path("/etc/debian_version").exists():
        yield [
            "sh",
            "-c",
            "apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium",
        ]
    yield [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]


def main() -> None:
    with sync_playwright() as playwright:
        installers = _installers()
        while not find(playwright):
            command = next(installers, None) or sys.exit(ADVICE)
            print("Installing Chromium:", *command, flush=True)
            subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    main()
