"""What start.py can do once it has set up: open the window, test, lint or build."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from environment import ROOT, SetupError, prepare, say
from system_packages import install_missing, leave_sudo

_CODE = ("hopfield_gui", "assets", "packaging", "tests")
_LINTERS = (("ruff", "check", *_CODE), ("ruff", "format", "--check", *_CODE), ("mypy",), ("lint-imports",))


def main(words: list[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(words)
    if arguments.lowest and arguments.test is None:
        parser.error("--lowest goes with --test")
    try:
        install_missing(building=arguments.build)
        leave_sudo(ROOT)
        if arguments.test is not None:
            return _test(arguments.test, arguments.lowest)
        if arguments.test_versions is not None:
            return _test_versions(arguments.test_versions)
        if arguments.lint:
            return _lint()
        if arguments.build:
            return subprocess.call([prepare("build"), ROOT / "packaging/bundle/build_app.py"])
        if arguments.cli is not None:
            return _become(prepare().with_name("hopfield-cli"), *arguments.cli)
        # -P, or a random.py in the user's folder would stand in for Python's own.
        return _become(prepare(), "-P", "-m", "hopfield_gui", "--", *arguments.files)
    except (SetupError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("Stopped. The same command can be run again.")
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description="Set up Hopfield Lab and open its window.", allow_abbrev=False
    )
    parser.add_argument("files", nargs="*", metavar="FILE", help="a project, patterns or images to open")
    parser.add_argument("--lowest", action="store_true", help="before --test: use the oldest dependencies")
    task, rest = parser.add_mutually_exclusive_group(), argparse.REMAINDER
    task.add_argument("--cli", nargs=rest, help="run hopfield-cli with the words that follow")
    task.add_argument("--test", nargs=rest, help="run the tests; the words that follow go to pytest")
    task.add_argument(
        "--test-versions",
        nargs="*",
        metavar="PYTHON",
        help="run the tests with the oldest dependencies, then on each other Python with the newest",
    )
    task.add_argument("--lint", action="store_true", help="check style, types and imports")
    task.add_argument("--build", action="store_true", help="build the self-contained app in dist/")
    return parser


def _become(program: Path, *words: str) -> int:
    if sys.platform != "win32":  # on Windows, exec would return to the prompt at once
        os.execv(program, [str(program), *words])
    return subprocess.call([program, *words])


def _test(words: list[str], lowest: bool) -> int:
    if sys.platform == "win32":  # where Qt finds no fonts off screen
        os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
    return subprocess.call([prepare("test", lowest=lowest), "-m", "pytest", *words], cwd=ROOT)


def _test_versions(pythons: list[str]) -> int:
    statuses = {"the oldest dependencies": _test([], lowest=True)}
    for python in pythons:
        statuses[python] = subprocess.call([python, ROOT / "packaging/start.py", "--test"])
    return _summarize(statuses)


def _lint() -> int:
    tools = prepare("lint", "test").parent
    return _summarize(
        {
            " ".join([tool, *words[:1]]): subprocess.call([tools / tool, *words], cwd=ROOT)
            for tool, *words in _LINTERS
        }
    )


def _summarize(statuses: dict[str, int]) -> int:
    for name, status in statuses.items():
        say(f"{name}: {'FAILED' if status else 'passed'}")
    return int(any(statuses.values()))
