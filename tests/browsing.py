"""Serve a built site and drive Chromium at it."""

import io
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from ambiguity_lab.page.server import Handler, Server

SUB_PATH = "/some/lab/"
DESKTOP = {"width": 1280, "height": 800}


class UnderSubPath(Handler):
    def translate_path(self, path):
        inside = path.startswith(SUB_PATH)
        return super().translate_path(path[len(SUB_PATH) - 1 :] if inside else "/outside")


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


@contextmanager
def hosted(folder, handler=UnderSubPath):
    """The URL of `folder`, served under a sub-path."""
    with Server(folder, 0, handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.url + SUB_PATH[1:]
        finally:
            server.shutdown()


@contextmanager
def watched_page(browser, **options):
    """A page that must throw nothing, and ask nothing of any machine but this one."""
    defaults = {"viewport": DESKTOP, "service_workers": "block"}
    errors, requested = [], []
    with browser.new_context(**defaults | options) as context:
        context.on("weberror", lambda event: errors.append(event.error))
        context.on("request", lambda request: requested.append(urlsplit(request.url)))
        yield context.new_page()
    assert errors == []
    assert {url.hostname for url in requested} <= {"127.0.0.1", None}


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
