"""The programs `limitx`, `limit-hint` and `levelx-hint`."""

import os
import sys
import warnings
from importlib import import_module
from typing import NoReturn, TextIO

import click

import limitx
from limitx_cli.commands._options import version_option
from limitx_cli.console import output
from limitx_cli.terminal import signals

# Each is the function `command` of the module commands/<name>.py, imported only when it is run.
COMMANDS = [
    "hint",
    "new",
    "move",
    "undo",
    "amend",
    "score",
    "play",
    "drill",
    "puzzles",
    "serve",
    "batch",
    "simulate",
    "review",
    "best",
    "train",
    "bench",
]

EXIT_OUT_OF_MEMORY = 1
EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_CLOSED_PIPE = 141  # what a shell reports for any program that SIGPIPE ends

_SETTINGS = {"help_option_names": ["-h", "--help"]}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _command(cmd_name) if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Click would look for suggestions only among the commands that are imported."""
        name = args[0]
        if name not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            for meant in get_close_matches(name.lower(), COMMANDS, n=1):
                ctx.fail(f"No such command {name!r}. Did you mean {meant!r}?")
        return super().resolve_command(ctx, args)


@click.group(cls=_LazyGroup)
@version_option
def group() -> None:
    """Hints for Take it to the Limit!, Take It Easy! and Level X.

    \b
    Example:
      limitx new board.json
      limitx hint board.json 12-11-10
      limitx move board.json 12-11-10 A1
    """


def limitx_command() -> NoReturn:
    run(group, "limitx")


def limit_hint() -> NoReturn:
    run(version_option(_command("hint")), "limit-hint")


def levelx_hint() -> NoReturn:
    run(version_option(_command("hint")), "levelx-hint")


def run(command: click.Command, program: str, arguments: list[str] | None = None) -> NoReturn:
    """Runs a command, and turns whatever ends it into a message and an exit status."""
    for stream, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, stream) is None:  # closed by whoever started the program
            setattr(sys, stream, open(os.devnull, mode))  # noqa: SIM115
    output.prepare()
    with warnings.catch_warnings(), signals.as_interrupts():
        warnings.simplefilter("always", limitx.FileWarning)
        warnings.showwarning = lambda message, *_, **__: output.complain("warning", str(message))
        try:
            status = _status(command, program, _given() if arguments is None else arguments)
        except KeyboardInterrupt:  # a second one, while the first was being reported
            status = EXIT_INTERRUPTED
        except OSError:  # nowhere to report to, as when the terminal has been closed
            _discard(sys.stderr)
            status = EXIT_BAD_INPUT
    sys.exit(signals.exit_status(otherwise=status))


def _given() -> list[str]:
    """Windows leaves wildcards to the program, and click expands them only in `Command.main`."""
    if sys.platform != "win32":
        return sys.argv[1:]
    from glob import glob

    return [name for word in sys.argv[1:] for name in sorted(glob(word)) or [word]]


def _status(command: click.Command, program: str, arguments: list[str]) -> int:
    try:
        if os.environ.get(f"_{program.upper().replace('-', '_')}_COMPLETE"):
            command.main(arguments, program, None, True, **_SETTINGS)  # answers the shell
        # Otherwise not `command.main`, which would give Ctrl-C and a closed pipe the status 1.
        with command.make_context(program, arguments, None, **_SETTINGS) as context:
            command.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except limitx.LimitxError as error:
        output.complain("error", str(error))
        return EXIT_BAD_INPUT
    except MemoryError:
        output.complain("error", "out of memory; try a smaller --cache-mb")
        return EXIT_OUT_OF_MEMORY
    except (KeyboardInterrupt, click.Abort):
        click.echo("interrupted", err=True)
        return EXIT_INTERRUPTED
    except OSError as error:
        _discard(sys.stdout)
        if output.is_closed_pipe(error):
            return EXIT_CLOSED_PIPE
        output.complain("error", ". ".join([str(error), *getattr(error, "__notes__", ())]))
        return EXIT_BAD_INPUT
    return 0


def _discard(stream: TextIO) -> None:
    """Python would flush a broken stream again as it exits, and change the status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _command(name: str) -> click.Command:
    command: click.Command = import_module(f"limitx_cli.commands.{name}").command
    return command
