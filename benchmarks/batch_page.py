"""The page's log panel on 100,000 rows, in Chromium. Exits 1 if the page stalls.

It counts the frames drawn while the log is judged and then tuned, and times each change from the
click to the new report.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path

from batch import write_log
from playwright.sync_api import Page, sync_playwright

from ambiguity_lab.page.build import build
from ambiguity_lab.page.server import Handler, Server

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from chromium import launch_options

LONGEST_FRAME_MS = 200
WATCH = """() => {
  window.frames_ = [];
  let last = performance.now();
  requestAnimationFrame(function tick(now) {
    frames_.push(now - last);
    last = now;
    requestAnimationFrame(tick);
  });
  new MutationObserver(() => { window.drawn = true; })
    .observe(document.querySelector("#logs-table tbody"), { childList: true });
}"""


def timed(page: Page, name: str, act: Callable[[], object]) -> None:
    page.evaluate("() => { window.drawn = false; }")
    start = time.perf_counter()
    act()
    page.wait_for_function("() => window.drawn", timeout=0)
    print(f"{name:18} {time.perf_counter() - start:6.2f} s", flush=True)


def review(page: Page, log: Path, rows: int) -> bool:
    page.locator("#logs").scroll_into_view_if_needed()
    page.evaluate(WATCH)
    timed(page, f"judge {rows:,} rows", lambda: page.set_input_files("#logs-file", log))
    whole = page.inner_text("#logs-headline").startswith(f"Of {rows:,} rows")
    timed(page, "sort", lambda: page.click(".logs-sort[value=instruction]"))
    timed(page, "search", lambda: page.fill("#logs-filters [name=search]", "translate"))
    timed(page, "mark a row", lambda: page.locator("#logs-table [aria-pressed]").first.click())
    timed(page, "move the policy", lambda: page.fill("#logs-ask_friction", "9"))
    timed(page, "switch a rule off", lambda: page.locator("#logs-rules input").first.click())
    frames: list[float] = page.evaluate("() => frames_")
    print(
        f"{1000 * len(frames) / sum(frames):.0f} frames a second; the longest took "
        f"{max(frames):.0f} ms (target {LONGEST_FRAME_MS})"
    )
    return whole and max(frames) <= LONGEST_FRAME_MS


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=100_000)
    rows = parser.parse_args().rows
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site, log = Path(scratch, "lab"), Path(scratch, "log.jsonl")
        build(site)
        write_log(log, rows)
        page = playwright.chromium.launch(**launch_options(playwright)).new_page()
        with Server(site, 0, Handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            page.goto(server.url)
            page.wait_for_selector("html[data-engine=ready]")
            met = review(page, log, rows)
            server.shutdown()
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
