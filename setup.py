"""Builds the C core and its bindings; everything else is declared in pyproject.toml.

The system's compiler builds them if it can. Otherwise Zig's does, which pip fetches from PyPI.
"""

import hashlib
import os
import platform
import shlex
import subprocess
import sys
import sysconfig
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# scripts/wheels sets these to build for another system: Zig's name for it, and its Python's folder.
FOREIGN_TARGET = os.environ.get("LIMITX_TARGET")
FOREIGN_PYTHON = os.environ.get("LIMITX_TARGET_PYTHON")

# Fused multiply-adds would make the kernels round differently from one another.
COMPILE_FLAGS = ["-std=c11", "-O3", "-ffp-contract=off", "-fvisibility=hidden", "-pthread", "-g0"]
# Python's own flags make signed overflow wrap, which keeps the kernels' loops from vectorising.
COMPILE_FLAGS += ["-fno-wrapv", "-fstrict-overflow"]
# GCC 14 refuses this in the generated bindings, so older compilers must not let it pass.
COMPILE_FLAGS.append("-Werror=incompatible-pointer-types")
if "-fsanitize" in os.environ.get("CFLAGS", ""):
    COMPILE_FLAGS += ["-O1", "-g1"]  # fully unrolled, the checked kernels take minutes to compile
# Python's own architecture: under emulation it is not the CPU's. A universal2 build has two.
MACHINE = sysconfig.get_platform().rpartition("-")[2].replace("universal2", platform.machine())
MACHINE = MACHINE.lower().replace("amd64", "x86_64").replace("arm64", "aarch64")
if (FOREIGN_TARGET or MACHINE).startswith("x86_64"):
    # Bitboards live on this instruction. It dates from 2008, and current NumPy needs it too.
    COMPILE_FLAGS.append("-mpopcnt")

TILE_JOBS = ["rules", "cache", "network", "exact", "search", "table", "training"]
# Each binding, and the folders of csrc that it is built from.
BINDINGS = {
    "limitx._families.tiles._core": ["common", *(f"tiles/{job}" for job in TILE_JOBS)],
    "limitx._families.levelx._core": ["common", "levelx"],
    "limitx._families.tiles.best._core": ["common/platform", "tiles/rules", "tiles/best"],
    "limitx._search._packing": [],
    "limitx.envs._core": ["tiles/rules", "tiles/envs"],
}


def core_files(folders: list[str], suffix: str) -> list[str]:
    found = (path for folder in folders for path in Path("csrc", folder).rglob(f"*{suffix}"))
    return sorted(path.as_posix() for path in found)


def extension(name: str, folders: list[str]) -> Extension:
    return Extension(
        name,
        sources=[f"solver/{name.replace('.', '/')}.pyx", *core_files(folders, ".c")],
        depends=core_files(folders, ".h"),
        include_dirs=["csrc"],
        libraries=["m"],
        extra_compile_args=COMPILE_FLAGS,
        extra_link_args=["-pthread"],
    )


def record_sources() -> None:
    """For `code_digest`. Read as text, so that a checkout's line endings make no difference."""
    bindings = [*Path("solver").rglob("*.pyx"), *Path("solver").rglob("*.px[di]")]
    names = ["setup.py", *core_files(["."], ".[ch]"), *sorted(map(Path.as_posix, bindings))]
    sources = "\0".join(Path(name).read_text("utf-8") for name in names)
    digest = hashlib.sha256(sources.encode()).hexdigest()
    Path("solver/limitx/_base/core_digest.py").write_text(f'CORE_DIGEST = "{digest}"\n')


def has_compiler() -> bool:
    """Microsoft's does not count: it lacks GCC's vector extensions."""
    compiler = os.environ.get("CC") or sysconfig.get_config_var("CC")
    if sys.platform == "win32" or not compiler:
        return False
    command = [*shlex.split(compiler), "-std=c11", "-fsyntax-only", "-xc", "-"]
    needs = b"#include <pthread.h>\n#include <stdatomic.h>\nint v __attribute__((vector_size(16)));"
    try:
        return subprocess.run(command, input=needs, capture_output=True).returncode == 0
    except OSError:
        return False


def zig_target() -> str:
    linux = "linux-gnu.2.17" if platform.libc_ver()[0] == "glibc" else "linux-musl"
    system = {"linux": linux, "darwin": "macos.11.0", "win32": "windows-gnu"}.get(sys.platform)
    if not system or MACHINE not in ("x86_64", "aarch64"):
        sys.exit("limitx needs GCC or Clang here: install one, or set CC to its path.")
    return f"{MACHINE}-{system}"


def python_headers() -> Path:
    if FOREIGN_PYTHON:
        return next(Path(FOREIGN_PYTHON, "include").rglob("Python.h")).parent
    return Path(sysconfig.get_path("include"))


class BuildWithZig(build_ext):
    """For Python's stable ABI, so that one build serves every version from 3.11."""

    def initialize_options(self) -> None:
        super().initialize_options()
        self.target = FOREIGN_TARGET or zig_target()
        self.parallel = True

    def get_ext_filename(self, fullname: str) -> str:
        suffix = ".pyd" if "windows" in self.target else ".abi3.so"
        return os.path.join(*fullname.split(".")) + suffix

    def build_extension(self, ext: Extension) -> None:
        if not find_spec("ziglang"):
            sys.exit("limitx found no C compiler: run `pip install ziglang`, then try again.")
        output = Path(self.get_ext_fullpath(ext.name))
        output.parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", "-target", self.target, "-shared", "-s"]
        command += [flag for flag in ext.extra_compile_args if flag != "-pthread"]
        command += ["-DNDEBUG", "-DPy_LIMITED_API=0x030B0000", *ext.sources, "-o", str(output)]
        command += [f"-I{folder}" for folder in (*ext.include_dirs, python_headers())]
        subprocess.run([*command, *self._link_flags(ext.name)], check=True)

    def _link_flags(self, name: str) -> list[str]:
        if "windows" in self.target:
            library = Path(FOREIGN_PYTHON or sys.base_prefix, "libs", "python3.lib")
            # Its own import library, which nothing needs, would otherwise land in the wheel.
            return [str(library), f"-Wl,--out-implib,{Path('build', f'{name}.lib')}"]
        return ["-Wl,-undefined,dynamic_lookup"] if "macos" in self.target else ["-pthread", "-lm"]


def compiler_settings() -> dict[str, Any]:
    if not (python_headers() / "Python.h").exists():
        sys.exit("limitx needs Python's headers: install python3-dev or python3-devel first.")
    if not FOREIGN_TARGET and has_compiler():
        return {}
    return {
        "setup_requires": [] if find_spec("ziglang") else ["ziglang>=0.17,<0.18"],
        "cmdclass": {"build_ext": BuildWithZig},
        "options": {"bdist_wheel": {"py_limited_api": "cp311"}},
    }


record_sources()
setup(
    **compiler_settings(),
    ext_modules=cythonize(
        [extension(*binding) for binding in BINDINGS.items()],
        build_dir="build/cython",
        include_path=["solver"],
        language_level=3,
    ),
)
