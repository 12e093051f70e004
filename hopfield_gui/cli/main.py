"""`hopfield-cli`: finds the command, and turns bad input into one line and exit status 2."""

import argparse
import errno
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from hopfield_gui.cli.output import add_output_option, printing_to
from hopfield_gui.cli.wildcards import expand_wildcards, named_files
from hopfield_gui.core.errors import InputError
from hopfield_gui.core.threads import use_one_blas_thread

COMMANDS = ("patterns", "recall", "by-hand", "experiment", "sweep", "read")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # Closed by the caller.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w"))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Labels and names may be in any script.


def _parse(words: list[str]) -> argparse.Namespace:
    parser = _Parser(prog="hopfield-cli", description="Hopfield Lab without the window.")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    if "--version" in words[:1]:
        from importlib.metadata import version  # slow to import, and wanted only here

        print("Hopfield Lab", version("hopfield-lab"))
        parser.exit()
    commands = parser.add_subparsers(dest="command", required=True)
    # Only the named command is loaded, so that none pays for another's imports.
    for name in [name for name in COMMANDS if [name] == words[:1]] or COMMANDS:
        module = import_module(f"hopfield_gui.cli.{name.replace('-', '_')}")
        command = commands.add_parser(
            name, help=(module.__doc__ or "").split("\n")[0], description=module.__doc__
        )
        module.add_arguments(command)
        add_output_option(command)
        command.set_defaults(run=module.run)
    arguments, rest = parser.parse_known_args(words)
    # argparse takes only one run of files; those after an option are left over.
    if rest and ("files" not in arguments or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.files = arguments.files + rest
    expand_wildcards(arguments)
    return arguments


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports one as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def main(argv: Sequence[str] | None = None) -> int:
    use_one_blas_thread()
    _prepare_streams()
    try:
        try:
            arguments = _parse(list(sys.argv[1:] if argv is None else argv))
            with printing_to(arguments.output, named_files(arguments)):
                arguments.run(arguments)
        finally:
            sys.stdout.flush()
    except InputError as error:
        print("hopfield-cli:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except OSError as error:
        # Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _is_closed_pipe(error):  # There the reader has only seen enough.
            print(f"hopfield-cli: {error.filename or 'standard output'}: {error.strerror}.", file=sys.stderr)
            return 2
    except KeyboardInterrupt:
        return 130
    return 0
