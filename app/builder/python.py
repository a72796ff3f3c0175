"""The Python code of the app, as bytecode: compiling it in a browser would take seconds."""

import json
import marshal
from importlib.metadata import distribution
from importlib.util import MAGIC_NUMBER, source_hash
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from builder.folders import APP, COMMANDS, LIBRARY, Files, inside, read_folder

LIBRARIES = ("fsrs", "lazy_loader", "typing_extensions")

# The larger parts of the standard library that have no use here.
_LEFT_OUT = """
    _pydatetime _pyio _pyrepl argparse bdb configparser ctypes doctest email ftplib http imaplib
    mailbox multiprocessing optparse pdb pickletools plistlib poplib pstats pydoc smtplib
    socketserver tarfile tomllib trace unittest wsgiref xml xmlrpc zoneinfo
""".split()  # noqa: SIM905
_ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "cp1252", "idna", "latin", "unicode", "utf")
_UNCHECKED_HASH = (1).to_bytes(4, "little")  # the kind of .pyc file that holds no time


def standard_library(original: Path) -> bytes:
    """A zip file for Pyodide, in which nothing is compressed: the download is, as a whole."""
    with ZipFile(original) as archive:
        sources = {name: archive.read(name) for name in archive.namelist() if _is_kept(name)}
    trimmed = BytesIO()
    with ZipFile(trimmed, "w") as archive:
        for name, contents in _compiled(sources).items():
            archive.writestr(ZipInfo(name), contents)
    return trimmed.getvalue()


def packages(extensions: Files) -> bytes:
    """A line of JSON with each file's name and size, and then the files, end to end."""
    files = {"bridge.py": (APP / "bridge.py").read_bytes()}
    for package in (LIBRARY, COMMANDS):
        files |= inside(package.name, read_folder(package, "*.py"))
    for installed in (distribution(name).files or [] for name in LIBRARIES):
        files |= {file.as_posix(): file.read_binary() for file in installed if file.suffix == ".py"}
    files = _compiled(files) | extensions | inside("limitx", read_folder(LIBRARY, "ladders.json"))
    files["limitx/__init__.pyi"] = (LIBRARY / "__init__.pyi").read_bytes()
    sizes = json.dumps({name: len(contents) for name, contents in files.items()})
    return b"".join([sizes.encode(), b"\n", *files.values()])


def _is_kept(name: str) -> bool:
    package, _, module = name.removesuffix(".py").partition("/")
    if package == "encodings" and not module.startswith(_ENCODINGS):
        return False
    return name.endswith(".py") and package not in _LEFT_OUT


def _compiled(sources: Files) -> Files:
    return {f"{name}c": _bytecode(name, source) for name, source in sources.items()}


def _bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + _UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)
