"""How the engine starts in a browser, on good hosts and on bad ones."""

import io

import pytest

from browsing import UnderSubPath, hosted, wait_until_ready, with_sdk

START = "sdk => sdk.engine.start().then(() => null, ({code, message}) => ({code, message}))"
VERDICT = "async sdk => (await sdk.analyze('Explain rain in a table.')).resolution_state"


def spoiling(faults):
    """A host that passes each file named in `faults` through a function. None makes it missing."""

    class Handler(UnderSubPath):
        def send_head(self):
            name = self.path.rpartition("/")[2]
            if name not in faults:
                return super().send_head()
            if faults[name] is None:
                return self.send_error(404)
            with open(self.translate_path(self.path), "rb") as file:  # noqa: PTH123
                content = faults[name](file.read())
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(name))
            self.send_header("Cache-Control", "max-age=3600")
            self.end_headers()
            return io.BytesIO(content)

    return Handler


def cut(content):
    return content[:1000]


def blank(content):
    return bytes(len(content))


@pytest.mark.parametrize(
    ("name", "fault", "code", "words"),
    [
        (
            "pyodide.asm.wasm",
            None,
            "download",
            "pyodide.asm.wasm could not be downloaded (HTTP status 404)",
        ),
        ("pyodide.asm.wasm", cut, "damaged", "pyodide.asm.wasm has 1,000 bytes"),
        ("pyodide.asm.wasm", blank, "damaged", "pyodide.asm.wasm could not run"),
        ("pyodide.asm.js", None, "download", "pyodide.asm.js could not be loaded"),
        ("python_stdlib.zip", None, "download", "python_stdlib.zip could not be downloaded"),
        ("engine.bin", cut, "damaged", "engine.bin has 1,000 bytes"),
        ("engine.bin", blank, "damaged", "could not be read"),
        ("worker.js", None, "download", "scripts could not be downloaded"),
    ],
)
def test_a_failure_names_its_cause(page, site, name, fault, code, words):
    with hosted(site, spoiling({name: fault})) as url:
        page.goto(url)
        page.wait_for_selector("html[data-engine=failed]")
        error = with_sdk(
            page, "({engine: {error}}) => ({code: error.code, message: error.message})"
        )
    assert error["code"] == code
    assert words in error["message"]


def test_a_retry_gets_past_a_damaged_copy_in_the_browsers_cache(page, site):
    faults = {"pyodide.asm.wasm": cut}
    with hosted(site, spoiling(faults)) as url:
        page.goto(url)
        page.wait_for_selector("html[data-engine=failed]")
        assert with_sdk(page, "sdk => sdk.analyze('Go').catch(error => error.code)") == "damaged"
        faults.clear()
        assert with_sdk(page, START) is None
        assert with_sdk(page, VERDICT) == "READY"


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
