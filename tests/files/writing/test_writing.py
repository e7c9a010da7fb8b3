import errno

import pytest
from openpyxl import load_workbook

from peerdesk import InputError
from peerdesk.files.writing.atomic import save
from peerdesk.files.writing.output import OutputTable
from peerdesk.files.writing.tables import write_tables
from peerdesk.workflow.data.blank_workbook import write_blank_workbook
from tests.support import bids_of, csv_rows, workshop_of

AWKWARD = ["=1+1", "+x", "-x9", "@a", "'=b", "<b>x</b>", "007", "1e3", "NA", "Zoë 李", 'a "b", c', "_x0041_"]


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_text_comes_back_as_it_went_out(tmp_path, ending):
    path = tmp_path / f"papers.{ending}"
    write_tables(path, [OutputTable("papers", ["paper", "title"], [[text, text] for text in AWKWARD])])
    assert [(paper.id, paper.title) for paper in workshop_of(path).papers] == list(
        zip(AWKWARD, AWKWARD, strict=True)
    )


def test_nothing_written_is_a_formula(tmp_path):
    table = OutputTable("t", ["=head"], [[text] for text in [*AWKWARD, "#N/A", "a\x00\uffff\ud800"]])
    write_tables(tmp_path / "t.xlsx", [table])
    assert {cell.data_type for cell in load_workbook(tmp_path / "t.xlsx").active["A"]} == {"s"}
    write_tables(tmp_path / "t.csv", [table])
    assert not any(row["'=head"][0] in "=+-@" for row in csv_rows(tmp_path / "t.csv"))
    assert (tmp_path / "t.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_a_failed_save_leaves_the_old_file_whole(write, tmp_path):
    def fill_the_disk(file):
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    path = write("out.csv", "old")
    with pytest.raises(InputError, match="The disk is full"):
        save(path, fill_the_disk)
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save(path, lambda file: file.write(b"new"))
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_the_template_opens_with_only_some_sheets_filled(tmp_path):
    path = tmp_path / "workshop.xlsx"
    write_blank_workbook(path)
    book = load_workbook(path)
    book["bids"].append(["P1", "R1", "yes"])
    book.save(path)
    assert bids_of(workshop_of(path)) == {("P1", "R1"): "yes"}


def test_a_save_clears_what_a_killed_one_left_but_not_one_in_progress(write, tmp_path):
    write(".peerdesk-0123456789ab.tmp", "killed")
    write(".peerdesk-mine.tmp", "not ours")

    def write_slowly(file):
        save(tmp_path / "inner", lambda inner: inner.write(b"inner"))
        file.write(b"outer")

    save(tmp_path / "outer", write_slowly)
    assert sorted(path.name for path in tmp_path.iterdir()) == [".peerdesk-mine.tmp", "inner", "outer"]
