"""What the meeting is shown about one paper."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from peerdesk.model.ledger import Status
from peerdesk.model.prose import Part, Style
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.workflow.decisions.agenda import Case
from peerdesk.workflow.decisions.submissions import accepted_by_the_same_authors, columns_of_paper
from peerdesk.workflow.mail.audiences import columns_of, is_for_authors
from peerdesk.workflow.mail.highlights import Highlight, Highlighter
from peerdesk.workflow.mail.letters import in_reading_order
from peerdesk.workflow.mail.rewording import reworded
from peerdesk.workflow.project import Project
from peerdesk.workflow.ranking.ranked import AVERAGE, Ranking
from peerdesk.workflow.ranking.words import grade_text, in_two_sentences
from peerdesk.workflow.reviews.amendments import TEXT, short_answers
from peerdesk.workflow.reviews.review_status import Standing


def who_must_leave(project: Project) -> dict[str, list[str]]:
    """By paper. One that nobody has a conflict with has an empty list."""
    workshop, names = project.workshop, defaultdict(list)
    stated = (workshop.pair_of(each.entry.ids) for each in project.standings if each.stated_conflict)
    possible = workshop.possible | {pair for pair in stated if pair and pair not in workshop.conflicts}
    # These come first, so that their remark is not read as being about the whole list.
    for paper, reviewer in (*sorted(possible), *sorted(workshop.conflicts.keys() - possible)):
        doubt = " (possible conflict)" if (paper, reviewer) in possible else ""
        names[workshop.papers[paper].id].append(workshop.names[reviewer] + doubt)
    for id_, conflicted in workshop.chair_conflicts.items():
        # A chair who reviews too may be named already.
        chairs = (project.chairs.people[each].name for each in conflicted)
        names[id_] += [each for each in chairs if not any(name.startswith(each) for name in names[id_])]
    return names


def grades_to_show(ranking: Ranking, case: Case) -> list[tuple[str, str]]:
    """Each grade, best first, with a word under it."""
    scale, shown = ranking.scale, []
    for review in sorted(
        case.ranked.reviews if case.ranked else (), key=lambda r: -scale.sign * (r.grade or 0)
    ):
        words = f"of {round(scale.highest, 2):g}" if scale.sign > 0 else f"{scale.lowest:g} is best"
        if review.first_grade is not None:
            words = f"was {grade_text(review.first_grade)}"
        shown.append((grade_text(review.grade or 0), words))
    return shown + [("?", "missing")] * case.reviews_owed


def ranks_to_show(ranking: Ranking, case: Case) -> list[tuple[str, str]]:
    if not (row := case.ranked):
        return []
    where = " in its track" if ranking.is_by_track else ""
    shown = [(f"{row.average:.2f}", "average"), (str(row.positions[AVERAGE]), f"rank by average{where}")]
    if ranking.method != AVERAGE:
        shown.append((str(row.position), f"calibrated rank{where}"))
    return shown


def about_the_paper(project: Project, ranking: Ranking, case: Case) -> list[Part]:
    """Without its authors, unless the chair has chosen that column, since the round may be double-blind."""
    paper = project.workshop.paper(case.paper)
    texts = columns_of_paper(paper)
    facts = {"Track": project.workshop.tracks[paper.id]}
    facts |= {name: text for name, text in texts.items() if name in project.round.shown_columns}
    parts = [
        Part(f"{name}: {text}".replace("?: ", "? ", 1), Style.STRONG) for name, text in facts.items() if text
    ]
    if others := len(accepted_by_the_same_authors(project)[paper.id]):
        parts.append(Part(f"⚑ It shares an author with {counted(others, 'accepted paper')}.", Style.ALERT))
    parts += [Part("Abstract", Style.HEADING), Part(paper.abstract or "There is no abstract.")]
    if row := case.ranked:
        parts += [
            Part("Why it has this rank", Style.HEADING),
            Part(in_two_sentences(ranking, row), Style.MUTED),
        ]
    return parts


def reviews_to_show(project: Project, paper: str, *, with_names: bool, with_confidential: bool) -> list[Part]:
    standings = [each for each in project.standings if each.review.paper == paper]
    counting = in_reading_order(each for each in standings if each.status is Status.COUNTS)
    highlighter, parts = Highlighter(project), []

    def for_the_room(text: str) -> str:
        hidden = [
            each
            for each in highlighter.in_text(paper, text)
            if not (with_confidential if each.is_for_the_chairs else with_names)
        ]
        return _without(text, hidden)

    for number, standing in enumerate(counting, 1):
        review = standing.review
        who = ""
        if with_names and review.reviewer:
            helper = f", with {review.subreviewer}" if review.subreviewer else ""
            who = f", by {project.workshop.reviewer_name(review.reviewer)}{helper}"
        answers = for_the_room(short_answers(review))
        parts += [Part(f"Review {number}{who}", Style.HEADING), Part(answers, Style.STRONG)]
        parts += _prose(project, standing, for_the_room, with_confidential)
    if left_out := len(standings) - len(counting):
        parts.append(Part(f"Not shown: {counted(left_out, 'review')} (excluded, or on hold).", Style.MUTED))
    return parts or [Part("This paper has no review.")]


def _prose(
    project: Project, standing: Standing, for_the_room: Callable[[str], str], with_confidential: bool
) -> list[Part]:
    parts, columns = [], columns_of(standing)
    # A reason for abstaining often tells who wrote it.
    public = [each for each in columns if is_for_authors(project, each) and not standing.review.abstained]
    shown = columns if with_confidential else public
    for column in shown:
        is_public = column in public
        if len(shown) > 1 or not is_public:
            parts.append(Part(column.header, Style.MUTED if is_public else Style.ALERT))
        text = column.text
        if not with_confidential:
            text = reworded(text, project.round.rewordings, standing.key, TEXT + column.header)
        parts.append(Part(for_the_room(text)))
    if hidden := [quoted(each.header) for each in columns if each not in shown]:
        parts.append(Part(f"Press F3 to see what may be confidential: {listed(hidden)}.", Style.MUTED))
    return parts


def _without(text: str, hidden: Sequence[Highlight]) -> str:
    pieces, shown_from = list[str](), 0
    for each in hidden:
        if each.start >= shown_from:
            pieces += [text[shown_from : each.start], "[hidden]"]
        shown_from = max(shown_from, each.end)
    return "".join([*pieces, text[shown_from:]])
