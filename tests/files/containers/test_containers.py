import io
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from peerdesk import InputError
from peerdesk.files import limits
from tests.files.propose.test_platforms import cmt_xml
from tests.support import bids_of, conflicts_of, opened, problems_of, workshop_of

SAMPLES = Path(__file__).parent / "samples"
"""Invented workbooks, saved by LibreOffice."""
TEXT = "paper,reviewer,bid\n7,Zoë,yes\n007,Zoë,maybe\n"
ROWS = [line.split(",") for line in TEXT.splitlines()]
BIDS = {("7", "Zoë"): "yes", ("007", "Zoë"): "maybe"}


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in members.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def with_part(path, name, change):
    with zipfile.ZipFile(path) as archive:
        return zipped(
            {each: (change if each == name else bytes)(archive.read(each)) for each in archive.namelist()}
        )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("separator", ";\t|")
def test_any_usual_encoding_and_separator(write, encoding, separator):
    assert bids_of(workshop_of(write("x.dat", TEXT.replace(",", separator).encode(encoding)))) == BIDS


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp932", "深層学習による論文の査読者の自動割り当てについて"),
        ("cp1251", "Распределение рецензентов по статьям конференции"),
    ],
)
def test_other_scripts(write, encoding, title):
    assert workshop_of(write("x.csv", f"paper,title\n1,{title}\n".encode(encoding))).papers[0].title == title


def test_the_content_tells_the_container_not_the_ending(write, tmp_path):
    contents = [(SAMPLES / name).read_bytes() for name in ("bids.xls", "bids.ods")]
    contents += [
        write("x.xlsx", {"S": ROWS}).read_bytes(),
        cmt_xml(*ROWS),
        zipped({"a/b.csv": TEXT, "__MACOSX/._b": "x", "p.pdf": "%PDF"}),
    ]
    for each in contents:
        assert bids_of(workshop_of(write("folder/x.csv", each))) == BIDS
    assert bids_of(workshop_of(tmp_path / "folder")) == BIDS


@pytest.mark.parametrize("name", ["failed_lookup.xls", "failed_lookup.ods"])
def test_a_failed_lookup_is_not_a_blank(name):
    assert problems_of(SAMPLES / name) == [
        f'{name}, sheet "conflicts", cell B2: This cell holds the Excel error #N/A.'
    ]


def test_merged_cells_and_a_wrong_stored_size(write):
    path = write("x.xlsx", {"S": [*ROWS[:2], ["007", None, "maybe"]]})
    book = load_workbook(path)
    book.active.merge_cells("B2:B3")
    book.save(path)
    shrunk = with_part(path, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"A1:C3", b"A1:A1"))
    assert bids_of(workshop_of(write("y.xlsx", shrunk))) == BIDS


@pytest.mark.parametrize("name", ["merged.ods", "merged.xls"])
def test_a_conflict_that_is_merged_over_two_rows_holds_for_both(name):
    assert conflicts_of(workshop_of(SAMPLES / name)) == {("P1", "Ann Lee"), ("P2", "Ann Lee")}


@pytest.mark.parametrize("name", ["sideways.xlsx", "sideways.ods", "sideways.xls"])
def test_a_conflict_that_is_merged_sideways_holds_for_each_reviewer(name):
    """Its title is merged sideways too, and stays a title."""
    workshop = workshop_of(SAMPLES / name)
    assert conflicts_of(workshop) == {(paper, who) for paper in ("P1", "P2") for who in ("Bo Ek", "Cy Dor")}
    assert workshop.shape == (3, 3)


def test_a_merged_cell_of_an_xml_spreadsheet_holds_for_its_rows(write):
    xml = cmt_xml(*ROWS[:2], ["007", "", "maybe"])
    before, cell, after = xml[: xml.index("Zoë")].rpartition("<Cell")
    merged = f'{before}{cell} ss:MergeDown="1"{after}{xml[xml.index("Zoë") :]}'
    assert bids_of(workshop_of(write("bids.xls", merged))) == BIDS


def test_an_error_that_is_merged_over_two_rows_is_reported_for_both(write):
    path = write("bids.xlsx", {"S": [["paper", "Ann", "Bo"], ["1", "#N/A", "yes"], ["2", None, "maybe"]]})
    book = load_workbook(path)
    book.active.merge_cells("B2:B3")
    book.save(path)
    assert set(opened(path).reading.sheets[0].faults) == {(1, 1), (2, 1)}


def test_hostile_and_locked_files_are_refused(write):
    book = write("x.xlsx", {"S": ROWS})
    entity = '<!DOCTYPE x [<!ENTITY a "aaaa">]>'
    cases = {
        "entities": [
            cmt_xml(*ROWS).replace("?>", "?>" + entity),
            with_part(book, "xl/workbook.xml", lambda xml: entity.encode() + xml),
        ],
        "password": [b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le")],
        "damaged or incomplete": [book.read_bytes()[:-200], (SAMPLES / "bids.xls").read_bytes()[:900]],
        "times its size": [zipped({"x.csv": bytes(40 << 20)})],
        "20,000 columns": ["," * 30_000, cmt_xml(*ROWS).replace('Index="2"', 'Index="999999999"')],
        "zip inside a zip": [zipped({"a.zip": zipped({"b.csv": TEXT})})],
    }
    for words, files in cases.items():
        for contents in files:
            assert words in problems_of(write("y.dat", contents))[0]


@pytest.mark.parametrize(
    ("limit", "words"), [("MOST_BYTES", "bytes"), ("MOST_ROWS", "rows"), ("MOST_CELLS", "cells")]
)
def test_limits(write, monkeypatch, limit, words):
    monkeypatch.setattr(limits, limit, 2)
    assert f"more than 2 {words}" in problems_of(write("x.csv", TEXT))[0]


WORDS = (
    "paper,reviewer,bid,score,grade,prediction,conflict,limit,name,email,title,id,#,Timestamp,Score "
    "1,Score 2,topic,"
)
WORDS += (
    "member #,submission #,scores,first,last,preference,action,roles,Paper ID,Reviewer Email,Q1,x "
    "[1],prediction 1,"
)
WORDS += 'yes,no,accept,1,2,-1,0.5,70%,1e999,²,P1,~A,a@b,#N/A,N/A,",{,,,'
CELLS = st.sampled_from(WORDS.split(",")) | st.text(max_size=3)
NAMES = st.sampled_from(
    ["x", "bids", "conflict", "reviews", "papers", "reviewer", "assignment", "constraints", "authors"]
)


@settings(max_examples=500)
@given(st.lists(st.tuples(NAMES, st.lists(st.lists(CELLS, max_size=6), max_size=4)), min_size=1, max_size=2))
def test_any_table_gives_a_workshop_or_an_input_error(tmp_path_factory, tables):
    folder = tmp_path_factory.mktemp("tables")
    for name, rows in tables:
        (folder / f"{name}.csv").write_bytes("\n".join(map(",".join, rows)).encode(errors="replace"))
    with suppress(InputError):
        assert not [each for each in opened(folder).reading.questions if not each.text]


@settings(max_examples=150)
@given(
    st.sampled_from(["bids.xls", "bids.ods", "xml", "cat"]),
    st.lists(st.tuples(st.integers(0, 9000), st.integers(0, 255)), max_size=4),
)
def test_any_damage_gives_a_workshop_or_an_input_error(tmp_path_factory, kind, slips):
    texts = {"xml": cmt_xml(*ROWS), "cat": "# NUMBER ALTERNATIVES: 2\n# NUMBER VOTERS: 1\n1: 1,{},{2}\n"}
    data = bytearray(texts[kind].encode() if kind in texts else (SAMPLES / kind).read_bytes())
    for place, byte in slips:
        data[place % len(data)] = byte
    path = tmp_path_factory.mktemp("damage") / "x"
    path.write_bytes(data)
    with suppress(InputError):
        assert not [each for each in opened(path).reading.questions if not each.text]


def test_an_xls_whose_sectors_form_a_loop_is_refused(write):
    data = bytearray((SAMPLES / "bids.xls").read_bytes())
    data[1540] = 0
    assert "damaged" in problems_of(write("bids.xls", bytes(data)))[0]
