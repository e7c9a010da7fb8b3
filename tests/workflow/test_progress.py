from peerdesk.workflow.progress import State, progress_of
from tests.support import opened


def test_reviews_are_not_done_while_a_grade_is_unread(write):
    rows = "paper,reviewer,grade\nA,Ann,4\nB,Ann,2\nA,Bo,3\nB,Bo,{}\n"
    unread, read = (opened(write("reviews.csv", rows.format(grade))) for grade in ("splendid", "3"))
    assert progress_of(unread)["Reviews"].state is State.ATTENTION
    assert progress_of(read)["Reviews"].state is State.DONE
