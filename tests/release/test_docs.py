"""Runs the examples in the README and the manual, and follows their links.

A block marked `sh long` would take minutes or wait for a person, so its commands are only parsed.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

import limitx
from batches import request, write_lines
from limitx_cli import main
from positions import DATA, EXAMPLES, finished_game, self_play
from systems import WINDOWS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OURS = re.compile(r"(?:^|\| )(limitx|limit-hint|levelx-hint) (.*)")
BLOCK = re.compile(r"^```(.*?)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(kind):
    return [
        pytest.param(code, id=f"{page.name}-{number}")
        for page in PAGES
        for number, (info, code) in enumerate(BLOCK.findall(page.read_text()), 1)
        if info == kind and (not kind.startswith("sh") or our_lines(code))
    ]


def our_lines(code):
    return [line for line in code.splitlines() if OURS.search(line)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds the files that examples take for granted, and is the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])
    shutil.copytree(EXAMPLES, "examples")
    shutil.copy(EXAMPLES / "board.json", "board.json")
    shutil.copy(EXAMPLES / "levelx.json", "game.json")
    write_lines(tmp_path / "positions.jsonl", [request("easy", 5)])
    write_lines(tmp_path / "deals.txt", [" ".join(draw for _, draw in self_play("easy", 1))])
    shutil.copy(DATA / "layout-1-easy.lxn", "mine.lxn")
    (tmp_path / "mine.py").write_text(BLOCK.search((ROOT / "docs/players.md").read_text())[2])
    write_lines(tmp_path / "games.jsonl", [json.dumps(finished_game("easy", 1).to_dict())] * 2)
    return tmp_path


@pytest.mark.parametrize("code", blocks("sh"))
def test_commands_run(folder, code):
    if "limitx best" in code:
        pytest.importorskip("ortools")
    for name in re.findall(r"(?:limitx new|simulate .*--out) (\S+)", code):
        (folder / name).unlink(missing_ok=True)
    for line in our_lines(code):
        if WINDOWS and "'" in line:
            continue  # cmd.exe has no such quotes
        command = line.partition("  # ")[0]  # cmd.exe has no such comments
        finished = subprocess.run(command, shell=True, capture_output=True, text=True, timeout=300)
        assert finished.returncode == 0, f"{line}\n{finished.stderr}"


@pytest.mark.parametrize("code", blocks("sh long"))
def test_long_commands_parse(code):
    for line in our_lines(code):
        program, rest = OURS.search(line).groups()
        words = shlex.split(rest, comments=True)
        name = words.pop(0) if program == "limitx" else "hint"
        assert main.group.get_command(None, name).make_context(name, words).params


@pytest.mark.parametrize("code", blocks("python"))
def test_python_runs(folder, code):
    if "limitx.best(" in code:
        pytest.importorskip("ortools")
    if "limitx.envs" in code:
        pytest.importorskip("limitx.envs", exc_type=ImportError)
    exec(code, {"limitx": limitx})


@pytest.mark.parametrize("code", blocks("json"))
def test_game_files_load(code):
    data = json.loads(code)
    assert "error" in data or limitx.from_dict(data).history


def test_the_sample_hint_is_what_the_program_prints(cli):
    (shown,) = re.findall(r"^```text\n(.*?)^```", PAGES[0].read_text(), re.MULTILINE | re.DOTALL)
    assert cli("hint", EXAMPLES / "board.json", "12-11-10", "--top", 3).out == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize("name", limitx.GAMES)
def test_the_manual_has_the_rules_of_thumb_that_are_taught(name):
    page = (ROOT / "docs/coach.md").read_text("utf-8")
    assert all(f"**{rule.name}.** {rule.text} |" in page for rule in limitx.rules_of_thumb(name))
