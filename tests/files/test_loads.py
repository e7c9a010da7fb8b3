import pytest

from peerdesk.files.loads import parse_load
from peerdesk.files.values import BadValue


@pytest.mark.parametrize(
    ("text", "load"),
    [
        ("4", 4),
        ("up to 4", 4),
        ("2-3", 3),
        ("4 or 5", 5),
        ("No more than six", 6),
        ("3 (away until 10 March)", 3),
        ("about 5 proposals, but not in May", 5),
        ("as many as needed", None),
        ("", None),
    ],
)
def test_a_load_is_the_most_that_somebody_offers(text, load):
    assert parse_load(text) == load


@pytest.mark.parametrize("text", ["none", "5+", "more than 3", "2 long or 4 short", "a few", "3/4", "-2"])
def test_an_unclear_load_is_not_guessed(text):
    with pytest.raises(BadValue):
        parse_load(text)
