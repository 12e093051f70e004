"""The window says why it cannot open, and never refuses a set-up that would work."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from tempfile import TemporaryDirectory

import pytest

from hopfield_gui.gui import preflight

SETTINGS = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XDG_SESSION_TYPE")
ABSENT = "libabsent.so.1"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or a library")


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def plugins_load(monkeypatch):
    """A computer has the libraries for X or for Wayland, and need not have both."""
    monkeypatch.setattr(preflight, "_plugin_problem", lambda platform: None)


@pytest.fixture
def x_server(monkeypatch):
    if not shutil.which("Xvfb") or preflight.missing_libraries(["xcb"]):
        pytest.skip("needs Xvfb and Qt's X libraries")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-terminate"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        yield server
        server.send_signal(signal.SIGCONT)
        server.terminate()


@pytest.fixture
def wayland_socket(monkeypatch):
    # Not tmp_path, which can be too long for a socket's name.
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as server:
        server.bind(f"{folder}/wayland-7")
        server.listen()
        monkeypatch.setenv("XDG_RUNTIME_DIR", folder)
        monkeypatch.setenv("WAYLAND_DISPLAY", "wayland-7")
        yield server


@pytest.fixture
def absent_library(monkeypatch):
    """Qt's X plugin fails as the loader fails when a library is not there."""
    load = preflight._loading_error
    monkeypatch.setitem(preflight.LIBRARIES, "xcb", {ABSENT: "libabsent1", "libgone.so.2": "libgone2"})
    monkeypatch.setattr(
        preflight, "_loading_error", lambda name: load(ABSENT if "qxcb" in str(name) else name)
    )


def test_the_command_exits_with_two_lines_and_no_abort():
    ended = subprocess.run([sys.executable, "-m", "hopfield_gui"], capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert ended.stderr.startswith("hopfield-gui: ")
    assert len(ended.stderr.splitlines()) <= 2


def test_no_display_points_to_the_command_line(plugins_load):
    problem = preflight.startup_problem()
    assert "DISPLAY is not set" in problem and "hopfield-cli" in problem


def test_a_display_that_is_none_is_named(monkeypatch, plugins_load):
    monkeypatch.setenv("DISPLAY", "nonsense")
    assert "nonsense does not answer" in preflight.startup_problem()


def test_qt_can_still_connect_after_the_check(x_server):
    """This server quits when its last client leaves."""
    script = (
        "import time; from hopfield_gui.gui.preflight import startup_problem;"
        "assert startup_problem() is None; time.sleep(0.2);"
        "from PySide6.QtGui import QGuiApplication; print(QGuiApplication([]).platformName())"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).strip() == "xcb"


def test_a_server_that_hangs_is_not_waited_for(x_server, monkeypatch):
    monkeypatch.setattr(preflight, "_PATIENCE_SECONDS", 0.1)
    x_server.send_signal(signal.SIGSTOP)
    assert f"{os.environ['DISPLAY']} does not answer" in preflight.startup_problem()


@pytest.mark.parametrize("platform", ["offscreen", "minimal", "vnc:size=800x600", "xcb;offscreen"])
def test_platforms_without_a_display_are_let_through(monkeypatch, platform):
    monkeypatch.setenv("QT_QPA_PLATFORM", platform)
    assert preflight.startup_problem() is None


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_other_systems_need_no_display_variable(monkeypatch, system):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        assert preflight.startup_problem() is None


def test_wayland_needs_no_x_display(wayland_socket, plugins_load):
    assert preflight.startup_problem() is None


def test_a_dead_wayland_display_is_named(wayland_socket, plugins_load):
    wayland_socket.close()
    assert "wayland-7 does not answer" in preflight.startup_problem()


def test_x_stands_in_for_a_dead_wayland_display(wayland_socket, x_server):
    wayland_socket.close()
    assert preflight.startup_problem() is None


def test_missing_libraries_come_with_one_command_for_all(absent_library, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: name)
    cause, command = preflight.startup_problem().splitlines()
    assert ABSENT in cause
    assert command == "sudo apt-get install libabsent1 libgone2"


def test_without_apt_every_missing_library_is_named(absent_library, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    problem = preflight.startup_problem()
    assert f"{ABSENT}, libgone.so.2" in problem and "apt-get" not in problem


def test_a_library_outside_the_table_is_named_by_the_loader(absent_library, monkeypatch):
    monkeypatch.setitem(preflight.LIBRARIES, "xcb", {})
    assert preflight.startup_problem().startswith(f"Qt cannot be loaded: {ABSENT}")
