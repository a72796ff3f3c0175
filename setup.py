"""Builds the C core and its bindings; everything else is declared in pyproject.toml."""

import os
import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# Fused multiply-adds would make the kernels round differently from one another.
COMPILE_FLAGS = ["-std=c11", "-O3", "-ffp-contract=off", "-fvisibility=hidden", "-pthread", "-g0"]
# Python's own flags make signed overflow wrap, which keeps the kernels' loops from vectorising.
COMPILE_FLAGS += ["-fno-wrapv", "-fstrict-overflow"]
# GCC 14 refuses this in the generated bindings, so older compilers must not let it pass.
COMPILE_FLAGS.append("-Werror=incompatible-pointer-types")
if "-fsanitize" in os.environ.get("CFLAGS", ""):
    COMPILE_FLAGS += ["-O1", "-g1"]  # fully unrolled, the checked kernels take minutes to compile
if platform.machine() == "x86_64":
    # Bitboards live on this instruction. It dates from 2008, and current NumPy needs it too.
    COMPILE_FLAGS.append("-mpopcnt")

# What a folder of csrc uses beside csrc/common: the best board is scored by the tile games' rules.
BORROWED = {"best": ["tiles/bits", "tiles/position", "tiles/rules", "tiles/scoring"]}


def core_files(family: str, suffix: str) -> list[str]:
    stems = ["common/*", f"{family}/*", *BORROWED.get(family, [])]
    return sorted(path.as_posix() for stem in stems for path in Path("csrc").glob(stem + suffix))


def extension(binding: Path) -> Extension:
    package = binding.parent.name
    family = package.removeprefix("_")
    return Extension(
        f"limitx.{package}._core",
        sources=[binding.as_posix(), *core_files(family, ".c")],
        depends=core_files(family, ".h"),
        include_dirs=["csrc"],
        libraries=["m"],
        extra_compile_args=COMPILE_FLAGS,
        extra_link_args=["-pthread"],
    )


setup(
    ext_modules=cythonize(
        [extension(binding) for binding in sorted(Path("solver/limitx").glob("*/_core.pyx"))],
        build_dir="build/cython",
        include_path=["solver"],
        language_level=3,
    )
)
