"""Installing what a bare Linux lacks: Qt's libraries, a font, and Python's own installer."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from environment import SetupError, say

from hopfield_gui.gui.preflight import missing_libraries, wanted_platforms

_FONTS = Path("/usr/share/fonts")
# dpkg first finishes an interrupted run. One unreachable source fails the update, but not the install.
_APT = """export DEBIAN_FRONTEND=noninteractive
dpkg --configure -a
apt-get -qq update
apt-get -qq -o DPkg::Lock::Timeout=120 install --fix-broken --no-remove --no-install-recommends "$@"
"""


def install_missing(building: bool = False) -> None:
    """Uses apt. Where there is none, or no right to use it, the app itself names what it cannot load."""
    if sys.platform != "linux" or not shutil.which("apt-get"):
        return
    needs = _needs(building)
    if not needs:
        return
    say("This computer lacks some system packages, which apt will now install:")
    for reason, names in needs.items():
        print(f"  {reason}: {' '.join(names)}", file=sys.stderr, flush=True)
    packages = [name for names in needs.values() for name in names]
    if _as_root("sh", "-c", _APT, "sh", *packages):
        return
    advice = f"They could not be installed. As an administrator, run:\n  apt-get install {' '.join(packages)}"
    if not find_spec("ensurepip"):
        raise SetupError(advice)
    say(f"{advice}\nGoing on without them.")


def leave_sudo(checkout: Path) -> None:
    """Under sudo in a user's own checkout, go on as that user, so that no file of theirs becomes root's."""
    if sys.platform != "win32":
        import pwd

        owner = checkout.stat().st_uid
        if os.geteuid() == 0 and owner != 0 and os.environ.get("SUDO_UID") == str(owner):
            user = pwd.getpwuid(owner)
            os.initgroups(user.pw_name, user.pw_gid)
            os.setgid(user.pw_gid)
            os.setuid(owner)
            os.environ.update(HOME=user.pw_dir, USER=user.pw_name, LOGNAME=user.pw_name)


def _needs(building: bool) -> dict[str, list[str]]:
    """Debian packages, by what they are for."""
    version = f"{sys.version_info[0]}.{sys.version_info[1]}"
    platforms = ["xcb", "wayland"] if building else wanted_platforms()[:1]
    needs = {"for Qt to draw the window": list(missing_libraries(platforms).values())}
    if not find_spec("ensurepip"):
        needs["for Python to install packages"] = [f"python{version}-venv"]
    if not any(_FONTS.rglob("*.[ot]t[fc]")):
        needs["for the window's text"] = ["fonts-dejavu-core"]
    if building:
        tools = needs["for PyInstaller"] = [] if shutil.which("objdump") else ["binutils"]
        if sys.base_prefix == "/usr" and not any(Path("/usr/lib").glob(f"*/libpython{version}.so.1.0")):
            tools.append(f"libpython{version}")
    return {reason: names for reason, names in needs.items() if names}


def _as_root(*command: str) -> bool:
    if os.geteuid() != 0:
        if not shutil.which("sudo"):
            return False
        # With no terminal there is nobody to type a password, so sudo must fail and not ask.
        command = ("sudo", *command) if os.isatty(0) else ("sudo", "-n", *command)
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0
