"""Rank papers from review sheets, calibrated and by the raw average."""

import argparse
import math
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from peerdesk.cli.console import (
    console_monitor,
    load_project,
    overridden,
    print_json,
    refuse_overwriting,
    say,
    say_notes,
)
from peerdesk.cli.reading_flags import add_input_arguments
from peerdesk.files.choices import Choices
from peerdesk.files.grades import Spelling, is_letter, parse_grade
from peerdesk.files.values import BadValue
from peerdesk.files.writing.tables import require_ending
from peerdesk.model.errors import InputError
from peerdesk.model.reviews import Review
from peerdesk.model.wording import quoted
from peerdesk.workflow.api.rank import public_row
from peerdesk.workflow.ranking.choosing import set_ranking_settings, set_scale
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.methods import METHOD_TITLES
from peerdesk.workflow.ranking.ranked import RankedPaper
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.ranking.score_column import score_columns
from peerdesk.workflow.ranking.words import calibrated_words, ranking_summary
from peerdesk.workflow.reviews.excluding import admit_all_held


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    add = parser.add_argument
    add("--method", choices=METHOD_TITLES, help="default: auto")
    add(
        "--accept-from", metavar="GRADE", help="the worst grade that is an accept; default: past the midpoint"
    )
    add("--lower-is-better", action="store_true", default=None, help="1 is the best grade")
    add("--scale", nargs=2, type=float, metavar=("LOW", "HIGH"), help="refuse grades outside this range")
    add("--score-column", metavar="HEADER", help="the column that holds the grade")
    add("--places", type=int, metavar="K", help="how many papers can be accepted; default: a third")
    add("--count-held", action="store_true", help="count the held reviews too, such as those with a conflict")
    add("--out", type=Path, metavar="FILE", help="write the ranking as .xlsx, .csv or .tsv")
    add("--json", action="store_true", help="print one JSON object")


def run(options: argparse.Namespace) -> int:
    if options.out:
        require_ending(options.out)
    refuse_overwriting(options.files, [options.out])
    monitor = console_monitor()
    project = load_project(
        options,
        monitor,
        "reviews",
        Choices().with_score_column(options.score_column.strip()) if options.score_column else Choices(),
    )
    if options.count_held:
        project = admit_all_held(project)
    column, _ = score_columns(project)
    if options.lower_is_better and any(is_letter(review.label) for review in project.reviews):
        raise InputError(
            "The grades are letters, of which A is already the best. Leave out --lower-is-better."
        )
    accept_from = None if options.accept_from is None else _grade_named(options.accept_from, project.reviews)
    lowest, highest = options.scale or (None, None)
    scale = overridden(
        project.ledger.grading.chosen.scale,
        lowest=lowest,
        highest=highest,
        lower_is_better=options.lower_is_better,
        accept_from=accept_from,
    )
    settings = overridden(project.ranking_settings, method=options.method, places=options.places)
    ranking = rank_project(set_ranking_settings(set_scale(project, scale), settings), monitor)
    say((f"The score is in {quoted(column)}. " if column else "") + str(ranking.scale))
    say_notes(ranking.notes)
    say(ranking_summary(ranking))
    if options.out:
        export_ranking(ranking, project.workshop, options.out)
    if options.json:
        print_json({"method": ranking.method, "ranking": [_as_json(row) for row in ranking.rows]})
    elif not options.out:
        print("rank\tpaper\tscore\taverage\taverage_rank")
        for row in ranking.rows:
            print(f"{row.rank}\t{row.paper}\t{calibrated_words(row)}\t{row.average:.2f}\t{row.average_rank}")
    return 0


def _as_json(row: RankedPaper) -> dict[str, object]:
    fields = asdict(public_row(row, row.paper))
    if row.score is not None and math.isinf(row.score):
        fields["score"] = f"{row.score:+}"
    return fields | {"rank_range": row.rank_range, "top_chance": row.top_chance}


def _grade_named(text: str, reviews: Sequence[Review]) -> float:
    """A grade given as a number, or as the sheets spell it."""
    try:
        grade = parse_grade(text)
    except BadValue as error:
        raise InputError(f"{quoted(text)} {error}.") from None
    for review in reviews:
        if grade and grade.kind is not Spelling.NUMBER and review.label and review.grade is not None:
            written = parse_grade(review.label)
            if written and written.words == grade.words:
                return review.grade
    if grade is None:
        raise InputError(f"{quoted(text)} is not a grade.")
    return grade.value
