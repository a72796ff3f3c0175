"""Lays out the files of the app.

Every file that index.html runs has a hash of its contents in its path. So no cache, of a browser or
a host, can hand one version a file of another.
"""

import base64
import gzip
import hashlib
import json
from pathlib import Path
from typing import TypedDict

from builder import python
from builder.extensions import compile_extensions
from builder.extras import named_files
from builder.folders import APP, LIBRARY, PAGE, Files, inside, read_folder

SERVICE_WORKER = "service-worker.js"

# The policy of `limitx serve`, as far as a page can state it without a header.
_HEAD = """\
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self'; \
style-src 'self'; img-src 'self' data:; connect-src 'self'; manifest-src 'self'; \
base-uri 'none'; form-action 'none'">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-192.png">
"""


class Part(TypedDict):
    """A large file of the engine, as parts.js describes it."""

    path: str
    bytes: int
    sha256: str


def lay_out(pyodide: Path) -> Files:
    """`pyodide` is the folder of npm's package."""
    engine, parts = _engine(pyodide)
    page = _runnable(read_folder(PAGE))
    own = _runnable(read_folder(APP / "browser")) | _pyodide_scripts(pyodide)
    index, service_worker = page.pop("index.html").decode(), own.pop(SERVICE_WORKER).decode()
    own["parts.js"] = f"export const PARTS = {json.dumps(parts, indent=2)};\n".encode()
    own = inside("core", own)
    assert page.keys() & own.keys() == {"core/engine.js"}, "the app replaces one file of the page"
    page |= own
    extras = named_files()
    version = _fingerprint(page | extras | {"": (index + service_worker + _HEAD).encode()})
    files = engine | inside(version, page)
    index = _index(index, version, page)
    hashes = {name: _sha256(contents) for name, contents in files.items()}
    release = {"version": version, "index": index, "files": hashes, "extras": list(extras)}
    texts = {
        "index.html": index,
        SERVICE_WORKER: f"self.RELEASE = {json.dumps(release, indent=2)};\n\n{service_worker}",
        "release.json": json.dumps({"version": version, "parts": list(parts.values())}, indent=2),
    }
    return files | extras | {name: text.encode() for name, text in texts.items()}


def _runnable(files: Files) -> Files:
    """Without what is there for the type checker."""
    return {name: files[name] for name in files if not name.endswith((".d.ts", "tsconfig.json"))}


def _engine(pyodide: Path) -> tuple[Files, dict[str, Part]]:
    """The large files are compressed here, since hosts differ in what they compress."""
    stdlib = pyodide / "python_stdlib.zip"
    contents = {
        "pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "python_stdlib.zip": python.standard_library(stdlib),
        "packages": python.packages(compile_extensions(stdlib)),
        **read_folder(LIBRARY / "networks", "*.lxn"),
    }
    files, parts = {}, {}
    for name, plain in contents.items():
        packed = gzip.compress(plain, mtime=0)
        # Not .gz, which some hosts would unpack on the way.
        path = f"engine/{name.partition('.')[0]}-{_fingerprint({name: packed})}.bin"
        files[path] = packed
        parts[name] = Part(path=path, bytes=len(packed), sha256=_sha256(packed))
    return files, parts


def _pyodide_scripts(pyodide: Path) -> Files:
    about = json.loads((pyodide / "pyodide-lock.json").read_bytes())["info"]
    return {
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),  # not every host knows .mjs
        "pyodide.asm.js": (pyodide / "pyodide.asm.js").read_bytes(),
        "pyodide-lock.json": json.dumps({"info": about, "packages": {}}).encode(),
    }


def _index(html: str, version: str, page: Files) -> str:
    for name in page:
        html = html.replace(f'="{name}"', f'="{version}/{name}"')
    # First, since a policy holds only for what follows it.
    before, title, after = html.partition("<title>")
    assert title, "index.html has no title"
    return f"{before}{_HEAD}  {title}{after}"


def _fingerprint(files: Files) -> str:
    listing = json.dumps({name: _sha256(contents) for name, contents in files.items()})
    return hashlib.sha256(listing.encode()).hexdigest()[:12]


def _sha256(contents: bytes) -> str:
    return base64.b64encode(hashlib.sha256(contents).digest()).decode()
