"""Lists everything public: names, parameters, commands, flags and JSON keys, one to a line."""

import dataclasses
import inspect
import json
import tempfile
from contextlib import chdir
from pathlib import Path

import click
import gymnasium
from click.testing import CliRunner

import limitx
import limitx.envs
from limitx_cli import main
from positions import finished_game, self_play, table_play


def parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name == "self":
            continue
        position = "" if parameter.kind is parameter.KEYWORD_ONLY else f"{place}: "
        yield f"{name}({position}{parameter.replace(annotation=parameter.empty)})"


def members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("limitx")]
    names = {member for base in ours for member in vars(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    for member in names:
        if not member.startswith("_"):
            fields = getattr(cls, "_fields", ())
            yield f"{name}.{member}" + (f" [{fields.index(member)}]" if member in fields else "")
            if inspect.isfunction(getattr(cls, member, None)):
                yield from parameters(f"{name}.{member}", getattr(cls, member))
    if issubclass(cls, Exception):
        yield from (f"{name} is {base.__name__}" for base in cls.__mro__[1:-3])


def library():
    for short in limitx.__all__:
        name, value = f"limitx.{short}", getattr(limitx, short)
        yield name
        if inspect.isclass(value):
            yield from members(name, value)
        elif callable(value):
            yield from parameters(name, value)


def environments():
    yield from parameters("limitx.envs.levelx", limitx.envs.levelx)
    made = {name: gymnasium.make(name) for name in gymnasium.registry if name.startswith("limitx/")}
    for name, env in made.items():
        seen, info = env.reset()
        yield f"env {name}: observation {seen.shape}, actions {env.action_space.n}"
        yield from keys(f"env {name} info", info)
        yield from members(f"env {name}", type(env.unwrapped))
    for players in 2, 3, 4:
        env = limitx.envs.levelx(players)
        for key, space in env.observation_space("player_0").items():
            yield f"env levelx({players}): {key} {space.shape}"


def rows():
    game = finished_game("easy", 1)
    results = {
        "Simulation": limitx.simulate("limit", players="greedy", games=1, luck=True),
        "Review": limitx.review(game, depth=1),
        "Batch": limitx.batch([(game, None)], depth=1),
    }
    for name, result in results.items():
        yield from keys(f"rows {name} ", result.to_rows())


def commands():
    for name in main.COMMANDS:
        for place, parameter in enumerate(main.group.get_command(None, name).params):
            if isinstance(parameter, click.Argument):
                yield f"command {name} {place}: {parameter.name.upper()}"
            elif parameter.name != "version":  # which limit-hint adds
                yield from (
                    f"command {name} {flag}" for flag in parameter.opts + parameter.secondary_opts
                )


def keys(path, data):
    if isinstance(data, list):
        for entry in data:
            yield from keys(f"{path}[]", entry)
    elif isinstance(data, dict):
        for key, value in data.items():
            if key[:1].islower():  # the others are data: cells and rows
                yield f"{path}.{key}"
                yield from keys(f"{path}.{key}", value)


def answers(name, folder):
    game, draw = self_play(name, 1)[-2]
    limitx.save(game, folder / "late.json")
    limitx.save(game.start, folder / "new.json")
    worst = limitx.hint(game.start, draw, depth=1).moves[-1].move
    limitx.save(game.start.play(draw, worst), folder / "blunder.json")
    limitx.save(finished_game(name, 1), folder / "end.json")
    requests = [{**game.to_dict(), "draw": draw, "id": 1}, {"draw": "?"}]
    (folder / "requests.jsonl").write_text("\n".join(map(json.dumps, requests)))
    lines = [
        f"hint late.json {draw} --rollouts 2 --target 1",
        "hint late.json",
        f"hint new.json {draw} --depth 1 --top 1 --why",
        f"simulate --game {name} --games 2 --depth 1 --luck --versus depth=1",
        "review end.json --depth 1",
        "review blunder.json --depth 1 --why",
        "review blunder.json blunder.json --depth 1",
        "batch requests.jsonl",
        "score end.json",
        "undo end.json",
        f"amend blunder.json 1 {draw} {worst}",
        f"move end.json {self_play(name, 1)[-1][1]}",
    ]
    lines += ["best end.json --time 0", f"bench --game {name}"] * (name == "easy")
    yield from printed_keys(game.family, lines, folder)


def answers_for_a_table(folder):
    table, draw = table_play("easy", 1, 2)[-1]
    limitx.save(table, folder / "table.json")
    lines = [
        f"hint table.json {draw}",
        f"hint table.json {draw} --aim 100",
        "hint table.json",
        f"move table.json {draw}",
        "move table.json",
        "score table.json",
        "review table.json --depth 1",
        "undo table.json",
        "simulate --game easy --games 2 --players engine:1,noisy",
    ]
    yield from printed_keys("table", lines, folder)


def printed_keys(family, lines, folder):
    for line in lines:
        with chdir(folder):
            output = CliRunner().invoke(main.group, [*line.split(), "--json"]).stdout
        for answer in output.splitlines():
            yield from keys(f"json {family} {line.split()[0]} ", json.loads(answer))


def surface():
    with tempfile.TemporaryDirectory() as folder:
        json_keys = [key for name in limitx.GAMES for key in answers(name, Path(folder))]
        json_keys += answers_for_a_table(Path(folder))
    return sorted({*library(), *environments(), *rows(), *commands(), *json_keys})
