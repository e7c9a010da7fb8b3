"""The steps of a round, in their order."""

from enum import StrEnum

from peerdesk.model.mail import Kind


class Step(StrEnum):
    """The value is the step's name on the screen."""

    START = "Start"
    DATA = "Data"
    BIDS = "Bids"
    ASSIGN = "Assign"
    PANELS = "Panels"
    REVIEWS = "Reviews"
    RANKING = "Ranking"
    DECISIONS = "Decisions"
    MAIL = "Mail"


MAIL_TABS = {
    Kind.BIDS: "Requests for bids",
    Kind.ASSIGNMENT: "Papers to review",
    Kind.REMINDER: "Reminders",
    Kind.QUERY: "Asking again",
    Kind.DISCUSSION: "Discussion",
    Kind.LETTER: "Letters to the authors",
}
