"""The files that a person or the home screen asks for by name."""

from importlib.metadata import distribution
from pathlib import Path

import resvg_py

from builder.folders import APP, PAGE, Files, read_folder
from builder.python import LIBRARIES

_ICON_SIZES = (192, 512)
# A home screen may cut an icon to any shape that spares a circle of 80% of its width.
_ICON = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<rect width="100" height="100" fill="#f4f1ea"/><svg x="14" y="14" width="72" height="72">{}</svg>
</svg>"""


def named_files() -> Files:
    return {
        "manifest.json": (APP / "manifest.json").read_bytes(),
        "licences.txt": _licences(),
        **{f"icon-{size}.png": _icon(size) for size in _ICON_SIZES},
    }


def _icon(size: int) -> bytes:
    drawing = _ICON.format((PAGE / "icon.svg").read_text())
    return bytes(resvg_py.svg_to_bytes(svg_string=drawing, width=size, height=size))


def _licences() -> bytes:
    texts = read_folder(APP / "licences")
    for name in LIBRARIES:
        installed = distribution(name).files or []
        (texts[name],) = (file.read_binary() for file in installed if "LICENSE" in file.name)
    preface = texts.pop("README.txt")
    headed = (f"\n\n==== {Path(name).stem} ====\n\n".encode() + texts[name] for name in texts)
    return preface + b"".join(headed)
