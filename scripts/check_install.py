"""Checks an installed limitx from outside its source: its files, its kernels, and its hints."""

import json
import subprocess
import sysconfig
import tempfile
from importlib.metadata import files
from pathlib import Path

from numpy._core._multiarray_umath import __cpu_features__

from limitx._families.tiles import _core

MOST_BYTES = 25_000_000
NEEDED = {
    "limitx/py.typed",
    "limitx/__init__.pyi",
    "limitx/_families/tiles/_core.pyi",
    "limitx/_families/levelx/_core.pyi",
    "limitx/_families/tiles/best/_core.pyi",
    "limitx/envs/_core.pyi",
    "limitx_cli/py.typed",
}
HINTS = {
    "limit": ("limit-hint", "12-11-10"),
    "easy": ("limit-hint", "9-7-8"),
    "levelx": ("levelx-hint", "1,1,3,4"),
}


def check_files() -> None:
    page = Path(__file__).parents[1] / "cli" / "limitx_cli" / "web" / "page"
    needed = NEEDED | {
        f"limitx_cli/web/page/{path.relative_to(page).as_posix()}" for path in page.rglob("*.*")
    }
    installed = files("limitx") or []
    missing = needed - {path.as_posix() for path in installed}
    assert not missing, f"not installed: {missing}"
    size = sum(Path(path.locate()).stat().st_size for path in installed)
    assert size < MOST_BYTES, f"{size:,} bytes"
    print(f"{len(installed)} files, {size / 1e6:.1f} MB")


def check_kernels() -> None:
    """Every kernel gives the same values, so nothing else would show that a fast one is missing."""
    needs = {
        "avx512": ["AVX512BW", "AVX512VNNI"],
        "avx512bw": ["AVX512BW"],
        "avx2": ["AVX2"],
        "neon-dot": ["ASIMDDP"],
        "neon": ["ASIMD"],
    }
    expected = [name for name, flags in needs.items() if all(map(__cpu_features__.get, flags))]
    assert _core.kernels() == [*expected, "portable"], _core.kernels()
    print("kernels:", *_core.kernels())


def check_hints(folder: str) -> None:
    programs = Path(sysconfig.get_path("scripts"))
    for game, (program, draw) in HINTS.items():
        subprocess.run([programs / "limitx", "new", game, "--game", game], cwd=folder, check=True)
        output = subprocess.check_output([programs / program, game, draw, "--json"], cwd=folder)
        answer = json.loads(output)
        assert answer["game"] == game and answer["value"] > 0
        print(f"{draw}: {answer['best']}, {answer['value']:.4g}")


check_files()
check_kernels()
with tempfile.TemporaryDirectory() as scratch:
    check_hints(scratch)
