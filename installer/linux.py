"""Packages the application as a .deb and as a portable archive."""

import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from icons import LINUX_SIDES
from toolbox import BUILD, DIST, ICONS, PUBLISHER, RECIPES, bytes_in, run

from peerdesk.model.resources import resource
from peerdesk.model.version import VERSION


def package(application: Path) -> list[Path]:
    return [_deb(application), _archive(application)]


def _archive(application: Path) -> Path:
    archive = DIST / f"PeerDesk-{VERSION}-linux-{platform.machine()}.tar.xz"
    options = ("--owner=0", "--group=0", "--sort=name", "--use-compress-program=xz -T0")
    run("tar", "--create", *options, "--file", archive, application.name, cwd=application.parent)
    return archive


def _deb(application: Path) -> Path:
    root = BUILD / "deb"
    shutil.copytree(application, root / "usr/lib/peerdesk", symlinks=True)
    for source, name in _shared_files(application):
        (root / "usr/share" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / "usr/share" / name)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/peerdesk").symlink_to("../lib/peerdesk/peerdesk")
    (root / "DEBIAN").mkdir()
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    fields = {"version": VERSION, "architecture": architecture, "publisher": PUBLISHER}
    fields |= {"kibibytes": str(bytes_in(root) // 1024), "libraries": _system_packages(root)}
    (root / "DEBIAN/control").write_text((RECIPES / "control").read_text().format_map(fields))
    for path in (root, *root.rglob("*")):
        if not path.is_symlink():
            path.chmod(0o755 if path.is_dir() or path.name == "peerdesk" else 0o644)
    deb = DIST / f"peerdesk_{VERSION}_{architecture}.deb"
    run("dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, deb)
    return deb


def _shared_files(application: Path) -> Iterator[tuple[Path, str]]:
    """dpkg's triggers refresh the menus, the icons and the file types, so the package needs no scripts."""
    yield RECIPES / "peerdesk.desktop", "applications/peerdesk.desktop"
    yield RECIPES / "file-type.xml", "mime/packages/peerdesk.xml"
    yield application / "NOTICES.txt", "doc/peerdesk/copyright"
    yield resource("icon.svg"), "icons/hicolor/scalable/apps/peerdesk.svg"
    for side in LINUX_SIDES:
        yield ICONS / f"{side}.png", f"icons/hicolor/{side}x{side}/apps/peerdesk.png"


def _system_packages(root: Path) -> str:
    """The packages of the libraries that the application needs and doesn't carry, as a Depends line."""
    carried = root / "usr/lib/peerdesk/_internal"
    binaries = [path for path in carried.rglob("*.so*") if not path.is_symlink()]
    # dpkg-shlibdeps runs only beside such a file.
    (BUILD / "debian").mkdir()
    (BUILD / "debian/control").touch()
    command = ["dpkg-shlibdeps", "-O", "--warnings=0", f"-l{carried}", *map(str, binaries)]
    found = subprocess.run(command, cwd=BUILD, text=True, stdout=subprocess.PIPE)
    if found.returncode:
        sys.exit("Could not tell which packages the application needs; the reason is above.")
    return found.stdout.strip().removeprefix("shlibs:Depends=")
