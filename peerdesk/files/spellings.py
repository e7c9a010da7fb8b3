"""The words that PeerDesk can read in a cell, in lower case and in the singular. Data only."""

from peerdesk.model.workshop import Bid

Words = frozenset[str]


def word_set(text: str) -> Words:
    return frozenset(text.split())


NEGATION = word_set("not no never without t cannot avoid")
CONFLICT = word_set("conflict conflicted coi recuse recused recusal")
PAPER = word_set(
    "paper submission proposal manuscript project application app entry talk session poster idea grant "
    "article contribution abstract hack startup nomination item essay demo"
)
TEAM = word_set("team group company squad")
ID = word_set("id # no nr number num code ref reference uid uuid key identifier")
FILLER = word_set(
    "the a an of your you my our their s is are what please enter give provide select choose full this "
    "that for "
    "to in on and or be being will would do did i we it its given e g optional required out"
)
WITHDRAWN = (
    "withdrawn",
    "withdrew",
    "desk rejected",
    "ineligible",
    "not eligible",
    "disqualified",
    "dropped out",
)
"""How a remark starts that takes a paper out of the running."""
OUT_OF_THE_RUNNING = (
    *WITHDRAWN,
    "withdraw",
    "desk reject",
    "draft",
    "deleted",
    "not submitted",
    "no submission",
    "cancel",
    "declined",
)
"""How a status starts when its paper or reviewer takes no part."""
NO_ADDRESS = "anonymous"
"""What Microsoft Forms writes where it has no email address."""
NOTHING_TO_DECLARE = word_set("no none nil nope nothing not na n")
NOTHING_MORE = word_set(
    "know aware declare have any interest known far as me knowledge all at so yet think can t don m am "
    "thank thanks applicable above these"
)
"""With a word of NOTHING_TO_DECLARE, these still declare nothing: "None that I know of"."""
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split())}
LOAD_WORDS = word_set(
    "up to at most max maximum no more than about around approx approximately roughly maybe probably perhaps "
    "or between and only just ideally paper review proposal project application submission abstract team "
    "each i can could do take is are fine ok okay please would be a of handle happy with m d prefer total"
)
"""Words beside a number that leave it, or the top of its range, as the most that somebody will review."""
NO_LIMIT = (
    "as many",
    "as needed",
    "as required",
    "any",
    "no limit",
    "no max",
    "unlimited",
    "whatever",
    "however many",
    "no preference",
    "flexible",
    "all",
    "default",
    "usual",
)
QUALITY_WORDS = {
    "outstanding": 6, "exceptional": 6, "excellent": 5, "very good": 4, "good": 3, "satisfactory": 2,
    "adequate": 2, "fair": 2, "average": 2, "marginal": 1, "weak": 1, "poor": 0, "very poor": -1,
    "high": 4, "medium": 2, "low": 0, "fund": 4, "fund if possible": 2, "maybe": 2, "do not fund": 0,
}  # fmt: skip
"""The order of grades that have no fixed number. It only shapes a proposal, which the chair confirms."""
LEVELS = {
    **dict.fromkeys(word_set("guess guessing outsider ignorant terrible unacceptable"), 1.0),
    **dict.fromkeys(word_set("low poor bad weak unsure uncertain unfamiliar novice beginner disagree"), 2.0),
    **dict.fromkeys(word_set("medium mid middle average neutral intermediate adequate satisfactory ok"), 3.0),
    **dict.fromkeys(word_set("high good strong sure certain confident familiar knowledgeable agree"), 4.0),
    **dict.fromkeys(word_set("expert specialist"), 5.0),
    "excellent": 5.5,
    **dict.fromkeys(word_set("outstanding exceptional"), 6.0),
}
DEGREES = {
    **dict.fromkeys(word_set("slight slightly little limited passing barely marginal"), 2.0),
    **dict.fromkeys(word_set("some somewhat moderate moderately partly fair"), 3.0),
    **dict.fromkeys(word_set("fairly quite rather reasonably mostly"), 3.5),
}
"""These give a level by themselves, and soften one of the LEVELS."""
STRESS = word_set("very extremely absolutely completely totally strongly highly fully")
BID_SPELLINGS = {
    Bid.YES: "yes, y, eager, very high, want, want to review, interested, i want to review this, yes please",
    Bid.MAYBE: "maybe, m, willing, high, can review, could review, willing to review, if needed",
    Bid.NO_ANSWER: "no answer, no bid, not entered, neutral, in a pinch, none, n a, na, no preference",
    Bid.NO: "no, n, not willing, low, very low, not interested, rather not, no thanks",
    Bid.CONFLICT: "conflict, coi, conflict of interest, conflicted, recused, recuse, i have a conflict",
}
BID_HINTS = {
    Bid.MAYBE: word_set("maybe perhaps possible possibly needed necessary pinch unsure second 2nd"),
    Bid.NO: NEGATION | word_set("outside unqualified pass"),
    Bid.YES: word_set(
        "want wants love eager keen prefer preferred like definitely interested yes first 1st top expert"
    ),
    Bid.NO_ANSWER: word_set("neutral indifferent"),
}
"""In order: the first that a phrase has a word of is proposed for it."""
BID_HINTS_OF_WILLINGNESS = word_set("can could willing ok okay able fine happy")
RELATIONS = word_set("student advisor adviser supervisor colleague coauthor author mine own collaborator")
PROHIBITIONS = word_set("declared declaration must cannot barred banned forbidden allowed blocked")
"""Where a legend or an answer has one of these, the pair is a conflict and not merely unwanted."""
