"""Assemble the static site.

    index.html          the page
    service-worker.js   keeps one whole deployment for offline use
    assets/<hash>/      everything under site/, its style sheets joined
    sdk/                the npm package; the page shares its runtime/ folder
    ambiguity-lab.tgz   the same package, packed for `npm install`

All that the page loads has a hash in its path, so no cache can mix two deployments.
"""

import base64
import hashlib
import json
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..resources import folder
from ..version import VERSION
from .content import context
from .files import Files, earlier_build, fingerprint, read_folder, replace_build, under
from .runtime import Runtime, make_runtime
from .tarball import TARBALL, pack

CSP = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "worker-src 'self' blob:",
        "connect-src 'self'",
        "style-src 'self'",
        "style-src-attr 'unsafe-inline'",
        "img-src 'self' data:",
        "base-uri 'none'",
        "form-action 'none'",
    ]
)
#: Joined in this order, because the first paint and the engine's start wait for every request.
_SHEETS = "tokens base controls components header editor verdict call explain reference gate logs"
_SERVICE_WORKER = "service-worker.js"
#: Parts of the npm package that a browser has no use for.
_PACKAGE_ONLY = (".d.ts", ".md", "package.json", "sdk/node.js", "sdk/client.js")


def build(out: Path) -> None:
    """Build the site into `out`: a new or empty folder, or one that holds an earlier build."""
    earlier_build(out)  # Refuse before the slow part.
    files = assemble(make_runtime(), read_folder(folder("site")))
    replace_build(out, {TARBALL: pack(files), **files})


def assemble(runtime: Runtime, site: Files) -> Files:
    """Every file of the site, with those that refer to the others last."""
    assets = {
        name: content
        for name, content in site.items()
        if name != _SERVICE_WORKER and not name.endswith(_PACKAGE_ONLY)
    }
    assets["lab.css"] = b"\n".join(assets.pop(f"css/{name}.css") for name in _SHEETS.split())
    assets["sdk/manifest.js"] = runtime.manifest("../../../sdk/runtime")
    prefix = f"assets/{fingerprint(assets)}"
    loaded = {**under("sdk/runtime", runtime.files), **under(prefix, assets)}
    page = _render(prefix)
    return {
        **loaded,
        **under("sdk", _package(runtime, site)),
        ".nojekyll": b"",
        "index.html": page,
        _SERVICE_WORKER: _service_worker(site[_SERVICE_WORKER], page, prefix, loaded),
    }


def _render(assets: str) -> bytes:
    jinja = Environment(
        loader=FileSystemLoader(folder("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.policies["json.dumps_kwargs"] = {"sort_keys": False}
    values = {**context(), "csp": CSP, "assets": assets, "version": VERSION}
    return jinja.get_template("index.html.j2").render(values).encode()


def _package(runtime: Runtime, site: Files) -> Files:
    files = {name[4:]: content for name, content in site.items() if name.startswith("sdk/")}
    metadata = {**json.loads(files["package.json"]), "version": VERSION}
    return {
        **files,
        "package.json": f"{json.dumps(metadata, indent=2)}\n".encode(),
        "manifest.js": runtime.manifest("./runtime"),
    }


def _service_worker(script: bytes, page: bytes, assets: str, loaded: Files) -> bytes:
    release = {
        "id": fingerprint({**loaded, "index.html": page, _SERVICE_WORKER: script}),
        "assets": assets,
        "files": {
            name: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
            for name, content in loaded.items()
        },
    }
    return f"const RELEASE = {json.dumps(release, indent=2)};\n\n".encode() + script
