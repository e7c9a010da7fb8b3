from hypothesis import given
from hypothesis import strategies as st

from peerdesk.gui.widgets.column_widths import Width, shared_out, widths_of
from peerdesk.gui.widgets.table_model import Column

columns = st.builds(
    lambda least, more, stretches: Width(least, least + more, stretches),
    st.integers(20, 140),
    st.integers(0, 200),
    st.booleans(),
)


@given(st.lists(columns, min_size=1, max_size=12), st.integers(100, 2000))
def test_no_column_is_crushed_and_all_show_whenever_they_can(widths, room):
    given_out = shared_out(widths, room, may_cut=True)
    assert all(width >= each.least for width, each in zip(given_out, widths, strict=True))
    assert (sum(given_out) <= room) == (sum(each.least for each in widths) <= room)


def test_a_title_gives_way_before_a_name():
    assert shared_out([Width(140, 340, True), Width(110, 200, False)], 400, may_cut=True) == [200, 200]


def test_long_texts_far_down_a_table_get_their_room():
    case = Column("Case", lambda row: "borderline: tied" if 300 < row < 400 else "in")
    assert widths_of([case], 900, lambda text: 7 * len(text))[0].wanted > 7 * len("borderline: tied")


def test_a_column_that_could_be_misread_is_never_cut():
    title = Column("Paper", lambda _: "A very long title " * 5, stretch=True)
    seat = Column("Reviewer 1", lambda _: "Greta Galvin · no answer", is_whole=True)
    widths = widths_of([title, seat], 1, lambda text: 7 * len(text))
    assert shared_out(widths, 200, may_cut=True) == [widths[0].least, widths[1].wanted]
