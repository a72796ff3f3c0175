"""What the manual shows is promised, so it must be there."""

import re
import subprocess
import sysconfig
from pathlib import Path

import pytest

from surface import surface

ROOT = Path(__file__).parents[2]
REFERENCE = ["aims", "analysis", "batch", "coach", "commands"]
REFERENCE += ["files", "library", "players", "simulating"]
# A flag, or a name, perhaps after its owner and before its arguments.
SHOWN = re.compile(
    r"`(?:[\w.]+\.(?=\w+\()|limitx\.|[A-Z]\w+\.(?!md))?"
    r"(--[a-z-]+|[A-Za-z][a-z_]\w*)(?:\([^`]*\)|(?<=[a-z]) [A-Z]+(?<!Level X))?`"
)
OF_OTHERS = {"--help", "--version", "fish_source", "zsh_source", "make_vec", "MemoryError"}
OF_OTHERS |= {"NaN", "null", "true"}
NOT_SPELT_OUT = {"limitx_cli", "move_2", "value_2", "gain"}  # the last is a benchmark


def test_all_that_the_manual_names_is_there():
    """In the library, a command or an answer; or else as a value that the code spells out."""
    pytest.importorskip("ortools")
    known = set(re.findall(r"--[a-z-]+|\w+", " ".join(surface()))) | OF_OTHERS | NOT_SPELT_OUT
    for pattern in "solver/**/*.py", "solver/**/*.pyx", "cli/**/*.py", "csrc/common/kernels/*.c":
        for path in ROOT.glob(pattern):
            known.update(re.findall(r'"(\w+)"', path.read_text("utf-8")))
    for path in ROOT.glob("solver/**/effects.py"):  # where facts are keywords
        known.update(re.findall(r"(\w+)=", path.read_text("utf-8")))
    for page in REFERENCE:
        shown = set(SHOWN.findall((ROOT / "docs" / f"{page}.md").read_text("utf-8")))
        assert shown and shown - known == set(), page


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("limitx sim", "plain,simulate"),
        ("limitx new --game lev", "plain,levelx"),
        ("limit-hint --ex", "plain,--exact"),
        ("levelx-hint ga", "file,ga"),
    ],
)
def test_the_shell_can_complete(words, offered):
    program = words.split()[0]
    environment = {
        f"_{program.upper().replace('-', '_')}_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    path = Path(sysconfig.get_path("scripts"), program)
    assert subprocess.check_output([path], env=environment, text=True).split() == [offered]
