"""What a visitor does on the lab page, and what they see."""

import base64
import json
import zlib
from pathlib import Path

from playwright.sync_api import expect

from ambiguity_lab.resolution.presets import PRESETS

FIXTURES = Path(__file__).parent / "fixtures"
OPENING = PRESETS[2]
PREFERENCES_KEY = "ambiguity-lab.preferences"
TWO_FILES = [
    {"role": "user", "content": "Which logs are the largest?"},
    {"role": "assistant", "content": "I found two: app.log and sync.log."},
]
WASM = "**/*.wasm"
BLANK = {
    "text": "",
    "context": [],
    "attachments": [],
    "answers": {},
    "preferences": {},
    "rules": "standard",
    "policy": {},
}

expect.set_options(timeout=15_000)


def fixture(name):
    return json.loads((FIXTURES / name).read_text(encoding="utf-8"))


def instruction(page):
    return page.get_by_test_id("instruction")


def button(page, name):
    return page.locator("#lab").get_by_role("button", name=name)


def radio(page, name):
    return page.locator("#lab").get_by_role("radio", name=name)


def result(page, source="engine"):
    """The JSON on the page, once it is that of the current inputs."""
    shown = page.get_by_test_id("result-json")
    expect(shown).to_have_attribute("data-source", source)
    return json.loads(shown.text_content())


def settle(page):
    """Wait for the parts that are drawn after the verdict."""
    expect(page.locator("main [aria-busy=true]")).to_have_count(0)


def write(page, text):
    instruction(page).fill(text)
    return result(page)


def answer(page, text):
    page.get_by_label("Your answer").fill(text)
    page.keyboard.press("Enter")
    return result(page)


def paste_transcript(page, text):
    button(page, "Paste a transcript").click()
    page.locator("#transcript").fill(text)
    button(page, "Use transcript").click()
    page.wait_for_selector(
        "dialog:not([open]), dialog :is(#transcript-split:not([hidden]), [role=alert]:not(:empty))",
        state="attached",
    )


def turns(page):
    return page.locator(".turn").evaluate_all(
        "rows => rows.map((row) => ({role: row.children[0].value, content: row.children[1].value}))"
    )


def stored(page):
    return page.evaluate("key => localStorage.getItem(key)", PREFERENCES_KEY)


def store(page, text):
    """Save preferences as another tab of the lab would."""
    page.evaluate(
        """([key, text]) => {
            text === null ? localStorage.removeItem(key) : localStorage.setItem(key, text);
            dispatchEvent(new StorageEvent("storage", {key}));
        }""",
        [PREFERENCES_KEY, text],
    )


def pack(data):
    """A version 1 fragment, made without the page's code."""
    return "v1." + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def link(**inputs):
    return pack(json.dumps(BLANK | inputs).encode())


def follow(page, fragment):
    page.evaluate("fragment => { location.hash = fragment }", fragment)


def share(page):
    page.click("#share")
    page.wait_for_url("**#v*")
    return page.url


def contents(url):
    return json.loads(zlib.decompress(base64.urlsafe_b64decode(url.rpartition(".")[2] + "==")))


def show(page, **inputs):
    """Put these inputs in the lab, by way of a link."""
    instruction(page).fill("")
    follow(page, link(**inputs))
    return result(page)


def start_again(page):
    """Bring a page that tests share back to how it opens."""
    page.evaluate("""() => {
        document.querySelector("dialog").close();
        for (const id of ["clear-saved", "link-dismiss"]) document.getElementById(id).click();
        scrollTo(0, 0);
    }""")
    result(page)
    return page


def hold_runtime(page):
    """Keep the runtime from arriving, until the function that is returned is called."""
    held = []
    page.context.route(WASM, lambda route: held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(20)
        held.pop().continue_()

    return release
