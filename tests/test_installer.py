"""The parts of the build that need no PyInstaller. The build itself ends in a self-test."""

import configparser
import os
import subprocess
import sys
from importlib.metadata import PathDistribution, distribution
from pathlib import Path
from xml.etree import ElementTree

import contents
import launcher
import notices
import pytest
from toolbox import RECIPES, bytes_in, retried, self_test

from peerdesk.files.endings import PROJECT_ENDING


@pytest.mark.parametrize(
    ("name", "is_used"),
    [
        ("PySide6/Qt/plugins/platforms/libqxcb.so", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        (r"PySide6\plugins\platforms\qwindows.dll", True),
        (r"PySide6\plugins\platforms\qoffscreen.dll", True),
        (r"PySide6\plugins\iconengines\qsvgicon.dll", True),
        ("peerdesk/docs/images/assign.png", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        (r"PySide6\plugins\tls\qschannelbackend.dll", False),
        ("ucrtbase.dll", False),
        ("icuuc78.dll", False),
        ("bcryptprimitives.dll", False),
        ("api-ms-win-crt-heap-l1-1-0.dll", False),
        ("VCRUNTIME140.dll", True),
        (r"PySide6\translations\qt_de.qm", False),
    ],
)
def test_each_system_keeps_the_parts_of_qt_that_it_needs(name, is_used):
    assert contents.is_used(name) == is_used


def test_a_library_goes_with_the_last_plugin_that_needs_it_and_namesakes_both_stay(monkeypatch):
    needs = {"linalg.so": ["libblas.so"], "libblas.so": ["libfortran.so"], "libqvnc.so": ["libNetwork.so"]}
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(contents, "_needed_by", lambda source: needs.get(source.rpartition("/")[2], []))
    used = ["a/libblas.so", "a/libfortran.so", "b/libfortran.so"]
    unused = ["PySide6/Qt/plugins/platforms/libqvnc.so", "PySide6/Qt/lib/libNetwork.so"]
    binaries = [(name, f"{sys.prefix}/{name}", "BINARY") for name in used + unused]
    binaries.append(("linalg.so", f"{sys.prefix}/linalg.so", "EXTENSION"))
    links = [("libblas.so", used[0], "SYMLINK"), ("libNetwork.so", unused[1], "SYMLINK")]
    kept, kept_links = contents.trimmed(binaries, links)
    assert ([name for name, _, _ in kept], kept_links) == ([*used, "linalg.so"], links[:1])


def test_a_library_is_shipped_only_with_its_licence(write):
    assert "NumPy Developers" in notices.licence_of(distribution("numpy"))
    folder = write("bare-1.dist-info/METADATA", "Name: bare\nVersion: 1\n").parent
    with pytest.raises(LookupError, match="bare comes with no licence file"):
        notices.licence_of(PathDistribution(folder))


def test_the_menu_entry_opens_the_file_type_of_projects():
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(RECIPES / "peerdesk.desktop")
    (file_type,) = ElementTree.parse(RECIPES / "file-type.xml").getroot()
    assert entry["Desktop Entry"]["MimeType"] == f"{file_type.get('type')};"
    assert file_type.find("{*}glob").get("pattern") == f"*{PROJECT_ENDING}"


@pytest.mark.parametrize("original", [{}, {"LD_LIBRARY_PATH_ORIG": "/theirs"}])
def test_programs_that_the_application_starts_get_none_of_its_libraries(monkeypatch, original):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", {"LD_LIBRARY_PATH": "/ours", "QT_PLUGIN_PATH": "/ours", **original})
    launcher.hide_bundled_libraries()
    assert "/ours" not in os.environ.values()
    assert os.environ.get("LD_LIBRARY_PATH") == original.get("LD_LIBRARY_PATH_ORIG")


@pytest.mark.skipif(os.name == "nt", reason="uses a shell script")
def test_a_failed_self_test_stops_the_build(write):
    program = write("peerdesk", "#!/bin/sh\nexit 1\n")
    program.chmod(0o755)
    with pytest.raises(SystemExit, match="failed"):
        self_test(program)


def test_a_link_does_not_count_its_file_twice(write):
    library = write("application/library", bytes(10_000))
    library.with_name("link").symlink_to("library")
    assert 10_000 <= bytes_in(library.parent) < 10_100


def test_notices_by_any_name_are_gathered():
    assert "METIS" in notices.licence_of(distribution("highspy"))


def test_a_step_that_fails_now_and_then_is_tried_five_times(monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    with pytest.raises(FileNotFoundError):
        retried((RECIPES / "absent").read_text)
    assert len(pauses) == 4


def test_the_self_test_says_why_it_could_not_start():
    code = (
        "from peerdesk.gui import self_test as s, unattended as u; u.MainWindow = lambda: 1/0; s.self_test()"
    )
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert finished.returncode == 1
    assert "ZeroDivisionError" in finished.stderr


@pytest.mark.skipif(not Path("/usr/share/common-licenses/Apache-2.0").exists(), reason="needs Debian's texts")
def test_a_library_that_only_names_the_apache_licence_gets_its_text():
    notice = notices.licence_of(distribution("nicknames"))
    assert notice.startswith("By Carlton Northern")
    assert "Version 2.0, January 2004" in notice
