"""Tries PeerDesk for Windows under Wine, on a copy of the files as they stand.

python tools/wine/run.py test [ARGUMENT...]  run the tests; arguments go to pytest
python tools/wine/run.py build               build the installer, into dist/
xvfb-run python tools/wine/run.py install    install it, self-test it, open its window, and uninstall it

Use the Python of .venv. docs/installing.md lists the programs that this needs.
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import machine

ROOT = Path(__file__).resolve().parents[2]
COPY = machine.HOME / "checkout"
"""Its .venv and build/ are for Windows, and so can't be those of the checkout."""
_PACKAGE = "import toolbox, windows; windows.package(toolbox.BUILD / 'frozen' / 'PeerDesk')"
_OUR_KEYS = ("org.peerdesk.PeerDesk", "PeerDesk.Project", ".peerdesk")
_SECONDS_FOR_THE_WINDOW = 60


def copy_checkout() -> None:
    COPY.mkdir(exist_ok=True)
    for old in COPY.iterdir():
        if old.is_dir() and old.name not in (".venv", "build"):
            shutil.rmtree(old)
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0")[:-1]:
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, COPY / name)
    shared = COPY.with_name("shared")
    shared.unlink(missing_ok=True)
    shared.symlink_to(ROOT.with_name("shared"))


def test(*arguments: str) -> None:
    copy_checkout()
    machine.run(machine.PYTHON, "installer/bootstrap.py", "test", *arguments, cwd=COPY)


def build() -> None:
    copy_checkout()
    machine.run(machine.PYTHON, "installer/build.py", "--no-package", cwd=COPY)
    stand_ins = [
        path for path in (COPY / "build" / "frozen").rglob("*") if path.name.lower() in machine.STAND_INS
    ]
    require(not stand_ins, "the application holds none of Wine's stand-ins")
    # Debian has NSIS only as a Linux program.
    subprocess.check_call([sys.executable, "-c", _PACKAGE], cwd=COPY / "installer")
    shutil.copytree(COPY / "dist", ROOT / "dist", dirs_exist_ok=True)


def install() -> None:
    (installer,) = (ROOT / "dist").glob("PeerDesk-*-setup.exe")
    machine.run(installer, "/S")
    (window,) = machine.PREFIX.glob("drive_c/users/*/AppData/Local/Programs/PeerDesk/PeerDesk.exe")
    require(
        len(_traces()) == len(_OUR_KEYS) + 1,
        "the menu entry, the file type and the uninstaller are registered",
    )
    machine.run(window.with_name("peerdesk-cli.exe"), "--self-test")
    machine.run(window, "--self-test")
    with machine.start(window):
        try:
            require(_window_opens(), "the window opens")
            status = machine.start(installer, "/S").wait()
            require(status != 0 and window.exists(), "the installer leaves a running PeerDesk alone")
        finally:
            machine.stop_everything()
    machine.run(installer, "/S")
    machine.run(window.with_name("Uninstall.exe"), "/S")
    require(not _traces() and not window.parent.exists(), "uninstalling leaves nothing behind")


def _window_opens() -> bool:
    for _ in range(_SECONDS_FOR_THE_WINDOW):
        search = ["xdotool", "search", "--onlyvisible", "--name", "^Untitled.*PeerDesk$"]
        if subprocess.run(search, capture_output=True).returncode == 0:
            return True
        time.sleep(1)
    return False


def _traces() -> list[object]:
    # Wine writes its registry to the disk as it ends.
    machine.wait_until_idle()
    registry = (machine.PREFIX / "user.reg").read_text(encoding="utf-8")
    keys = [key for key in _OUR_KEYS if f"\\{key}]" in registry]
    return [*keys, *machine.PREFIX.rglob("PeerDesk.lnk")]


def require(holds: bool, claim: str) -> None:
    if not holds:
        sys.exit(f"not true: {claim}")
    print(f"ok: {claim}", flush=True)


if __name__ == "__main__":
    commands = {"test": test, "build": build, "install": install}
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    machine.set_up()
    commands[sys.argv[1]](*sys.argv[2:])
