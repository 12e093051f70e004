"""Finding out, before Qt aborts with a misleading message, why no window can open.

The set-up script reads the table of libraries too, so importing this needs only the standard library.
"""

import ctypes
import os
import shutil
import socket
import sys
import threading
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

# What Qt's Linux wheels leave to the system, each with its Debian package. "any" is for every platform.
LIBRARIES = {
    "any": {
        "libEGL.so.1": "libegl1",
        "libGL.so.1": "libgl1",
        "libX11.so.6": "libx11-6",
        "libdbus-1.so.3": "libdbus-1-3",
        "libfontconfig.so.1": "libfontconfig1",
        "libfreetype.so.6": "libfreetype6",
        "libglib-2.0.so.0": "libglib2.0-0",
        "libxkbcommon.so.0": "libxkbcommon0",
    },
    "xcb": {
        "libX11-xcb.so.1": "libx11-xcb1",
        "libxcb-cursor.so.0": "libxcb-cursor0",
        "libxcb-icccm.so.4": "libxcb-icccm4",
        "libxcb-image.so.0": "libxcb-image0",
        "libxcb-keysyms.so.1": "libxcb-keysyms1",
        "libxcb-randr.so.0": "libxcb-randr0",
        "libxcb-render-util.so.0": "libxcb-render-util0",
        "libxcb-render.so.0": "libxcb-render0",
        "libxcb-shape.so.0": "libxcb-shape0",
        "libxcb-shm.so.0": "libxcb-shm0",
        "libxcb-sync.so.1": "libxcb-sync1",
        "libxcb-util.so.1": "libxcb-util1",
        "libxcb-xfixes.so.0": "libxcb-xfixes0",
        "libxcb-xkb.so.1": "libxcb-xkb1",
        "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    },
    "wayland": {
        "libwayland-client.so.0": "libwayland-client0",
        "libwayland-cursor.so.0": "libwayland-cursor0",
    },
}
_PATIENCE_SECONDS = 10.0
_WAY_OUT = "Start it from a desktop or over ssh -X, or use hopfield-cli, which needs no display."


def startup_problem() -> str | None:
    """Why the window cannot open, and what to do about it; None if it can."""
    platforms = wanted_platforms()
    try:
        import_module("PySide6.QtWidgets")
    except ImportError as error:
        return _loading_problem(error, platforms)
    problems = []
    for platform in platforms:
        if platform not in ("xcb", "wayland"):
            return None
        problem = _plugin_problem(platform) or (_x_problem() if platform == "xcb" else _wayland_problem())
        if problem is None:
            return None
        problems.append(problem)
    return problems[0] if problems else None


def wanted_platforms() -> list[str]:
    """The platform plugins that Qt will try on Linux, in order. Other systems need no checking."""
    if sys.platform != "linux":
        return []
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        names = [entry.partition(":")[0].lower() for entry in chosen.split(";") if entry]
        return ["wayland" if name.startswith("wayland") else name for name in names]
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        return ["wayland", "xcb"]
    return ["xcb"]


def missing_libraries(platforms: Iterable[str]) -> dict[str, str]:
    """Those that do not load, each with its Debian package."""
    return {
        library: package
        for group in ("any", *platforms)
        for library, package in LIBRARIES.get(group, {}).items()
        if _loading_error(library)
    }


def _loading_error(library: str | Path) -> OSError | None:
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        return error
    return None


def _loading_problem(error: Exception, platforms: list[str]) -> str:
    # The loader stops at the first missing library; naming them all saves a round for each.
    missing = missing_libraries(platforms) if platforms else {}
    if not any(library in str(error) for library in missing):
        return f"Qt cannot be loaded: {error}"
    if not shutil.which("apt-get"):
        return f"Qt needs {', '.join(missing)}. Install what provides each with your package manager."
    first, *others = missing
    what = f"{first} and {len(others)} more, which are" if others else f"{first}, which is"
    return f"Qt needs {what} not installed. Run:\nsudo apt-get install {' '.join(missing.values())}"


def _plugin_problem(platform: str) -> str | None:
    from PySide6.QtCore import QLibraryInfo

    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms")
    for plugin in (folder / f"libq{platform}.so", folder / f"libq{platform}-generic.so"):
        if plugin.exists() and (error := _loading_error(plugin)):
            return _loading_problem(error, [platform])
    return None


def _x_problem() -> str | None:
    display = os.environ.get("DISPLAY")
    if not display:
        return f"There is no display to open a window on (DISPLAY is not set).\n{_WAY_OUT}"
    answered = threading.Event()

    def connect() -> None:
        xcb = ctypes.CDLL("libxcb.so.1")
        xcb.xcb_connect.restype = ctypes.c_void_p
        # Left open: an X server resets, or quits, when its last client leaves.
        if not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None))):
            answered.set()

    # On a thread, because xcb waits for ever for a server that hangs.
    attempt = threading.Thread(target=connect, daemon=True)
    attempt.start()
    attempt.join(_PATIENCE_SECONDS)
    if answered.is_set():
        return None
    return f"The display {display} does not answer, or does not let this user in.\n{_WAY_OUT}"


def _wayland_problem() -> str | None:
    if os.environ.get("WAYLAND_SOCKET"):  # already connected by whoever started the program
        return None
    display = os.environ.get("WAYLAND_DISPLAY") or "wayland-0"
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(_PATIENCE_SECONDS)
        try:
            connection.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), display)))
        except OSError:
            return f"The Wayland display {display} does not answer.\n{_WAY_OUT}"
    return None
