"""Compiles the C core and its bindings to WebAssembly, from what setup.py declares."""

import os
import shutil
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from setuptools import Extension

from builder.folders import ROOT, Files

_UNUSED_BY_THE_PAGE = ("limitx.envs._core",)
_NATIVE_FLAGS = {"-pthread", "-mpopcnt"}
_COMPILE_FLAGS = ["-msimd128", "-fPIC", "-DNDEBUG"]
# Any other level would run wasm-opt, and conda-forge's is too old for this Emscripten.
_LINK_FLAGS = ["-O0", "-sSIDE_MODULE=2", "-Wno-version-check"]


def compile_extensions(stdlib: Path) -> Files:
    """`stdlib` is Pyodide's zip file, which tells how its Python was configured."""
    with TemporaryDirectory() as folder, chdir(folder):
        scratch = Path(folder)
        _mirror_sources(scratch)
        headers = _python_headers(stdlib, scratch / "python-headers")
        objects: dict[str, Path] = {}  # by source, as the extensions have some in common
        return {
            extension.name.replace(".", "/") + ".so": _build(extension, headers, objects, scratch)
            for extension in _declared_extensions()
            if extension.name not in _UNUSED_BY_THE_PAGE
        }


def _mirror_sources(scratch: Path) -> None:
    """setup.py writes into two folders, which belong to the native build."""
    shutil.copytree(ROOT / "solver", scratch / "solver")
    for entry in ROOT.glob("[!.]*"):
        if entry.name not in ("build", "solver"):
            (scratch / entry.name).symlink_to(entry)


def _declared_extensions() -> list[Extension]:
    from distutils.core import run_setup  # setuptools supplies it

    return list(run_setup("setup.py", stop_after="init").ext_modules)


def _python_headers(stdlib: Path, folder: Path) -> Path:
    """This Python's headers, with Pyodide's answers in pyconfig.h. npm's package has none."""
    shutil.copytree(sysconfig.get_path("include"), folder)
    module: dict[str, Any] = {}
    with ZipFile(stdlib) as archive:
        exec(archive.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), module)
    answers = module["build_time_vars"]
    with open(folder / "pyconfig.h") as native:
        names = sysconfig.parse_config_h(native)
    defines = (f"#define {name} {answers[name]}\n" for name in names if answers.get(name))
    (folder / "pyconfig.h").write_text("#define _GNU_SOURCE 1\n" + "".join(defines))
    return folder


def _build(extension: Extension, headers: Path, objects: dict[str, Path], scratch: Path) -> bytes:
    flags = [flag for flag in extension.extra_compile_args if flag not in _NATIVE_FLAGS]
    flags += [*_COMPILE_FLAGS, *(f"-I{folder}" for folder in (*extension.include_dirs, headers))]
    missing = [source for source in extension.sources if source not in objects]
    objects |= {source: scratch / f"{source.replace('/', '-')}.o" for source in missing}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda source: _emcc(*flags, "-c", source, "-o", objects[source]), missing))
    module = scratch / "module.so"
    entry = f"-sEXPORTED_FUNCTIONS=_PyInit_{extension.name.rpartition('.')[2]}"
    _emcc(*_LINK_FLAGS, entry, *(objects[source] for source in extension.sources), "-o", module)
    return module.read_bytes()


def _emcc(*arguments: str | Path) -> None:
    subprocess.run(["emcc", *arguments], check=True)
