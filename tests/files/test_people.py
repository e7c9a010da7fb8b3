import pytest

from peerdesk.model.people import Match, compare_names, likeness, name_in
from tests.support import conflicts_of, notes_of, project_of, workshop_of

ONE_PERSON = [
    ("zoe muller", "Zoë Müller"),
    ("MÜLLER, Zoë", "Zoë Müller"),
    ("Prof. Dr. Zoë Müller", " Zoë  Müller "),
    ("Juergen Mueller", "Jürgen Müller"),
    ("Larch Robert", "Robert Larch"),
    ("Robert K. Larch", "Robert Larch"),
    ("Robert K. Larch", "Robert Kim Larch"),
    ("Xiaoming Chen", "Xiao-Ming Chen"),
]


def compared(first, second):
    match = compare_names(name_in(first), name_in(second))
    assert match is compare_names(name_in(second), name_in(first))
    return match


@pytest.mark.parametrize(("first", "second"), ONE_PERSON)
def test_one_name_is_one_person_for_imports_and_for_conflicts(write, first, second):
    assert compared(first, second) is Match.CERTAIN
    workshop = workshop_of(
        write("papers.csv", f'paper,title,authors\n1,Moss,"{first}"\n2,Ferns,Di Dale\n3,Kelp,Ed Elm\n'),
        write("reviewers.csv", f"reviewer,name\nR1,{second}\nR2,Bo Ek\n"),
        write("conflicts.csv", f'paper,reviewer\n2,"{first}"\n'),
    )
    assert conflicts_of(workshop) == {("1", "R1"), ("2", "R1")}
    assert not workshop.possible


@pytest.mark.parametrize("mention", ["Robert", "Bob K. Larch", "R. Larch", "Robert B. Larch"])
def test_a_shortened_name_or_another_middle_name_is_only_possible(mention):
    assert compared(mention, "Robert K. Larch") is Match.POSSIBLE


@pytest.mark.parametrize(("first", "second"), [("Ann Lee", "Bo Lee"), ("Reviewer 1", "Reviewer 2"), ("", "")])
def test_other_names_are_other_people(first, second):
    assert compared(first, second) is None
    assert not first or likeness(first, second) < 0.8


@pytest.mark.parametrize("mention", ["Rob", "Robert Lerch", "RL", "robert.larch@a.test"])
def test_a_slip_or_initials_are_still_offered_as_an_answer(mention):
    assert 0 < likeness(mention, "Robert Larch") < 1


def test_without_a_list_two_spellings_are_one_person_but_two_orders_are_not(write):
    rows = "1,Jürgen Müller,4\n2,Juergen Mueller,3\n1,Li Yang,2\n1,Yang Li,5\n"
    reviews = write("reviews.csv", f"paper,reviewer,grade\n{rows}")
    assert list(project_of(reviews).workshop.reviewer_positions) == ["Jürgen Müller", "Li Yang", "Yang Li"]
    assert '"Juergen Mueller" was read as "Jürgen Müller"' in notes_of(reviews)
