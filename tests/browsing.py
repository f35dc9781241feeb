"""Serve a built site and drive Chromium at it."""

import threading
from contextlib import contextmanager

from ambiguity_lab.page.server import Handler, Server

SUB_PATH = "/some/lab/"


class UnderSubPath(Handler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path[len(SUB_PATH) - 1 :] if inside else "/outside")


@contextmanager
def hosted(folder, handler=UnderSubPath):
    """The URL of `folder`, served under a sub-path."""
    with Server(folder, 0, handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.url + SUB_PATH[1:]
        finally:
            server.shutdown()


def wait_until_ready(page):
    page.wait_for_selector("html:is([data-engine=ready], [data-engine=failed])", timeout=90_000)
    assert page.get_attribute("html", "data-engine") == "ready"


def with_sdk(page, function, argument=None):
    """The result of the JavaScript `function(sdk, argument)`, `sdk` being the page's own module."""
    script = f"""async (argument) => {{
        const assets = document.querySelector("script[type=module]").src.match(/.*assets\\/\\w+/);
        return ({function})(await import(`${{assets}}/sdk/index.js`), argument);
    }}"""
    return page.evaluate(script, argument)
