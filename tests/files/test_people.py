import pytest

from peerdesk.model.people import likeness


@pytest.mark.parametrize("mention", ["zoe muller", "MÜLLER, Zoë", "Prof. Dr. Zoë Müller", " Zoë  Müller "])
def test_case_accents_titles_and_order_make_no_difference(mention):
    assert likeness(mention, "Zoë Müller") == 1


@pytest.mark.parametrize(
    "mention",
    ["Robert", "Bob Larch", "R. Larch", "Larch Robert", "Robert Lerch", "RL", "robert.larch@a.test"],
)
def test_a_shortened_or_mistyped_name_is_possible_but_never_certain(mention):
    assert 0 < likeness(mention, "Robert Larch") < 1


@pytest.mark.parametrize(
    ("first", "second"), [("Ann Lee", "Bo Lee"), ("Reviewer 1", "Reviewer 2"), ("a@x.test", "bo@y.test")]
)
def test_other_people_are_never_certain(first, second):
    assert likeness(first, second) < 0.8
