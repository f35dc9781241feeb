"""How the engine starts in a browser, on good hosts and on bad ones."""

from ambiguity_lab.page.toolchain import CHARSET_NORMALIZER
from browsing import UnderSubPath, cut, hosted, spoiling, wait_until_ready, with_sdk

START = "() => engine.start().then(() => null, ({code, message}) => ({code, message}))"


def blank(content):
    return bytes(len(content))


def halve(content):
    return content[: len(content) // 2]


FAULTS = [
    ("pyodide.asm.wasm", None, "download", "could not be downloaded (HTTP status 404)"),
    ("pyodide.asm.wasm", cut, "damaged", "has 1,000 bytes"),
    ("pyodide.asm.wasm", blank, "damaged", "could not run"),
    ("pyodide.asm.js", None, "download", "could not be downloaded"),
    ("pyodide.asm.js", cut, "damaged", "has 1,000 bytes"),
    ("pyodide.js", cut, "damaged", "has 1,000 bytes"),
    ("python_stdlib.zip", None, "download", "could not be downloaded"),
    ("python_stdlib.zip", cut, "damaged", "has 1,000 bytes"),
    ("engine.bin", cut, "damaged", "has 1,000 bytes"),
    (CHARSET_NORMALIZER.file, cut, "damaged", "has 1,000 bytes"),
    ("engine.bin", blank, "damaged", None),
    ("worker.js", None, "download", None),
    ("worker.js", halve, "download", None),
    ("python.js", halve, "download", None),
    ("manifest.js", halve, "download", None),
]


def test_each_damaged_file_is_named_and_no_cached_copy_outlasts_its_repair(page, site):
    """Each attempt meets the copies that the attempts before it left in the browser's cache."""
    faults = {}
    with hosted(site, spoiling(faults)) as url:
        page.goto(f"{url}sdk/package.json")
        page.evaluate("""async () => {
            const { Engine } = await import("./index.js");
            window.engine = new Engine({ libraries: true });
        }""")
        for name, fault, code, words in FAULTS:
            faults.clear()
            faults[name] = fault
            error = page.evaluate(START)
            assert error["code"] == code, (name, error)
            assert not words or error["message"].startswith(f"{name} {words}")
        faults.clear()
        assert page.evaluate(START) is None


def test_a_reload_gets_past_damaged_copies_in_the_browsers_cache(page, site):
    faults = {"pyodide.js": cut, "pyodide.asm.js": cut, "pyodide.asm.wasm": cut}
    with hosted(site, spoiling(faults)) as url:
        page.goto(url)
        page.wait_for_selector("html[data-engine=failed]")
        assert with_sdk(page, "sdk => sdk.analyze('Go').catch(error => error.code)") == "damaged"
        faults.clear()
        page.reload()
        wait_until_ready(page)


def test_only_an_engine_for_logs_loads_their_library(page, site_url):
    requested = []
    page.context.on("request", lambda request: requested.append(request.url))
    page.goto(site_url)
    wait_until_ready(page)
    assert not [url for url in requested if url.endswith(".whl")]
    with_sdk(page, "sdk => new sdk.Engine({libraries: true}).start()")
    assert [url for url in requested if url.endswith(CHARSET_NORMALIZER.file)]


def test_a_download_that_stalls_times_out(page, site_url):
    page.clock.install()
    page.context.route("**/*.wasm", lambda route: None)
    page.goto(site_url)
    while page.get_attribute("html", "data-engine") == "loading":
        page.clock.fast_forward(60_000)
    assert with_sdk(page, "sdk => sdk.engine.error.code") == "timeout"


def test_a_host_that_knows_no_newer_file_types_will_do(page, site):
    class Plain(UnderSubPath):
        def guess_type(self, path):
            known = path.endswith((".html", ".css", ".js"))
            return super().guess_type(path) if known else "application/octet-stream"

    with hosted(site, Plain) as url:
        page.goto(f"{url}index.html?from=elsewhere")
        wait_until_ready(page)


def test_the_pages_policy_binds_the_worker(browser, site, site_url):
    requests = []

    class Other(UnderSubPath):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    leak = """url => new Promise(done => {
        const request = new XMLHttpRequest();
        request.onloadend = () => done();
        request.open("GET", url);
        request.send();
    })"""
    with hosted(site, Other) as other_origin, browser.new_context() as context:
        page = context.new_page()
        page.goto(site_url)
        wait_until_ready(page)
        for scope in (page, page.workers[0]):
            scope.evaluate(leak, other_origin)
        assert requests == []

        unbound = context.new_page()
        unbound.goto(f"{site_url}sdk/package.json")
        unbound.evaluate(leak, other_origin)
        assert len(requests) == 1


def test_the_npm_package_runs_in_a_browser_too(page, site_url):
    page.goto(f"{site_url}sdk/package.json")
    outcome = page.evaluate("""async () => {
        const { Engine, Gate } = await import("./index.js");
        const engine = new Engine({ baseUrl: "../sdk" });
        const { action } = await new Gate({ engine }).check("Delete those.");
        const waiting = engine.analyze("Explain rain.");
        engine.close();
        return [action, await waiting.catch((error) => error.code), engine.status];
    }""")
    assert outcome == ["ask", "closed", "idle"]
