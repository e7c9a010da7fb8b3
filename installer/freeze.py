"""The part of build.py that runs inside the build's environment."""

import sys

import linux
import macos
import PyInstaller.__main__
import windows
from icons import draw_icons
from toolbox import BUILD, DIST, RECIPES, bytes_in, say, self_test

_SYSTEMS = {
    "linux": ("PeerDesk/peerdesk", linux.package),
    "win32": ("PeerDesk/peerdesk-cli.exe", windows.package),
    "darwin": ("PeerDesk.app/Contents/MacOS/peerdesk", macos.package),
}


def main() -> None:
    program, package = _SYSTEMS[sys.platform]
    frozen = BUILD / "frozen"
    draw_icons()
    folders = [f"--distpath={frozen}", f"--workpath={BUILD / 'work'}"]
    PyInstaller.__main__.run([str(RECIPES / "peerdesk.spec"), "--clean", "--log-level=WARN", *folders])
    self_test(frozen / program)
    DIST.mkdir(exist_ok=True)
    application = frozen / program.partition("/")[0]
    packages = [] if "--no-package" in sys.argv else package(application)
    for path in (application, *packages):
        say(f"{bytes_in(path) / 1e6:4.0f} MB  {path}")


if __name__ == "__main__":
    main()
