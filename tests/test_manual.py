import re
import shlex
import shutil
import subprocess
import sys

import pytest

from peerdesk.__main__ import main
from peerdesk.gui.dialogs.manual import PAGES, anchor_of
from peerdesk.workflow.ranking.track_record import SIMULATIONS, STUDIES
from tests.support import DEMO, ROOT, conflicts_of, project_of

DOCUMENTS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(path):
    return path.read_text(encoding="utf-8")


def examples(language):
    return [
        pytest.param(code, id=f"{path.stem}-{number}")
        for path in DOCUMENTS
        for number, code in enumerate(re.findall(rf"```{language}\n(.*?)```", text_of(path), re.DOTALL))
    ]


@pytest.mark.parametrize("code", examples("sh"))
def test_a_command_line_example_runs_and_writes_what_it_names(code, tmp_path, monkeypatch):
    for path in DEMO:
        shutil.copy(path, tmp_path)
    monkeypatch.chdir(tmp_path)
    for line in code.splitlines():
        program, *arguments = shlex.split(line)
        assert (program, main(arguments)) == ("peerdesk", 0)
    written = re.findall(r"--(?:out|receipt) (\S+)", code)
    assert written or "check" in code.split()
    assert all((tmp_path / name).stat().st_size > 100 for name in written)


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_runs_and_its_claims_hold(code, tmp_path):
    assert "assert " in code
    finished = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (0, "")


def test_every_subcommand_and_function_has_an_example():
    code = "".join(each.values[0] for each in examples("sh") + examples("python"))
    assert set(re.findall(r"peerdesk (\w+)", code)) == {"check", "assign", "rank", "fit", "verify"}
    assert set(re.findall(r"peerdesk\.(\w+)\(", code)) == {"solve", "rank"}


@pytest.mark.parametrize("subcommand", ["check", "assign", "rank", "fit", "verify", "export"])
def test_every_flag_is_in_the_reference(subcommand, capsys):
    with pytest.raises(SystemExit):
        main([subcommand, "--help"])
    flags = set(re.findall(r"(?m)(?:^ |\w\w,) (--[\w-]+)", capsys.readouterr().out))
    assert flags - set(re.findall(r"--[\w-]+", text_of(ROOT / "docs" / "reference.md"))) == set()


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.name)
def test_every_link_and_picture_leads_somewhere(path):
    for link in re.findall(r'(?:]\(|src=")([^)"\s]+)', text_of(path)):
        name, _, anchor = link.partition("#")
        target = path.parent / name if name else path
        assert target.is_file(), link
        if anchor:
            assert anchor in map(anchor_of, re.findall(r"(?m)^#+ (.*)", text_of(target))), link


def test_help_and_the_readme_offer_every_page():
    pages = {path.name for path in DOCUMENTS[1:]}
    assert set(PAGES) == pages == set(re.findall(r"\| \[.*?]\(docs/(.*?)\)", text_of(DOCUMENTS[0])))


def test_the_window_gives_the_measured_gains_and_losses():
    lines = text_of(ROOT / "docs" / "benchmarks.md").splitlines()
    measured = {cells[0]: cells for cells in (line.strip("| ").split(" | ") for line in lines)}
    for trial in (*STUDIES, *SIMULATIONS):
        cells = measured[trial.name]
        assert (trial.surprisal, trial.pooled) == (float(cells[2]), float(cells[3]))
        assert trial.pooled_without_predictions == (float(cells[4]) if trial in STUDIES else None)


def form_of(heading, answers):
    """A download of the form whose questions the walk-through lists under this heading."""
    section = text_of(ROOT / "docs" / "walkthrough.md").split(f"### {heading}")[1].split("\n#")[0]
    questions = re.findall(r"(?m)^\| (.+?) \|", section)[1:]
    rows = [[f"2027-01-0{day} 09:00:00", *row] for day, row in enumerate(answers, 1)]
    return {"Form Responses 1": [["Timestamp", "Email Address", *questions], *rows]}


def test_the_suggested_forms_are_read_without_a_question(write):
    abstract = "We study how it grows in the shade of old walls, and find that it grows slowly."
    papers = [
        ["al@a.test", "Moss on walls", "Al Ash, Cy Dor", "Oslo College", abstract, "Moss, Walls"],
        ["ed@e.test", "Ferns in shade", "Ed Wu", "Lima Institute", f"{abstract} Truly.", "Ferns"],
    ]
    people = [
        ["ann@x.test", "Ann Lee", "Pune University", "Moss, Ferns", 2, "Ed Wu was my student"],
        ["bo@y.test", "Bo Ek", "Graz University", "Walls", 3, "None"],
    ]
    reviews = [
        ["ann@x.test", "1: Moss on walls", "4 (accept)", 3, 70, "The method is sound.", "I doubt the data."],
        ["bo@y.test", "2: Ferns in shade", "2 (reject)", 5, 20, "The sample is too small.", ""],
    ]
    project = project_of(
        write("a.xlsx", form_of("The submission form", papers)),
        write("b.xlsx", form_of("The sign-up form", people)),
        write("c.xlsx", form_of("The review form", reviews)),
    )
    paper, person, review = project.workshop.papers[0], project.workshop.reviewers[0], project.reviews[0]
    assert (paper.affiliations, paper.abstract, paper.topics) == (
        ("Oslo College",),
        abstract,
        ("Moss", "Walls"),
    )
    assert (person.name, person.affiliation, person.topics, person.max_load) == (
        "Ann Lee",
        "Pune University",
        ("Moss", "Ferns"),
        2,
    )
    assert conflicts_of(project.workshop) == {("2", "ann@x.test")}
    assert (review.paper, review.grade, review.confidence, review.prediction) == ("1", 4, "3", 0.7)
    assert (review.comments, review.confidential) == ("The method is sound.", "I doubt the data.")
