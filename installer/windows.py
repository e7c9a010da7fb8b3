"""Packages the application as a per-user installer, with NSIS 3."""

import os
import shutil
import sys
from pathlib import Path

from toolbox import DIST, FILE_TYPE, ICONS, PUBLISHER, RECIPES, bytes_in, run

from peerdesk.model.version import VERSION


def package(application: Path) -> list[Path]:
    """NSIS also runs on Linux, so this can package an application that was frozen under Wine."""
    installer = DIST / f"PeerDesk-{VERSION}-setup.exe"
    values = {
        "VERSION": VERSION,
        "PUBLISHER": PUBLISHER,
        "FILE_TYPE": FILE_TYPE,
        "FILES": application / "*",
        "KIBIBYTES": bytes_in(application) // 1024,
        "ICON": ICONS / "peerdesk.ico",
        "INSTALLER": installer,
    }
    definitions = [f"-D{key}={value}" for key, value in values.items()]
    run(_compiler(), "-V2", "-WX", *definitions, RECIPES / "peerdesk.nsi")
    return [installer]


def version_resource() -> object:
    """What Explorer shows under Properties."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    words = dict.fromkeys(("ProductName", "FileDescription"), "PeerDesk")
    words |= {"CompanyName": PUBLISHER, "FileVersion": VERSION, "ProductVersion": VERSION}
    # 0x409 is English, and 1200 (0x4B0) is Unicode.
    table = info.StringTable("040904B0", [info.StringStruct(*each) for each in words.items()])
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [info.StringFileInfo([table]), info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])],
    )


def _compiler() -> str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    found = shutil.which("makensis") or shutil.which("makensis", path=usual)
    return found or sys.exit("Install NSIS 3 first.")
