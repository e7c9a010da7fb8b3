"""Sets up Wine with a Windows Python, and runs programs in it.

Wine 8 lacks some things that Windows 10 has. Their stand-ins go into Wine's own system folder, where no
package can pick them up unnoticed.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

HOME = Path.home() / ".cache" / "peerdesk-wine"
PREFIX = HOME / "prefix"
PYTHON = HOME / "python" / "python.exe"
STAND_INS = ("ucrtbase.dll", "bcryptprimitives.dll", "icuuc.dll", "mscms.dll")
_SYSTEM = PREFIX / "drive_c" / "windows" / "system32"
_ENVIRONMENT = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # Without mscoree and mshtml, Wine doesn't offer to download .NET and a browser.
    "WINEDLLOVERRIDES": "ucrtbase,mscms=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
    "LC_ALL": "C.UTF-8",
}
# As `conda activate` would, so that PyInstaller finds the libraries of conda's Python. Other programs must
# not see them: they break Wine's first start, and would hide a library that the installer lacks.
_FOR_PYTHON = {"WINEPATH": f"Z:{PYTHON.parent / 'Library' / 'bin'}"}
_COMPILER = "x86_64-w64-mingw32-gcc"
_RANDOM_BYTES = """
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
    return SystemFunction036(buffer, (ULONG)length);
}
"""
# Qt asks for the screen's colour profile, and carries on without one. Wine would abort instead.
_COLOUR_FUNCTIONS = (
    "GetColorProfileFromHandle",
    "CloseColorProfile",
    "WcsCreateIccProfile",
    "OpenColorProfileW",
)


def start(*command: object, cwd: Path | None = None) -> subprocess.Popen[bytes]:
    """Python under Wine can't start if one of its three streams is a plain file, so all are pipes."""
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    environment = os.environ | _ENVIRONMENT | (_FOR_PYTHON if command[0] == PYTHON else {})
    return subprocess.Popen(["wine", *map(str, command)], env=environment, cwd=cwd, **streams)


def run(*command: object, cwd: Path | None = None) -> None:
    with start(*command, cwd=cwd) as process:
        process.stdin.close()
        for line in process.stdout:
            print(line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        raise SystemExit(f"This ended with status {process.returncode}: {' '.join(map(str, command))}")


def wait_until_idle() -> None:
    subprocess.check_call(["wineserver", "--wait"], env=os.environ | _ENVIRONMENT)


def stop_everything() -> None:
    subprocess.call(["wineserver", "--kill"], env=os.environ | _ENVIRONMENT)
    wait_until_idle()


def set_up() -> None:
    is_ready = HOME / "ready"
    if is_ready.exists():
        return
    # Later versions copy files with CopyFile2 and ask WMI for the system's name. Wine 8 can do neither.
    _install_from_conda_forge(PYTHON.parent, "python=3.11")
    run("wineboot", "--init")
    run("winecfg", "-v", "win10")
    wait_until_idle()
    shutil.copyfile(PYTHON.with_name("ucrtbase.dll"), _SYSTEM / "ucrtbase.dll")
    _compile("bcryptprimitives.dll", "source.c", _RANDOM_BYTES)
    failing = "".join(f"__declspec(dllexport) void *{name}() {{ return 0; }}\n" for name in _COLOUR_FUNCTIONS)
    _compile("mscms.dll", "source.c", failing)
    _add_icu()
    # Off screen, Qt finds only the fonts in this folder, which Wine leaves empty.
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(Path("/usr/share/fonts/truetype/dejavu", name), _SYSTEM.with_name("Fonts"))
    is_ready.touch()


def _add_icu() -> None:
    """Windows has ICU's functions under plain names. In conda's build, each name ends in the version."""
    _install_from_conda_forge(HOME / "icu", "--no-deps", "icu")
    folder = HOME / "icu" / "Library" / "bin"
    (common,) = folder.glob("icuuc[0-9]*.dll")
    version = common.stem.removeprefix("icuuc")
    for library in (common, folder / f"icudt{version}.dll"):
        shutil.copy(library, _SYSTEM)
    listing = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", common], text=True)
    names = re.findall(rf"(?m)\] (\w+)_{version}$", listing)
    forwards = "".join(f"{name} = {common.stem}.{name}_{version}\n" for name in names)
    _compile("icuuc.dll", "source.def", f"EXPORTS\n{forwards}")


def _compile(library: str, source_name: str, source: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, source_name)
        path.write_text(source)
        subprocess.check_call([_COMPILER, "-shared", "-o", _SYSTEM / library, path, "-ladvapi32"])


def _install_from_conda_forge(folder: Path, *packages: str) -> None:
    options = ("--yes", "--quiet", "--platform", "win-64", "--channel", "conda-forge", "--prefix", folder)
    environment = os.environ | {"CONDA_OVERRIDE_WIN": "10"}
    subprocess.check_call(["micromamba", "create", *options, *packages], env=environment)
