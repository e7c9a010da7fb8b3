"""The licence notices of everything that the application carries, from what it really carries."""

import platform
import re
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions, version
from pathlib import Path
from urllib.request import urlopen

from contents import Entry, is_from_system
from toolbox import ROOT, retried

_LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice)(?!.*\.py[ci]?$)", re.IGNORECASE)
_QT_DISTRIBUTIONS = ("pyside6_essentials", "shiboken6")
_STANDARD_TEXTS = {
    "LGPL-3": "https://www.gnu.org/licenses/lgpl-3.0.txt",
    "GPL-3": "https://www.gnu.org/licenses/gpl-3.0.txt",
    "Apache-2.0": "https://www.apache.org/licenses/LICENSE-2.0.txt",
}
_QT = """\
Copyright The Qt Company Ltd. and other contributors. PeerDesk uses Qt, PySide6 and Shiboken6, unchanged,
under the GNU Lesser General Public License, version 3. That licence follows, with the GNU General Public
License that it builds on. The libraries are separate files in the application's PySide6 and shiboken6
folders, and you may replace them with builds of your own.

Their source: https://download.qt.io/official_releases/qt/ and
https://download.qt.io/official_releases/QtForPython/
The code by others inside Qt, such as ICU, and its terms: https://doc.qt.io/qt-6/licenses-used-in-qt.html"""
_COMPILED_IN = """\
Some of the libraries above contain further code, whose notices they don't pass on. Each place named here
has that code, or lists it, with its terms.

In cvxpy: Eigen, under the Mozilla Public License 2.0. https://gitlab.com/libeigen/eigen
In qdldl: SuiteSparse's AMD. https://github.com/osqp/qdldl-python
In clarabel: Rust crates. https://github.com/oxfordcontrol/Clarabel.rs
In Python: expat, libmpdec and others; on Windows and macOS, OpenSSL. https://docs.python.org/3/license.html"""


def notices(entries: list[Entry]) -> str:
    sources = {Path(source) for _, source, kind in entries if kind != "SYMLINK"}
    sections = [("PeerDesk", _text(ROOT / "LICENSE")), (f"Python {platform.python_version()}", _python())]
    qt_terms = "\n\n".join([_QT, _standard_text("LGPL-3"), _standard_text("GPL-3")])
    sections.append((f"Qt and PySide6 {version('shiboken6')}", qt_terms))
    sections += [(f"{each.name} {each.version}", licence_of(each)) for each in _carried(sources)]
    if sys.platform == "linux":
        sections += _debian_libraries([source for _, source, kind in entries if kind == "BINARY"])
    sections.append(("Code inside these libraries", _COMPILED_IN))
    rule = "=" * 40
    return "\n\n".join(f"{rule}\n{title}\n{rule}\n\n{text}" for title, text in sections) + "\n"


def licence_of(library: Distribution) -> str:
    files = [file for file in library.files or [] if _LICENCE_FILE.search(str(file))]
    if not files and library.metadata.get_all("License-Expression") == ["Apache-2.0"]:
        # This licence has one fixed text, and asks that a copy of it is passed on.
        return f"By {library.metadata['Author']}.\n\n{_standard_text('Apache-2.0')}"
    if not files:
        raise LookupError(f"{library.name} comes with no licence file, so it cannot be shipped as it is")
    return "\n\n".join(dict.fromkeys(_text(Path(file.locate())) for file in files))


def _carried(sources: set[Path]) -> list[Distribution]:
    # PyInstaller's own start-up program is copied in after the list of files is made.
    found = {"pyinstaller": distribution("pyinstaller")}
    for library in distributions():
        if any(Path(file.locate()) in sources for file in library.files or []):
            found[library.name.casefold()] = library
    return [found[name] for name in sorted(found) if name not in ("peerdesk", *_QT_DISTRIBUTIONS)]


def _python() -> str:
    places = [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), *Path(sys.base_prefix).glob("LICENSE*.txt")]
    return _text(next(filter(Path.exists, places), places[0]))


def _standard_text(name: str) -> str:
    """PySide6 and nicknames name their licences, but come without the texts."""
    if (path := Path("/usr/share/common-licenses", name)).exists():
        return _text(path)
    address = _STANDARD_TEXTS[name]
    return str(retried(lambda: urlopen(address, timeout=60).read()).decode())


def _debian_libraries(binaries: list[str]) -> Iterator[tuple[str, str]]:
    for name in sorted(Path(source).name for source in binaries if is_from_system(source)):
        if not name.startswith("libpython"):
            owners = subprocess.check_output(["dpkg-query", "--search", f"*-linux-gnu/{name}"], text=True)
            yield name, _text(Path("/usr/share/doc", owners.partition(":")[0], "copyright"))


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace").strip()
