"""A real Dask scheduler and worker processes, on loopback."""

import io
import json
import pickle
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

import limitx
from batches import (
    answers_in,
    mixed_requests,
    request,
    timeless,
    wait_until,
    weaker_network,
    write_lines,
)
from limitx._parallel import cluster as _cluster
from limitx._search.networks import network_checksum
from positions import finished_game

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, and its two workers."""
    folder, processes = tmp_path_factory.mktemp("cluster"), []
    contact = folder / "scheduler.json"

    def start(role, *options):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *options]
        with open(folder / "log", "ab") as log:
            processes.append(subprocess.Popen(command, cwd=folder, stdout=log, stderr=log))

    try:
        start("scheduler", "--port", "0", "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        for _ in range(2):
            start("worker", address, "--no-nanny", "--nthreads", "1", "--local-directory", folder)
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.mark.parametrize("name", limitx.GAMES)
def test_a_simulation_is_the_local_one(cli, cluster, tmp_path, name):
    def play(out, *more):
        options = ["--game", name, "--depth", 1, "--games", 6, "--seed", 3, "--json"]
        luck = ["--luck"] * (name != "limit")
        return timeless(cli("simulate", *options, *luck, "--out", out, *more).json), out.read_text()

    assert play(tmp_path / "there", "--scheduler", cluster[0]) == play(tmp_path / "here")


def test_reviews_of_many_games_are_the_local_ones(cluster):
    games = [limitx.new("easy").play("9-7-8", cell).play("1-2-3", "C3") for cell in ("C1", "C2")]
    here = limitx.review_games(games, depth=2, threads=1).to_dict()
    there = limitx.review_games(games, depth=2, scheduler=cluster[0]).to_dict()
    assert timeless(there) == timeless(here) and there["costliest"]


def test_deals_and_two_networks_reach_the_workers(cluster, tmp_path):
    deals = [[turn.draw for turn in finished_game("easy", seed).history] for seed in range(5)]
    versus = {"network": weaker_network("easy", tmp_path / "own.lxn")}
    here = limitx.compare("easy", versus, deals=deals, depth=1)
    there = limitx.compare("easy", versus, deals=deals, depth=1, scheduler=cluster[0])
    assert there.difference.values.tolist() == here.difference.values.tolist() != [0] * 5


def test_each_player_has_its_own_network_there_too(cluster, tmp_path):
    versus = {"network": weaker_network("levelx", tmp_path / "own.lxn")}
    here, there = (
        limitx.compare("levelx", versus, games=6, depth=1, scheduler=scheduler).difference
        for scheduler in (None, cluster[0])
    )
    assert there.parts["points"].tolist() == here.parts["points"].tolist() != [0] * 6


def test_workers_with_another_limitx_are_refused(cluster, monkeypatch, tmp_path):
    other = weaker_network("easy", tmp_path / "own.lxn")
    monkeypatch.setattr(_cluster, "installation", _cluster.installation.__wrapped__)
    for name, changed in [
        ("code_digest", lambda: "another"),
        ("shipped_checksums", lambda: [network_checksum(other)]),
        ("sys", SimpleNamespace(version_info=(3, 99))),
    ]:
        with monkeypatch.context() as patch, pytest.raises(limitx.WorkerError, match="worker has"):
            patch.setattr(_cluster, name, changed)
            limitx.simulate("easy", games=1, depth=1, scheduler=cluster[0])


def test_no_bytecode_is_sent_and_dask_itself_needs_no_limitx(cluster, monkeypatch, tmp_path):
    sent = []
    for method in "run", "submit":
        original = getattr(distributed.Client, method)

        def spy(client, *call, original=original, **options):
            sent.append(call)
            return original(client, *call, **options)

        monkeypatch.setattr(distributed.Client, method, spy)
    network = weaker_network("easy", tmp_path / "own.lxn")
    limitx.simulate("easy", games=1, depth=1, network=network, scheduler=cluster[0])
    assert len(sent) == 3
    for call in sent:
        for part in call:
            if callable(part):
                assert part.__module__ in sys.stdlib_module_names
            elif isinstance(part, list):
                assert pickle.loads(part[0]).func is _cluster.run_call


def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    monkeypatch.setattr(_cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        status, _, err = cli("simulate", "--scheduler", f"127.0.0.1:{silent.getsockname()[1]}")
    assert status == 2 and "cannot reach the scheduler" in err
    assert cli("simulate", "--scheduler", "").status == 2


def test_a_missing_extra_says_how_to_get_it(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "distributed", None)
    path = write_lines(tmp_path / "in.jsonl", ["{}"])
    status, _, err = cli("batch", path, "--scheduler", "unused")
    assert status == 2 and "pip install '.[cluster]'" in err


def test_a_batch_is_the_local_one(cli, cluster, tmp_path):
    command = ["batch", write_lines(tmp_path / "in.jsonl", mixed_requests(100)), "--depth", 1]
    here, there = cli(*command), cli(*command, "--scheduler", cluster[0])
    assert (there.status, answers_in(there.out)) == (1, answers_in(here.out))


def test_a_batch_survives_the_death_of_a_worker(cluster, tmp_path):
    """Last, as it leaves one worker. The network file goes too: the workers must not need it."""
    address, workers = cluster
    source = write_lines(tmp_path / "in.jsonl", [request("easy", n % 9, n) for n in range(2000)])
    network = weaker_network("easy", tmp_path / "own.lxn")
    here, there, killed_at = io.BytesIO(), io.BytesIO(), []

    def sabotage(done, _):
        network.unlink(missing_ok=True)
        if done >= 5 and not killed_at:
            workers[0].kill()
            killed_at.append(done)

    limitx.stream_batch(source, here, depth=1, network=network)
    limitx.stream_batch(
        source, there, depth=1, network=network, scheduler=address, progress=sabotage
    )
    assert killed_at[0] < 1000 and workers[0].wait(10) != 0
    assert answers_in(there.getvalue()) == answers_in(here.getvalue())
