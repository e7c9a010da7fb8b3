"""Files that would exhaust the memory, and disks that are full. Each runs in a process with a real limit."""

import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest

from peerdesk.files.reading import Reading
from peerdesk.model.workshop import Paper, Reviewer, Workshop
from peerdesk.workflow.project import Project
from peerdesk.workflow.storage.saving import open_project, save_project
from tests.support import DEMO

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="other systems don't enforce these limits")

_LIMITED = """
import resource, signal, sys
from peerdesk.__main__ import main
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
resource.setrlimit(getattr(resource, sys.argv[1]), (int(sys.argv[2]),) * 2)
sys.exit(main(sys.argv[3:]))
"""


def refusal_under(limit, size, *arguments):
    command = [sys.executable, "-B", "-c", _LIMITED, limit, str(size), *map(str, arguments)]
    # numpy reserves address space for each core.
    finished = subprocess.run(
        command, capture_output=True, text=True, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    )
    assert "Traceback" not in finished.stderr
    assert finished.returncode == 2
    return finished.stderr.splitlines()[-1]


def in_two_gibibytes(*arguments):
    return refusal_under("RLIMIT_AS", 2 << 30, *arguments)


@pytest.mark.parametrize(("size", "cause"), [(3 << 30, "bytes, which is the most"), (2 << 30, "too large")])
def test_a_huge_receipt(write, size, cause):
    os.truncate(path := write("receipt.json", "{"), size)
    assert cause in in_two_gibibytes("verify", path)


@pytest.mark.parametrize("cell", ["<v>1</v>", "<f>1</f><v>1</v>"])
def test_a_cell_in_row_two_billion(write, tmp_path, cell):
    far = f'<row r="2000000000"><c r="A2000000000">{cell}</c></row></sheetData>'.encode()
    with (
        zipfile.ZipFile(write("near.xlsx", {"papers": [["paper"], ["A"]]})) as near,
        zipfile.ZipFile(tmp_path / "far.xlsx", "w") as book,
    ):
        for name in near.namelist():
            book.writestr(name, near.read(name).replace(b"</sheetData>", far))
    assert "more rows than Excel allows" in in_two_gibibytes("assign", tmp_path / "far.xlsx")


def test_thirty_one_million_rows(write):
    path = write("papers.csv", b"paper\n" + b"1\n" * 31_000_000)
    assert "more than 30,000,000 rows" in in_two_gibibytes("assign", path)


def test_a_project_that_unzips_a_thousand_to_one(tmp_path):
    with zipfile.ZipFile(tmp_path / "x.peerdesk", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("project.json", b" " * (64 << 20))
        archive.writestr("padding", np.random.default_rng(0).bytes(1 << 20))
    assert "would unzip to over" in in_two_gibibytes("assign", tmp_path / "x.peerdesk")


def test_a_real_project_of_zeros_is_not_taken_for_one(tmp_path):
    papers, reviewers = (tuple(kind(str(n)) for n in range(2500)) for kind in (Paper, Reviewer))
    workshop = Workshop(papers, reviewers, scores=np.zeros((2500, 2500)))
    save_project(Project(reading=Reading(workshop=workshop)), tmp_path / "x.peerdesk")
    assert open_project(tmp_path / "x.peerdesk").workshop.shape == (2500, 2500)


@pytest.mark.parametrize(("name", "room"), [("out.csv", 2000), ("out.xlsx", 2000), ("out.xlsx", 20_000)])
def test_an_export_without_room_says_so_and_no_more(tmp_path, name, room):
    message = refusal_under("RLIMIT_FSIZE", room, "assign", *DEMO, "--q", "0.8", "--out", tmp_path / name)
    assert "Not saved" in message
    assert list(tmp_path.iterdir()) == []
