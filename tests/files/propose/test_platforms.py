"""Each source, from a small invented fixture."""

import json

import numpy as np
import pytest

from tests.support import (
    SHARED,
    bids_of,
    conflicts_of,
    needs_shared,
    notes_of,
    opened,
    problems_of,
    project_of,
    scale_of,
    workshop_of,
)


def kept_of(workshop):
    return {workshop.ids_of(pair) for pair in workshop.kept}


def cmt_xml(*rows):
    def cells(row):
        return "".join(
            f'<Cell ss:Index="{i}"><Data ss:Type="String">{text}</Data></Cell>'
            for i, text in enumerate(row, 1)
            if text
        )

    body = f'<Row>{cells(["Workshop"])}</Row><Row ss:Index="3">' + "</Row><Row>".join(map(cells, rows))
    space = "urn:schemas-microsoft-com:office:spreadsheet"
    start = f'<?xml version="1.0"?><Workbook xmlns="{space}" xmlns:ss="{space}">'
    return f'{start}<Worksheet ss:Name="Main"><Table>{body}</Row></Table></Worksheet></Workbook>'


@pytest.mark.parametrize("names", ["given_name,family_name", "first,last"])
def test_hotcrp(write, names):
    project = project_of(
        write(
            "a.csv",
            "ID,Title,Authors,Status\nN/A,Track one,,\n1,One,Al "
            "Ek,Submitted\n2,Two,,Submitted\n3,Gone,,Withdrawn\n",
        ),
        write(
            "b.csv",
            f"{names},email,affiliation,roles,collaborators,topic: Bats,topic: "
            f"Frogs\nAnn,Lee,ann@a.org,A,pc,Cy Po (C),2,-1\nBo,Ek,bo@b.org,B,pc "
            f"chair,,,\nSys,Op,op@b.org,B,sysadmin,,,\n",
        ),
        write(
            "c.csv",
            f"paper,title,{names},email,conflict,preference\n1,One,Ann,Lee,ann@a.org,,20\n2,Two,Ann,Lee,ANN@a.org,,3\n1,One,Bo,Ek,bo@b.org,,-100\n2,Two,Bo,Ek,bo@b.org,,-5\n3,Gone,Bo,Ek,bo@b.org,,1\n",
        ),
        write("d.csv", f"paper,title,{names},email,conflicttype\n2,Two,Bo,Ek,bo@b.org,Advisor\n"),
        write("e.csv", f"paper,title,{names},email,affiliation\n1,One,Al,Ek,al@d.org,D\n"),
        write("f.csv", "paper,action,email\nall,clearreview,#pc\n1,primary,ann@a.org\n"),
        write("g.csv", "paper,title,review,reviewername,email,Overall merit\n1,One,1A,Ann Lee,ann@a.org,B\n"),
    )
    workshop = project.workshop
    assert [(paper.id, paper.author_emails) for paper in workshop.papers] == [("1", ("al@d.org",)), ("2", ())]
    assert [(each.name, each.topics, each.collaborators) for each in workshop.reviewers] == [
        ("Ann Lee", ("Bats",), ("Cy Po (C)",)),
        ("Bo Ek", (), ()),
    ]
    assert bids_of(workshop) == {
        ("1", "ann@a.org"): "yes",
        ("2", "ann@a.org"): "maybe",
        ("1", "bo@b.org"): "conflict",
        ("2", "bo@b.org"): "no",
    }
    assert conflicts_of(workshop) == {("1", "bo@b.org"), ("2", "bo@b.org")}
    assert kept_of(workshop) == {("1", "ann@a.org")}
    assert [(review.reviewer, review.grade) for review in project.reviews] == [("ann@a.org", 3)]


def test_easychair_without_headers_has_the_reviewer_first(write):
    workshop = workshop_of(
        write("reviewer.csv", '1,"Ann Lee",ann@a.org,pc\n2,"Bo Ek",bo@b.org,pc\n'),
        write("bid.csv", "1,2,yes\n2,1,maybe\n"),
        write("conflict.csv", "2,3\n"),
        write("assignment.csv", "1,3\n"),
        write("reviewer_topic.csv", "2,Bats\n2,Frogs\n"),
    )
    assert bids_of(workshop) == {("2", "1"): "yes", ("1", "2"): "maybe"}
    assert (conflicts_of(workshop), kept_of(workshop)) == ({("3", "2")}, {("3", "1")})
    assert workshop.reviewers[1].topics == ("Bats", "Frogs")


COMMITTEE = [
    ["#", "person #", "first name", "last name", "email", "role"],
    [1, 2, "Ann", "Lee", "a@a.org", "senior PC member"],
    [2, 1, "Bo", "Ek", "b@b.org", "PC member"],
]


def test_easychair_in_full(write):
    submissions = [
        ["#", "title", "authors", "submitted", "decision", "deleted?"],
        [1, "One", "A B, C D and E F"],
        [2, "Two", "A B", None, None, "✔"],
        [3, "Three", "A B", None, "desk reject"],
    ]
    text = "Fine.\n(CONFIDENTIAL REMARKS FOR THE PROGRAMME COMMITTEE) Secret."
    reviews = [
        ["#", "submission #", "member #", "member name", "version", "text", "scores", "reviewer email"],
        [8, 1, 1, "Ann Lee", 2, text, "Overall evaluation: -3\nReviewer's confidence: 4", "sub@c.org"],
        [7, 1, 1, "Ann Lee", 1, "Old", "Overall evaluation: 2", None],
    ]
    bids = [
        ["member #", "member name", "submission #", "bid"],
        [2, "Bo Ek", 1, "yes"],
        [2, "Bo Ek", 2, "yes"],
    ]
    project = project_of(
        write(
            "x.xlsx",
            {"Program committee": COMMITTEE, "Submissions": submissions, "Bidding": bids, "Reviews": reviews},
        )
    )
    workshop = project.workshop
    assert [(paper.id, paper.authors) for paper in workshop.papers] == [("1", ("A B", "C D", "E F"))]
    assert [(each.id, each.senior) for each in workshop.reviewers] == [("1", True), ("2", False)]
    assert bids_of(workshop) == {("1", "2"): "yes"}
    (review,) = project.reviews
    assert (review.reviewer, review.grade, review.confidence, review.comments, review.confidential) == (
        "1",
        -3,
        "4",
        "Fine.",
        "Secret.",
    )


def test_a_join_on_the_wrong_numbers_is_caught(write):
    bids = [
        ["member #", "member name", "submission #", "bid"],
        [1, "Bo Ek", 1, "yes"],
        [2, "Ann Lee", 1, "no"],
    ]
    assert "number people differently" in problems_of(write("x.xlsx", {"PC": COMMITTEE, "Bidding": bids}))[0]


def test_cmt(write):
    papers = cmt_xml(
        [
            "Paper ID",
            "Paper Title",
            "Abstract",
            "Authors",
            "Author Emails",
            "Track Name",
            "Conflicts",
            "Bids",
            "Status",
        ],
        [
            "4",
            "A &amp; B",
            "",
            "Al Ek (U)*; Cy Po (V)",
            "al@u.org*; cy@v.org",
            "Main",
            "2",
            "5",
            "Awaiting Decision",
        ],
        ["5", "Gone", "", "", "", "Main", "0", "0", "Withdrawn"],
    )
    reviews = cmt_xml(
        [
            "Paper ID",
            "Paper Title",
            "Reviewer Name",
            "Reviewer Email",
            "Q1 (Novelty)",
            "",
            "Q2 (Overall rating)",
            "",
        ],
        ["4", "A &amp; B", "Bo Ek", "bo@b.org", "High", "3", "Weak Reject", "2"],
    )
    project = project_of(
        write("Papers.xls", papers),
        write("Reviews.xls", reviews),
        write(
            "r.txt",
            "# First Name\tMiddle Initial (optional)\tLast "
            "Name\tE-mail\tOrganization\nAnn\t\tLee\tann@a.org\tA\nBo\t\tEk\tbo@b.org\tB\n",
        ),
        write("c.txt", "# Paper ID\tReviewer Email\n4\tann@a.org\n"),
        write("b.txt", "Paper ID\tReviewer Email\tBid\n4\tbo@b.org\t5 - Eager\n"),
    )
    workshop = project.workshop
    (paper,) = workshop.papers
    assert (paper.title, paper.authors, paper.author_emails, paper.affiliations) == (
        "A & B",
        ("Al Ek", "Cy Po"),
        ("al@u.org", "cy@v.org"),
        ("U", "V"),
    )
    assert (conflicts_of(workshop), bids_of(workshop)) == ({("4", "ann@a.org")}, {("4", "bo@b.org"): "yes"})
    assert [(review.reviewer, review.grade) for review in project.reviews] == [("bo@b.org", 2)]


def test_openreview(write):
    workshop = workshop_of(
        write("affinity.csv", "-x9,~Ann_Lee1,0.5\n-X9,~Ann_Lee1,0.25\n-x9,~Bo_Ek1,1e-1\n"),
        write("constraints.csv", "-X9,~Bo_Ek1,-1\n-x9,~Bo_Ek1,1\n-x9,~Ann_Lee1,0\n"),
        write("max_papers.csv", "~Ann_Lee1,4\n"),
        write("limits.csv", "-x9,~Ann_Lee1,0.3\n"),
        write("out.json", json.dumps({"-X9": [{"aggregate_score": 0.25, "user": "~Ann_Lee1"}]})),
    )
    np.testing.assert_equal(workshop.scores, [[0.5, 0.1], [0.25, np.nan]])
    assert (conflicts_of(workshop), kept_of(workshop)) == (
        {("-X9", "~Bo_Ek1")},
        {("-x9", "~Bo_Ek1"), ("-X9", "~Ann_Lee1")},
    )
    assert ([each.max_load for each in workshop.reviewers], workshop.limits) == ([4, None], {(0, 0): 0.3})
    assert "could also be scores of fit" in problems_of(write("x.csv", "a,~B,1\n"))[0]


def test_preflib(write):
    head = "# FILE NAME: x\n# NUMBER ALTERNATIVES: 3\n# NUMBER VOTERS: 2\n"
    head += "".join(f"# CATEGORY NAME {n}: {word}\n" for n, word in enumerate(["Yes", "Maybe", "No"], 1))
    new = workshop_of(write("x.cat", head + "2: 3,{},{1}\n"))
    assert bids_of(new) == {
        (paper, who): bid for who in ("R1", "R2") for paper, bid in (("3", "yes"), ("2", "conflict"))
    }
    old = workshop_of(write("x.toi", "3\n0,A \n1,B \n2,C \n1,1,1\n1,{2},{0},{},\n"))
    assert bids_of(old) == {("2", "R1"): "yes", ("0", "R1"): "maybe", ("1", "R1"): "conflict"}
    assert "cut short" in problems_of(write("x.cat", head + "1: 3,{},{1}\n"))[0]


@pytest.mark.parametrize(
    "text",
    [
        "Timestamp,Email Address,Your bids [12: A [Short] Title],Your bids [13: B],Remarks\n1/2/2027 "
        "9:00,a@a.org,No,No,\n1/3/2027 9:00,a@a.org,Yes,Conflict,hi\n",
        "ID,Start time,Completion time,Email,Name,12: A title,Your bids.13: "
        "B\n1,,,a@a.org,Ann,No,No\n2,,,a@a.org,Ann,Yes,Conflict\n",
    ],
)
def test_forms_take_the_latest_answer(write, text):
    path = write("responses.csv", text)
    assert bids_of(workshop_of(path)) == {("12", "a@a.org"): "yes", ("13", "a@a.org"): "conflict"}
    assert "latest answer" in notes_of(path)


def test_softconf_codes_and_other_numbers(write):
    workshop = workshop_of(write("x.csv", "Submission ID/Username,ann,bo\n1,1,4\n2,2,3\n"))
    assert bids_of(workshop) == {
        ("1", "ann"): "yes",
        ("1", "bo"): "conflict",
        ("2", "ann"): "maybe",
        ("2", "bo"): "no",
    }
    assert "cell B2" in problems_of(write("bids.csv", "paper,ann,bo\n1,1,4\n"))[0]


def test_a_name_here_and_an_email_there_are_one_person(write):
    bids = write("bids.csv", "paper,name,email,bid\n1,Ann Lee,ann@a.org,yes\n2,Bo Ek,bo@b.org,yes\n")
    assert conflicts_of(workshop_of(bids, write("conflicts.csv", 'paper,reviewer\n2,"LEE, Ann"\n'))) == {
        ("2", "ann@a.org")
    }
    assert (
        '"Anne Lee" → Ann Lee (ann@a.org)'
        in problems_of(bids, write("conflicts.csv", "paper,reviewer\n2,Anne Lee\n"))[0]
    )


@needs_shared
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("cmt", (0, 3, 0)),
        ("easychair_assignment", (3, 3, 1)),
        ("easychair_full", (928, 2663, 0)),
        ("preflib/00037-00000001.cat", (613, 201, 643)),
        ("preflib/00037-00000003.csv", (526, 667, 2945)),
        ("preflib/00039-00000001.cat", (54, 31, 45)),
        ("preflib/00039-00000001.toi", (54, 31, 45)),
        ("preflib/00039-00000003.cat", (176, 146, 133)),
    ],
)
def test_real_samples_have_the_right_counts(name, counts):
    workshop = project_of(SHARED / "platforms" / name).reading.workshop
    assert (*workshop.shape, len(workshop.conflicts)) == counts


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("conflicts.csv", "1,2\n", "found no column"),
        ("conflict.csv", "2,~A2\n", "found no column"),
        ("upload.csv", "1,1\n", "found no column"),
        ("constraints.csv", "1,~A11,-1\n", '"~A11" → A new reviewer'),
        (
            "form.csv",
            "ID,Start time,Completion time,Email,Paper title,Overall score\n1,,,a@a.org,Foo,3\n",
            '"Foo" → A new paper',
        ),
    ],
)
def test_a_file_that_only_resembles_an_export_raises_a_question(write, name, text, words):
    assert words in problems_of(write("scores.csv", "1,~A1,0.5\n"), write(name, text))[0]


def test_a_forms_question_about_conflicts_is_read(write):
    header = "Timestamp,Email Address,Bids [1: A],Bids [2: B],Which papers do you have a conflict with?\n"
    workshop = workshop_of(write("x.csv", header + '1/2/2027,a@a.org,Yes,No,"1: A, 2: B"\n'))
    assert conflicts_of(workshop) == {("1", "a@a.org"), ("2", "a@a.org")}


def test_cmts_labels_tell_the_direction(write):
    header = "Paper ID,Reviewer Email,Q2 (Overall Rating),Q2 (Overall Rating - Value)\n"
    assert scale_of(write("x.csv", header + "1,a@a.org,Accept,1\n2,a@a.org,Reject,4\n")).lower_is_better


def test_a_cmt_score_may_share_a_cell_with_its_label(write):
    reviews = cmt_xml(
        [
            "Paper ID",
            "Paper Title",
            "Reviewer Name",
            "Reviewer Email",
            "Q1 (Summary)",
            "Q2 (Overall evaluation)",
        ],
        ["1", "Moss", "Ann Lee", "ann@example.org", "Sound work.", "2: accept"],
        ["1", "Moss", "Bo Ray", "bo@example.org", "Too short.", "-1: weak reject"],
    )
    assert [review.grade for review in project_of(write("Reviews.xls", reviews)).reviews] == [2, -1]


def test_a_preference_for_ones_own_paper_does_not_set_the_scale(write):
    rows = "1,One,Ann,Lee,ann@a.org,20,conflict\n2,Two,Ann,Lee,ann@a.org,3,\n"
    workshop = workshop_of(write("allprefs.csv", "paper,title,first,last,email,preference,conflict\n" + rows))
    assert (bids_of(workshop)["2", "ann@a.org"], conflicts_of(workshop)) == ("yes", {("1", "ann@a.org")})


def test_a_review_that_a_later_download_lacks_no_longer_counts(write):
    header = "paper,title,review,reviewername,email,Overall merit\n"
    rows = [f"{paper},Title {paper},{paper}A,Ann Lee,ann@a.org,{paper}\n" for paper in (1, 2, 3, 4)]
    files = write("reviews.csv", header + "".join(rows)), write("reviews (1).csv", header + "".join(rows[1:]))
    assert [review.paper for review in project_of(*files).reviews] == ["2", "3", "4"]
    assert "lacks 1 row" in notes_of(*files)


@pytest.mark.parametrize("word", ["contact_only", "nonauthor"])
def test_a_hotcrp_contact_is_no_author_but_has_a_conflict(write, word):
    authors = (
        "paper,title,first,last,email,affiliation,iscontact\n"
        f"1,One,Al,Ek,al@d.org,,yes\n1,One,Ann,Lee,ann@a.org,,{word}\n"
    )
    committee = "first,last,email,roles\nAnn,Lee,ann@a.org,pc\n"
    workshop = workshop_of(write("authors.csv", authors), write("pcinfo.csv", committee))
    (paper,) = workshop.papers
    assert (paper.authors, paper.author_emails) == (("Al Ek",), ("al@d.org", "ann@a.org"))
    assert conflicts_of(workshop) == {("1", "ann@a.org")}


def test_a_paper_that_only_an_older_download_knows_is_not_proposed_as_new(write):
    preferences = "paper,title,first,last,email,preference\n77,Withdrawn since,Ann,Lee,ann@a.org,5\n"
    project = opened(write("papers.csv", "paper,title\n1,One\n"), write("allprefs.csv", preferences))
    (question,) = project.reading.questions
    assert [item.is_proposed for item in question.items] == [False]


@pytest.mark.parametrize(
    "public",
    [
        "The data are real (confidential) hospital records. The proof is wrong.",
        "Confidential: that is what the authors call their data. The proof is wrong.",
        "The proof is wrong. See my confidential remarks for the programme committee.",
    ],
)
@pytest.mark.parametrize(
    "marker",
    [
        "",
        " (CONFIDENTIAL REMARKS FOR THE PROGRAMME COMMITTEE)",
        "\nConfidential remarks for the program committee:",
    ],
)
def test_only_easychairs_own_marker_cuts_a_review(write, public, marker):
    secret = "Secret." if marker else ""
    reviews = [
        ["#", "submission #", "member #", "member name", "version", "text", "scores"],
        [8, 1, 1, "Ann Lee", 1, f"{public}{marker} {secret}", "Overall evaluation: -3"],
    ]
    (review,) = project_of(write("x.xlsx", {"Program committee": COMMITTEE, "Reviews": reviews})).reviews
    assert (review.comments, review.confidential) == (public, secret)


def test_a_metareviewer_is_no_seat_and_a_paper_that_was_never_submitted_is_none(write):
    papers = "ID,Title,Status,# Reviews\n1,One,Submitted,0\n2,Two,No submission,0\n3,Three,Draft,0\n"
    committee = "first,last,email,roles\nAnn,Lee,ann@a.org,pc\nBo,Ek,bo@b.org,pc\n"
    seats = "paper,action,email\n1,primary,ann@a.org\n1,metareview,bo@b.org\n1,meta,bo@b.org\n"
    workshop = workshop_of(write("a.csv", papers), write("b.csv", committee), write("c.csv", seats))
    assert [paper.id for paper in workshop.papers] == ["1"]
    assert kept_of(workshop) == {("1", "ann@a.org")}
