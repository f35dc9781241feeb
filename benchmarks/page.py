"""The page's three speed targets, in Chromium. Exits 1 if one is missed.

Start-up compares the whole lab with a bare page on which stock Pyodide loads the same engine from
source. Both are timed in turn, on one server, from the start of navigation to the live engine's
first result. Cold is a new browser profile, and warm is the next visit in that profile.
"""

import argparse
import io
import sys
import tempfile
import threading
import zipfile
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from ambiguity_lab.page.build import build
from ambiguity_lab.page.files import Files, under, write_folder
from ambiguity_lab.page.runtime import engine_source
from ambiguity_lab.page.server import Handler, Server
from ambiguity_lab.page.toolchain import pyodide_files
from ambiguity_lab.resolution.presets import PRESETS

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from chromium import launch_options

START_UP_RATIO = 0.45
KEYSTROKE_MS = 50
TYPED = "Translate the second report into French, then send it to the whole team as a table."

STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script>
new Worker("worker.js", { type: "module" }).onmessage = () => { window.ready = performance.now(); };
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const source = fetch("source.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await source, "zip");
pyodide.runPython("import ambiguity_lab; ambiguity_lab.analyze('Summarize that in a table.')");
postMessage("ready");"""

NOTE_FIRST_RESULT = """new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-testid=result-json][data-source=engine]")) return;
  observer.disconnect();
  window.ready = performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-source"] });"""

# From the event to the end of the first frame that holds the result for the text in the field.
TIME_EACH = """(type) => {
  const [field, state, json] = ["instruction", "state", "result-json"].map((id) =>
    document.querySelector(`[data-testid=${id}]`));
  const isShown = () =>
    state.dataset.state && JSON.parse(json.textContent).input === field.value.trim();
  window.times = [];
  addEventListener(type, function look(event) {
    requestAnimationFrame(() => {
      if (!isShown()) return look(event);
      setTimeout(() => times.push(performance.now() - event.timeStamp));
    });
  });
}"""


class Caching(Handler):
    """Like GitHub Pages, keeps connections open and lets a browser keep files for ten minutes."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = {**Handler.extensions_map, ".mjs": "text/javascript"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()


def stock_site() -> Files:
    source = io.BytesIO()
    with zipfile.ZipFile(source, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in engine_source().items():
            archive.writestr(name, content)
    pages = {"index.html": STOCK_PAGE.encode(), "worker.js": STOCK_WORKER.encode()}
    return {**pyodide_files(), **pages, "source.zip": source.getvalue()}


def visit(page: Page, url: str) -> float:
    """Milliseconds to the first result."""
    page.wait_for_timeout(1500)  # Opening a window, or closing a page, keeps the browser busy.
    page.goto(url)
    ready = page.wait_for_function("() => window.ready", polling=100, timeout=120_000)
    milliseconds = float(ready.json_value())
    page.wait_for_timeout(1500)  # Lets the caches fill.
    page.goto("about:blank")
    return milliseconds


def start_up(browser: Browser, root: str, rounds: int) -> bool:
    times: dict[tuple[str, str], list[float]] = {}
    for _ in range(rounds):
        for side in ("lab", "stock"):
            with browser.new_context() as profile:
                profile.add_init_script(NOTE_FIRST_RESULT)
                page = profile.new_page()
                for cache in ("cold", "warm"):
                    times.setdefault((side, cache), []).append(visit(page, f"{root}{side}/"))
    met = True
    for cache in ("cold", "warm"):
        lab, stock = median(times["lab", cache]), median(times["stock", cache])
        figures = f"lab {lab:.0f} ms, stock {stock:.0f} ms, ratio {lab / stock:.2f}"
        met &= report(
            f"start-up, {cache}", figures, f"{START_UP_RATIO}", lab / stock <= START_UP_RATIO
        )
    return met


def presets(browser: Browser, url: str) -> bool:
    with browser.new_context() as profile:
        profile.add_init_script("Worker.prototype.postMessage = () => {}")  # It never starts.
        page = profile.new_page()
        page.goto(url)
        page.evaluate(TIME_EACH, "click")
        states = []
        for number in range(1, len(PRESETS) + 1):
            page.get_by_test_id(f"preset-{number}").click()
            page.wait_for_function("(count) => times.length === count", arg=number)
            states.append(page.get_by_test_id("state").get_attribute("data-state"))
        met = states == [preset.result["resolution_state"] for preset in PRESETS]
        met &= page.get_attribute("html", "data-engine") == "loading"
        figures = f"median {median(page.evaluate('() => times')):.0f} ms, with the runtime withheld"
    return report("preset", figures, "no wait", met)


def keystrokes(browser: Browser, url: str) -> bool:
    with browser.new_context() as profile:
        page = profile.new_page()
        page.goto(url)
        page.wait_for_selector("html[data-engine=ready]")
        page.wait_for_timeout(1500)
        page.get_by_test_id("instruction").fill("")
        page.evaluate(TIME_EACH, "keydown")
        for count, key in enumerate(TYPED, 1):
            page.keyboard.type(key)
            page.wait_for_timeout(100)
            page.wait_for_function("(count) => times.length === count", arg=count)
        times = page.evaluate("() => times")
    slow = quantiles(times, n=20)[-1]
    figures = f"median {median(times):.0f} ms, 95th percentile {slow:.0f} ms, with no debounce"
    return report("keystroke", figures, f"{KEYSTROKE_MS} ms", slow <= KEYSTROKE_MS)


def report(name: str, figures: str, target: str, met: bool) -> bool:
    print(f"{name:15} {figures} (target {target}: {'met' if met else 'MISSED'})", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rounds", type=int, default=7, help="start-ups of each kind, for a median"
    )
    rounds = parser.parse_args().rounds
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder, "lab"))
        write_folder(Path(folder), under("stock", stock_site()))
        browser = playwright.chromium.launch(**launch_options(playwright))
        print(f"Chromium {browser.version}")
        with Server(Path(folder), 0, Caching) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            lab = f"{server.url}lab/"
            met = [
                presets(browser, lab),
                keystrokes(browser, lab),
                start_up(browser, server.url, rounds),
            ]
            server.shutdown()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
