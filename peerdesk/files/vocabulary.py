"""Every word that PeerDesk knows in a header, a name or a cell. Data only.

Words are in lower case and in the singular, as `headers.words_in` gives them.
"""

from dataclasses import dataclass

from peerdesk.model.workshop import Bid

Words = frozenset[str]


def _words(text: str) -> Words:
    return frozenset(text.split())


PLAIN_HEADERS = {
    "paper": "paper, papers, paper id, paper #, paper no, paper number, paper nr, submission, submission id, "
    "submission #, submission no, submission number, pid, forum, proposal, proposal id, manuscript, "
    "manuscript id",
    "reviewer": "reviewer, reviewers, reviewer id, reviewer #, reviewer no, reviewer number, rev id, rid, "
    "referee, referee id, pc member, member, member id, member #, bidder, username, user",
    "id": "id, #, no, nr, number",
    "title": "title, paper title, submission title, publication title, paper name",
    "abstract": "abstract, summary",
    "authors": "authors, author, author names, author s",
    "author_emails": "author emails, author email, authors emails, contact email",
    "affiliation": "affiliation, affiliations, institution, institutions, organization, organisation, "
    "university, author affiliations",
    "topics": "topics, topic, keywords, subject areas, areas, interests, research interests, expertise areas",
    "track": "track, tracks, track name",
    "reviews_needed": "reviews needed, reviewers needed, reviews required, per paper, reviewers per paper",
    "name": "name, full name, reviewer name, member name, your name",
    "first_name": "first name, given name, first, forename",
    "last_name": "last name, family name, last, surname",
    "email": "email, mail, email address, reviewer email",
    "senior": "senior, is senior, seniority",
    "min_load": "min load, minimum load, min, minimum, min papers, minimum papers, min reviews",
    "max_load": "max load, maximum load, max, maximum, max papers, maximum papers, max reviews, quota, "
    "capacity, load",
    "bid": "bid, bids, preference, pref, interest",
    "similarity": "similarity, similarity score, affinity, affinity score, fit, match, match score, "
    "sim, tpms",
    "conflict": "conflict, conflicts, coi, cois, conflict of interest, conflicts of interest, is conflict, "
    "conflicted, conflicted reviewers, conflicted papers",
    "reason": "reason, conflict reason, conflict type, why",
    "limit": "limit, q, cap, probability limit, max probability",
    "collaborators": "collaborators",
    "score": "score, scores",
    "grade": "grade, overall, overall score, overall grade, overall rating, overall evaluation, "
    "overall merit, ove mer, overall recommendation, rating, recommendation, vote, verdict, evaluation, "
    "review score",
    "prediction": "prediction, predictions, pred, predicted, forecast, predicted acceptance, "
    "predicted support",
    "confidence": "confidence, reviewer confidence, reviewer s confidence, conf",
    "subreviewer": "subreviewer, subreviewers, subreviewer name, additional reviewer, coreviewer",
    "comments": "comments, comment, comments for authors, comments for the authors, comments to authors, "
    "review text",
    "confidential": "confidential, confidential remarks, confidential comments, comments for pc, comments "
    "to chair",
    "rank": "average rank",
    "draw": "draw",
    "seed": "seed",
}
"""Headers that keep their meaning whatever their column holds, so that a bad cell is reported as one."""

PAPER = _words(
    "paper submission proposal manuscript project application app entry talk session poster idea grant "
    "article contribution abstract hack startup nomination item essay demo"
)
TEAM = _words("team group company squad")
JUDGES = _words("judge juror jury rater grader marker scorer examiner voter")
"""They give grades, where a reviewer may as well have a score of fit."""
PERSON = JUDGES | _words(
    "reviewer referee assessor evaluator panelist panellist panel member pc bidder reader person user "
    "mentor rev committee expert volunteer"
)
AUTHOR = _words(
    "author coauthor speaker presenter applicant coapplicant pi copi investigator owner submitter proposer "
    "lead leader candidate nominee creator founder participant teammate hacker student"
)
ANYBODY = _words("person people user member contributor")
"""In a list of papers, these are its authors unless the header says more."""
ID = _words("id # no nr number num code ref reference uid uuid key identifier")
NAME = _words("name fullname")
EMAIL = _words("email mail")
INSTITUTION = _words(
    "affiliation institution institute organization organisation university employer org company school"
)
AT_SCHOOL = _words("student pupil teacher school class")
SCORE = _words("score rating grade mark point pt vote rate")
OVERALL = _words("overall recommendation recommend verdict")
TOTAL = _words("total sum average avg mean final weighted aggregate combined")
STATISTIC = TOTAL | _words(
    "median count std stdev sd dev deviation variance spread range rank ranking place position min max "
    "minimum maximum highest lowest n # num number decision outcome result normalized normalised diff "
    "difference gap subtotal percent percentile"
)
COUNT = _words("# n num number count")
COUNTED = SCORE | PERSON | PAPER | TEAM | _words("review bid yes y valid overall grand z per all")
TOPIC = _words(
    "topic keyword area expertise field subject specialty speciality specialism discipline theme tag skill"
)
PROSE = _words("comment remark note feedback justification rationale explain explanation why reason")
PRIVATE = _words(
    "confidential private internal hidden secret chair pc committee organiser organizer editor meta panel "
    "staff office only"
)
NEGATION = _words("not no never without t cannot avoid")
CONFLICT = _words("conflict conflicted coi recuse recused recusal")
QUESTION = _words("question criterion criteria aspect dimension metric rubric")
ABOUT_A_QUESTION = _words("text title label review evaluation assessment scoring judging form item")
ANSWER = _words("answer response value result")
CRITERION = _words(
    "impact design novelty clarity merit approach method methodology technical tech pitch demo ux ui theme "
    "fit scope rigor rigour depth writing value potential budget plan team idea style polish wow factor "
    "business content risk criterion criteria question track record need cost research science effort code "
    "use function concept market evidence scale outreach delivery difficulty"
)
CRITERION_ENDINGS = (
    "ility",
    "ality",
    "ivity",
    "xity",
    "rsity",
    "ness",
    "ation",
    "ution",
    "etion",
    "ship",
    "ology",
    "vance",
    "cance",
    "ience",
    "ement",
    "nment",
    "iency",
)
GROUPING = _words("category division stream strand section class challenge")
"""What organisers call a track."""
NOT_A_NAME = _words(
    "room table year date time minute hour day slot amount requested funded fund funding type "
    "category round status "
    "eligible accepted award prize winner country city phone department role length page format late paid "
    "language level size age word duration link url file of the for and to is are with in by per"
)
FILLER = _words(
    "the a an of your you my our their s is are what please enter give provide select choose full this "
    "that for "
    "to in on and or be being will would do did i we it its given e g optional required out"
)


@dataclass(frozen=True)
class Cue:
    """A header suggests `role` if it has a word from each of `needs`, and none from `unless`."""

    role: str
    needs: tuple[Words, ...]
    unless: Words = frozenset()
    is_whole: bool = False
    """Then the header has no other words, but for fillers, numbers and a remark in brackets."""


LIMITS = _words("many max maximum limit can could will willing able happy")
# "No" is also short for "number".
NOT_A_LOAD = SCORE | (NEGATION - {"no"}) | _words("which did year hour day minute time guest")
"""Beside a person, counts under one of LIMITS, and none of these, are the most papers that they take."""

READING = _words("read reading")
REVIEWING = READING | _words("review reviewing judge judging assess evaluate take handle score")
_COUNTED = PAPER | TEAM | _words("review load assignment")
_ABLE = _words("can could willing able happy prefer available want like")
_LOW = _words("min minimum least fewest")
_JOINED = _words("and with")
_CHOICE = _words("choice pick preference bid top favourite favorite")

CUES = (
    Cue("prediction", (_words("other fellow"), PERSON, _words("will would"))),
    Cue("prediction", (_words("prediction predict predicted forecast"),)),
    Cue("no_conflict", (CONFLICT, _words("no not free without")), _words("yes if")),
    Cue("conflict", (CONFLICT,)),
    Cue(
        "conflict", (_words("declare declared declaration disclose disclosed competing"), _words("interest"))
    ),
    Cue("conflict", (_words("cannot t not"), _words("cannot can must should"), REVIEWING)),
    Cue("reviews_needed", (_words("review") | PERSON, _words("needed required")), _words("you")),
    Cue("min_load", (_LOW, _COUNTED)),
    Cue(
        "max_load", (_words("many max maximum limit"), _COUNTED | _words("take number")), _LOW | _words("did")
    ),
    Cue("max_load", (_words("max maximum limit cap"), _COUNTED | REVIEWING), is_whole=True),
    Cue("max_load", (_words("up"), _words("to"), REVIEWING | _ABLE), is_whole=True),
    Cue("max_load", (_words("most"), _COUNTED | REVIEWING), _words("like want prefer interested which")),
    Cue("max_load", (_words("number # no num"), _COUNTED, _ABLE)),
    Cue("max_load", (_words("capacity quota load workload"),), _LOW | _words("current assigned actual")),
    Cue(
        "available",
        (_words("willing able available accept agree"), REVIEWING | _words("serve join invitation")),
    ),
    # Without a word of liking, "will not judge" may be a conflict, so the chair is asked.
    Cue("unwanted", (NEGATION, _words("rather prefer preferred want like wish interested keen"))),
    Cue("willing", (_CHOICE, _words("second third fourth fifth 2 3 4 5 backup other"))),
    Cue("willing", (_words("maybe could also willing needed necessary possibly"),), NEGATION | {"most"}),
    Cue("wanted", (_CHOICE | _words("want like prefer preferred interested love eager happy"),), NEGATION),
    Cue("confidence", (_words("confidence confident familiar familiarity expertise knowledge"),)),
    Cue("confidence", (_words("how"), _words("sure certain know"))),
    Cue("author_emails", (EMAIL, AUTHOR | TEAM | _words("contact corresponding"))),
    Cue("email", (EMAIL | _words("username contact"),)),
    Cue("link", (_words("link url pdf upload file attachment"),)),
    Cue("affiliation", (INSTITUTION,), _JOINED),
    Cue("affiliation", (_words("where"), _words("work based"))),
    Cue("title", (_words("title"),), _words("job position academic")),
    Cue("title", (PAPER, NAME | _words("called")), PERSON | AUTHOR),
    Cue("paper", (PAPER, ID), is_whole=True),
    Cue("paper", (PAPER,), is_whole=True),
    Cue("paper", (_words("which"), PAPER | TEAM), _words("track area topic category type")),
    Cue(
        "paper",
        (
            PAPER | TEAM,
            ID
            | NAME
            | _words("reviewed reviewing judged judging scored scoring assessed evaluated evaluating under"),
            _words("reviewed reviewing judged judging scored scoring assessed evaluated evaluating review"),
        ),
        is_whole=True,
    ),
    Cue("team", (TEAM, ID | NAME | TEAM), is_whole=True),
    Cue("authors", (TEAM | PAPER, _words("member"))),
    Cue("reviewer", (PERSON, ID | _words("initial")), is_whole=True),
    Cue("reviewer", (PERSON,), is_whole=True),
    Cue("reviewer", (_words("reviewed scored judged assessed rated evaluated"), _words("by")), is_whole=True),
    Cue("first_name", (_words("first given"), NAME), AUTHOR | _words("last family surname")),
    Cue("last_name", (_words("last family"), NAME), AUTHOR | _words("first given")),
    Cue("authors", (AUTHOR,), PROSE | PRIVATE | SCORE | ID),
    Cue("name", (NAME,), TEAM | _words("track file event workshop")),
    Cue("name", (_words("who"), _words("you"))),
    Cue("id", (ID | _words("row response"),), is_whole=True),
    Cue("status", (_words("status state eligibility"),)),
    Cue("left_out", (_words("withdrawn deleted disabled disqualified"),), is_whole=True),
    Cue("bid", (_words("bid preference interest interested willingness response answer"),)),
    Cue("similarity", (_words("similarity affinity"),)),
    Cue("grades", (SCORE | OVERALL,)),
    Cue("grade", (OVERALL,), _words("rank ranking")),
    Cue("grade", (_words("should"), _words("accept accepted fund funded"))),
    Cue(
        "total",
        (TOTAL,),
        _words("rank ranking decision review budget cost amount requested count confidence"),
    ),
    Cue("score", (SCORE, SCORE | PAPER | PERSON | TEAM | _words("how review")), is_whole=True),
    Cue("reason", (_words("reason nature relationship relation"),)),
    Cue("abstract", (_words("abstract summary description synopsis describe about"),)),
    Cue("topics", (TOPIC | _words("interest"),)),
    Cue("track", (_words("track"),), _words("record")),
    Cue("senior", (_words("senior seniority"),)),
)
"""In order: a column takes the first role that its contents bear out."""

KIND_WORDS = {
    "conflicts": CONFLICT
    | _words(
        "forbid forbidden exclude excluded exclusion avoid apart blocked banned never not declared "
        "declaration"
    ),
    "limits": _words("limit cap"),
    "probabilities": _words("probability marginal"),
    "publications": _words("publication"),
    "bids": _words("bid bidding preference pref"),
    "similarity": _words("similarity affinity fit sim"),
    "assignment": _words("assignment keep kept pinned"),
    "authors": _words("author"),
    "topics": _words("topic"),
    "reviews": _words("review grade rating vote mark"),
    "reviewers": _words("reviewer committee pc referee member people"),
    "papers": _words("paper submission"),
}
"""A file or sheet whose name has one of these says what it is."""

KIND_HINTS = {
    "reviews": _words("score scoring scoresheet scorecard judging evaluation assessment marking result"),
    "reviewers": PERSON | _words("signup sign roster"),
    "papers": PAPER | TEAM,
}
"""These only lean one way: a file of "scores" may hold similarities."""

SUMMARY_NAMES = _words("summary result total leaderboard ranking overview final average tally")
OWN_REPORTS = {"By paper", "By reviewer", "Metrics", "Settings", "Read me", "Leniency", "History", "Meeting"}
ABSTRACTS_SHEET = "Your papers in full"
OWN_REPORTS |= {"Side by side", "Overlap", ABSTRACTS_SHEET}
UNNAMED_SHEETS = _words(
    "sheet table review score scoring scoresheet scorecard form response tabelle feuil hoja"
)
MARGIN_LABELS = {
    "total",
    "totals",
    "grand total",
    "sum",
    "count",
    "average",
    "mean",
    "note",
    "notes",
    "comment",
    "comments",
    "remarks",
}
"""The first cell of a row that is probably no paper or reviewer."""
FOOTER_WORDS = _words("legend key note nb instruction scale guide source updated")
HONORIFICS = _words(
    "dr prof professor mr mrs ms mx doctor lecturer postdoc phd student associate assistant senior "
    "engineer director researcher"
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
ANSWER_TYPES = {"response", "open ended response"}
"""What SurveyMonkey writes below a question that has no rows."""

NOTHING_TO_DECLARE = _words("no none nil nope nothing not na n")
NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        [
            "zero",
            "one",
            "two",
            "three",
            "four",
            "five",
            "six",
            "seven",
            "eight",
            "nine",
            "ten",
            "eleven",
            "twelve",
        ]
    )
}
LOAD_WORDS = _words(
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
    **dict.fromkeys(_words("guess guessing outsider ignorant terrible unacceptable"), 1.0),
    **dict.fromkeys(_words("low poor bad weak unsure uncertain unfamiliar novice beginner disagree"), 2.0),
    **dict.fromkeys(_words("medium mid middle average neutral intermediate adequate satisfactory ok"), 3.0),
    **dict.fromkeys(_words("high good strong sure certain confident familiar knowledgeable agree"), 4.0),
    **dict.fromkeys(_words("expert specialist"), 5.0),
    "excellent": 5.5,
    **dict.fromkeys(_words("outstanding exceptional"), 6.0),
}
DEGREES = {
    **dict.fromkeys(_words("slight slightly little limited passing barely marginal"), 2.0),
    **dict.fromkeys(_words("some somewhat moderate moderately partly fair"), 3.0),
    **dict.fromkeys(_words("fairly quite rather reasonably mostly"), 3.5),
}
"""These give a level by themselves, and soften one of the LEVELS."""
STRESS = _words("very extremely absolutely completely totally strongly highly fully")

BID_SPELLINGS = {
    Bid.YES: "yes, y, eager, very high, want, want to review, interested, i want to review this, yes please",
    Bid.MAYBE: "maybe, m, willing, high, can review, could review, willing to review, if needed",
    Bid.NO_ANSWER: "no answer, no bid, not entered, neutral, in a pinch, none, n a, na, no preference",
    Bid.NO: "no, n, not willing, low, very low, not interested, rather not, no thanks",
    Bid.CONFLICT: "conflict, coi, conflict of interest, conflicted, recused, recuse, i have a conflict",
}
BID_HINTS = {
    Bid.MAYBE: _words("maybe perhaps possible possibly needed necessary pinch unsure second 2nd"),
    Bid.NO: NEGATION | _words("outside unqualified pass"),
    Bid.YES: _words(
        "want wants love eager keen prefer preferred like definitely interested yes first 1st top expert"
    ),
    Bid.NO_ANSWER: _words("neutral indifferent"),
}
"""In order: the first that a phrase has a word of is proposed for it."""
BID_HINTS_OF_WILLINGNESS = _words("can could willing ok okay able fine happy")
RELATIONS = _words("student advisor adviser supervisor colleague coauthor author mine own collaborator")
FAMILY = _words(
    "wife husband spouse partner brother sister son daughter father mother cousin uncle aunt niece nephew "
    "relative family friend boss"
)
DECIDING = _words("decide tell say choose")
JUDGING = _words("review judge assess evaluate referee read grade rate")


ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
PROHIBITIONS = _words("declared declaration must cannot barred banned forbidden allowed blocked")
"""Where a legend or an answer has one of these, the pair is a conflict and not merely unwanted."""
NOTHING_MORE = _words(
    "know aware declare have any interest known far as me knowledge all at so yet think can t don m am "
    "thank thanks applicable above these"
)
"""With a word of NOTHING_TO_DECLARE, these still declare nothing: "None that I know of"."""


NOT_OF_THE_PAPER = PROSE | PERSON | PRIVATE | _words("else review decision")
"""A column with one of these is neither the abstract nor the authors, whatever it holds."""
