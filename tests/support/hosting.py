"""A built app on a plain static host, and ways into its engine, for its tests and benchmarks."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from browsing import PATIENCE_SECONDS

IS_READY = "document.getElementById('readiness').textContent.startsWith('Ready')"

_PREFIX = "/some one/games/"
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
# Gives the page `self.engine`, the very module that its own scripts use, and `self.askEngine`.
_REACH_ENGINE = """async () => {
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    self.engine = await import(loaded.find((name) => name.endsWith("/engine.js")));
    self.askEngine = (route, query, body, options = {}) => {
        const defaults = { signal: new AbortController().signal, onProgress() {} };
        return engine.ask(route, query, body, { ...defaults, ...options });
    };
}"""
_RUN_PYTHON = """async (code) => {
    const near = (name) => import(new URL(name, location));
    const { download } = await near("downloads.js");
    const { startPython, unpack, writeFile } = await near("python.js");
    if (!self.spare) {
        const parts = {};
        for (const name of Object.keys((await near("parts.js")).PARTS)) {
            parts[name] = await download(name);
        }
        self.spare = await startPython(parts);
        const [library] = spare.pyimport("limitx").__path__;
        for (const name of Object.keys(parts).filter((name) => name.endsWith(".lxn"))) {
            writeFile(spare.FS, `${library}/networks/${name}`, await unpack(parts[name]));
        }
    }
    return spare.runPython(code);
}"""


def built_app():
    if not os.environ.get("LIMITX_APP"):
        pytest.skip("scripts/check-app runs this; or set LIMITX_APP to a folder from scripts/app")
    return Path(os.environ["LIMITX_APP"])


class Host(ThreadingHTTPServer):
    """Serves `folder` under a path, and lets browsers cache it, as GitHub Pages does."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}{_PREFIX.replace(' ', '%20')}"
        self.max_age = 600
        self.online = True
        self.asked = []  # the paths below the prefix, in order
        self.sent_bytes = 0
        self.alter = lambda path, contents: contents  # may wait, or return None for a 404

    def handle_error(self, *_):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        if not host.online:
            return
        path = self.path.partition("?")[0].replace("%20", " ").removeprefix(_PREFIX) or "index.html"
        host.asked.append(path)
        file = host.folder / path.lstrip("/")
        found = not path.startswith("/") and file.is_file()
        contents = host.alter(path, file.read_bytes()) if found else None
        if contents is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", _MEDIA_TYPES.get(file.suffix, "application/octet-stream"))
        self.send_header("Content-Length", str(len(contents)))
        self.send_header("Cache-Control", f"max-age={host.max_age}")
        self.end_headers()
        host.sent_bytes += len(contents)
        self.wfile.write(contents)

    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def open_app(context, url):
    page = context.new_page()
    page.set_default_timeout(1000 * PATIENCE_SECONDS)
    page.goto(url)
    reach_engine(page)
    return page


def reach_engine(page):
    page.evaluate(_REACH_ENGINE)


def cut_off(context, host):
    """No network, and nothing in the HTTP cache to make up for it."""
    host.online = False
    context.set_offline(True)
    with context.new_page() as page:
        context.new_cdp_session(page).send("Network.clearBrowserCache")


def ask(page, route, body, **query):
    """What the engine answers the page."""
    return page.evaluate("(request) => askEngine(...request)", [route, query, body])


def outcome(page, route, body):
    """The answer, or the class and the message of the error. Bytes go as an upload does."""
    script = """([route, body]) => {
        if (Array.isArray(body)) body = new Blob([Uint8Array.from(body)]);
        return askEngine(route, {}, body).catch((error) => [error.constructor.name, error.message]);
    }"""
    return page.evaluate(script, [route, list(body) if isinstance(body, bytes) else body])


def wait_until(page, condition):
    """`condition` is JavaScript, and may await. Playwright's own way needs `eval`."""
    page.evaluate(f"""async () => {{
        const deadline = Date.now() + {1000 * PATIENCE_SECONDS};
        while (!({condition})) {{
            if (Date.now() > deadline) throw new Error("waited in vain for " + {condition!r});
            await new Promise((wake) => setTimeout(wake, 10));
        }}
    }}""")


def wait_until_stored(page):
    wait_until(page, IS_READY)


def run_python(page, code):
    """The last expression of `code`, through JSON, from a second Python in the app's worker."""
    ask(page, "position", '{"game": "easy"}')
    *lines, last = code.strip().splitlines()
    script = "\n".join(["import json, limitx", *lines, f"json.dumps({last})"])
    return json.loads(page.workers[0].evaluate(_RUN_PYTHON, script))
