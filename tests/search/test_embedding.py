"""The library inside another program."""

import subprocess
import sys

import limitx


def test_a_thread_with_a_small_stack_can_search():
    program = """
import threading, limitx
def ask():
    for game, draw in (limitx.new("easy", 2), "123"), (limitx.new("levelx"), "1134"):
        print(limitx.why(limitx.hint(game, draw, depth=2, threads=1), top=1, threads=1).summary)
ask()
threading.stack_size(128 << 10)
threading.Thread(target=ask).start()
"""
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert len(lines) == 4 and lines[:2] == lines[2:]


def test_the_shipped_network_has_a_name(tmp_path):
    game = limitx.new("levelx")
    named, plain = (limitx.hint(game, "1134", depth=1, network=each) for each in ("shipped", None))
    assert named.moves == plain.moves
    for start in "refine", "teacher":
        limitx.train("levelx", tmp_path / start, games=1, **{start: "shipped"})
        assert limitx.hint(game, "1134", depth=1, network=tmp_path / start).best
