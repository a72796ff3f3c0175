"""Counts the instructions that the core executes with each Arm kernel, and compares their bits.

scripts/other-cpus runs it, with the qemu-user command that starts a Python for Arm as arguments.
It then starts itself there, and reads qemu's log of the blocks of code that run.
"""

import ctypes
import os
import re
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

KERNELS = ["portable", "neon", "neon-dot"]
# For each game, the turn and depth of one hint. Logging is slow, so they are small.
JOBS = {"limit": (20, 1), "easy": (8, 2), "levelx": (10, 1)}


def map_cores():
    """Loads them before all else, so that they have the same addresses in every run."""
    for core in sorted(Path(find_spec("limitx").origin).parent.glob("_families/*/_core.*.so")):
        ctypes.CDLL(core)
    with open("/proc/self/maps") as maps:
        spans = [line.split()[0] for line in maps if "/_core." in line and " r-x" in line]
    print(",".join(f"0x{span.replace('-', '..0x')}" for span in spans))


def run_jobs():
    import limitx

    turns = {}
    for name, (turn, _) in JOBS.items():
        game = limitx.new(name)
        for _ in range(turn):
            game = game.play(draw := game.random_draw(1), next(iter(game.moves(draw))))
        turns[name] = game, game.random_draw(1)
    for name, (_, depth) in JOBS.items():
        for kernel in KERNELS:
            os.environ["LIMITX_KERNEL"] = kernel
            limitx.hint(*turns[name], depth=1, threads=1)  # loads the network
            os.write(2, f"JOB {name} {kernel}\n".encode())
            hint = limitx.hint(*turns[name], depth=depth, threads=1)
            os.write(2, b"JOB\n")
            print(*(entry.value.hex() for entry in hint.moves))


def count_instructions(log):
    """By job. qemu lists a block's instructions once, and its address each time that it runs."""
    counts, lengths, job, block = Counter(), Counter(), (), 0
    for line in log:
        if line.startswith("Trace "):
            counts[job] += lengths[int(line.split("/")[1], 16)]
        elif line.startswith("IN:"):
            block = 0
        elif address := re.match(r"0x([0-9a-f]+):", line):
            block = block or int(address[1], 16)
            lengths[block] = (int(address[1], 16) - block) // 4 + 1
        elif line.startswith("JOB"):
            job = tuple(line.split()[1:])
    return counts


def main(qemu, *python):
    os.environ["PYTHONHASHSEED"] = "0"
    cores = subprocess.check_output([qemu, *python, __file__, "--map"], text=True).strip()
    logged = [qemu, "-d", "in_asm,exec,nochain", "-dfilter", cores, *python, __file__, "--run"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(logged, text=True, **pipes) as process:
        counts = count_instructions(process.stderr)
        mapped, *values = process.stdout.read().splitlines()
    assert process.returncode == 0 and mapped == cores, (mapped, cores)
    assert values[::3] == values[1::3] == values[2::3], "the kernels give different bits"
    print(f"{'hint':<16}", *(f"{kernel:>12}" for kernel in KERNELS))
    for name, (_, depth) in JOBS.items():
        print(f"{f'{name}, depth {depth}':<16}", *(f"{counts[name, k]:>12,}" for k in KERNELS))


if sys.argv[1] in ("--map", "--run"):
    map_cores()
    if sys.argv[1] == "--run":
        run_jobs()
else:
    main(*sys.argv[1:])
