from pathlib import Path

import pytest
from playwright.sync_api import expect

from ambiguity_lab.page.build import assemble
from ambiguity_lab.page.files import read_folder, replace_build
from browsing import UnderSubPath, hosted, wait_until_ready, with_sdk

SOURCE = read_folder(Path(__file__).parents[2] / "site")
KEPT_URLS = """async () => {
    const names = (await caches.keys()).filter((name) => name.startsWith("ambiguity-lab"));
    const kept = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map((request) => request.url);
}"""
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => worker.addEventListener("statechange", changed));
    }
    return worker.state;
}"""


class Host:
    """A static host that lets browsers cache everything, and can be taken off the network."""

    def __init__(self, folder, runtime):
        self.folder, self.runtime, self.online = folder, runtime, True

    def deploy(self, name):
        marked = SOURCE["sdk/index.js"] + f"export const deployment = {name!r};".encode()
        files = assemble(self.runtime, SOURCE | {"sdk/index.js": marked})
        replace_build(self.folder, files)
        return files

    def handler(host):
        class Handler(UnderSubPath):
            def do_GET(self):
                del self.headers["If-Modified-Since"]  # Two deployments may share a second.
                if host.online:
                    super().do_GET()

            def end_headers(self):
                self.send_header("Cache-Control", "max-age=600")
                super().end_headers()

        return Handler


@pytest.fixture
def host(runtime, tmp_path):
    return Host(tmp_path, runtime)


@pytest.fixture
def visited(host, new_page):
    """A page after one visit to the deployment "first"."""
    host.deploy("first")
    page = new_page(service_workers="allow")
    with hosted(host.folder, host.handler()) as url:
        page.goto(url)
        page.wait_for_function("() => navigator.serviceWorker.controller", timeout=90_000)
        yield page


def revisit(page):
    """The name of the deployment that a new visit runs."""
    url = page.url
    page.goto("about:blank")
    page.goto(url)
    wait_until_ready(page)
    return with_sdk(page, "sdk => sdk.deployment")


def go_offline(host, page):
    host.online = False
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def test_after_one_visit_everything_works_offline(host, visited):
    go_offline(host, visited)
    assert revisit(visited) == "first"
    assert with_sdk(visited, "async sdk => (await new sdk.Gate().check('Do it')).action") == "ask"
    assert with_sdk(visited, "sdk => new sdk.Engine({libraries: true}).start().then(() => 'ready')")


def test_a_new_deployment_replaces_the_kept_one_whole(host, visited):
    visited.evaluate("() => caches.open('another site').then(() => {})")
    offer = visited.locator("#update-notice")
    visited.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    visited.get_by_test_id("instruction").fill("Explain tides.")
    expect(offer).to_be_hidden()
    files = host.deploy("second")
    visited.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    with visited.expect_navigation():
        offer.get_by_role("button", name="Reload").click()
    assert with_sdk(visited, "sdk => sdk.deployment") == "second"
    expect(visited.get_by_test_id("instruction")).to_have_value("Explain tides.")
    expect(offer).to_be_hidden()
    assert visited.evaluate(UPDATE) == "activated"

    home = visited.url.partition("#")[0]
    kept = {url.removeprefix(home) or "index.html" for url in visited.evaluate(KEPT_URLS)}
    assert kept <= files.keys()
    assert visited.evaluate("() => caches.has('another site')")
    go_offline(host, visited)
    assert revisit(visited) == "second"


def test_a_deployment_with_a_damaged_file_never_replaces_a_whole_one(host, visited):
    files = host.deploy("second")
    (host.folder / next(name for name in files if name.endswith(".css"))).write_text("cut sh")
    assert visited.evaluate(UPDATE) == "redundant"
    go_offline(host, visited)
    assert revisit(visited) == "first"
