"""Rank papers from review sheets, calibrated and by the raw average."""

import argparse
import math
from collections.abc import Iterator, Sequence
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
from peerdesk.files.values import BadValue, is_number, parse_number
from peerdesk.files.writing.tables import require_ending
from peerdesk.model.errors import InputError
from peerdesk.model.reviews import LARGEST_GRADE, Ends, Review
from peerdesk.model.wording import quoted
from peerdesk.workflow.api.rank import public_row
from peerdesk.workflow.ranking.choosing import chosen_scale, set_ranking_settings, set_scale
from peerdesk.workflow.ranking.choosing_criteria import choose_criteria, criteria_named
from peerdesk.workflow.ranking.export import export_ranking
from peerdesk.workflow.ranking.methods import METHOD_TITLES
from peerdesk.workflow.ranking.ranked import POOLED, Cause, RankedPaper, Ranking
from peerdesk.workflow.ranking.ranking import rank_project
from peerdesk.workflow.ranking.score_column import score_columns
from peerdesk.workflow.ranking.words import calibrated_words, grade_in_words, ranking_summary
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
    add(
        "--criterion",
        action="append",
        default=[],
        type=_weight,
        metavar="HEADER=WEIGHT",
        help="grade by the weighted mean of these columns; repeatable",
    )
    add(
        "--criterion-scale",
        action="append",
        default=[],
        type=_named_ends,
        metavar="HEADER=WORST:BEST",
        help="the scale of a criterion whose header gives none; repeatable",
    )
    add(
        "--weigh-confidence",
        action=argparse.BooleanOptionalAction,
        help="a confident review counts more in the pooled grade; default: on",
    )
    add(
        "--confidence-scale", type=_ends, metavar="LEAST:MOST", help="the least and the most confident answer"
    )
    add(
        "--topic-effects",
        action=argparse.BooleanOptionalAction,
        help="the pooled grade allows for topics that differ in quality; default: on",
    )
    add("--by-track", action="store_true", default=None, help="rank within each track")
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
    if options.criterion or options.criterion_scale:
        criteria = criteria_named(project, dict(options.criterion), dict(options.criterion_scale))
        project = choose_criteria(project, criteria, monitor)
    column, _ = score_columns(project)
    if (
        options.lower_is_better
        and not options.criterion
        and any(is_letter(review.label) for review in project.reviews)
    ):
        raise InputError(
            "The grades are letters, of which A is already the best. Leave out --lower-is-better."
        )
    accept_from = None if options.accept_from is None else _grade_named(options.accept_from, project.reviews)
    lowest, highest = options.scale or (None, None)
    scale = overridden(
        chosen_scale(project),
        lowest=lowest,
        highest=highest,
        lower_is_better=options.lower_is_better,
        accept_from=accept_from,
    )
    project = set_scale(project, scale)
    settings = overridden(
        project.ranking_settings,
        method=options.method,
        places=options.places,
        weigh_confidence=options.weigh_confidence,
        confidence_ends=options.confidence_scale,
        topic_effects=options.topic_effects,
        by_track=options.by_track,
    )
    ranking = rank_project(set_ranking_settings(project, settings), monitor, compare=bool(options.out))
    source = grade_in_words(ranking) or (f"The score is in {quoted(column)}." if column else "")
    say(f"{source} {ranking.scale}".strip())
    say_notes([*ranking.notes, *_notes_on_flags(options, ranking)])
    say(ranking_summary(ranking))
    if options.out:
        export_ranking(ranking, project, options.out)
    if options.json:
        print_json(_as_json(ranking))
    elif not options.out:
        _print_table(ranking)
    return 0


def _notes_on_flags(options: argparse.Namespace, ranking: Ranking) -> Iterator[str]:
    if (options.weigh_confidence or options.topic_effects) and ranking.method_tried != POOLED:
        yield "--weigh-confidence and --topic-effects change only the pooled grade. Add --method pooled."
    elif options.weigh_confidence and not ranking.corrects_for(Cause.CONFIDENCE):
        yield "The reviews of a paper do not differ in confidence, or give none."
    if ranking.doubts_its_criteria:
        yield "To give a criterion its scale or direction, add --criterion-scale HEADER=WORST:BEST."
    if options.by_track and not ranking.is_by_track:
        yield "The papers are not in several tracks, so they are all ranked together."


def _print_table(ranking: Ranking) -> None:
    print("rank\tpaper\tscore\taverage\taverage_rank" + ("\ttrack" if ranking.is_by_track else ""))
    for row in ranking.rows_by_contest:
        cells = [row.rank, row.paper, calibrated_words(ranking, row), f"{row.average:.2f}", row.average_rank]
        if ranking.is_by_track:
            cells.append(row.track)
        print(*cells, sep="\t")


def _as_json(ranking: Ranking) -> dict[str, object]:
    rows = [_row_as_json(row, ranking) for row in ranking.rows]
    found: dict[str, object] = {"method": ranking.method_tried, "ranking": rows}
    if ranking.method != ranking.method_tried:
        found["fell_back_to"] = ranking.method
    return found


def _row_as_json(row: RankedPaper, ranking: Ranking) -> dict[str, object]:
    fields = asdict(public_row(row, row.paper))
    if ranking.settings.by_track:
        fields["track"] = row.track
    if row.score is not None and math.isinf(row.score):
        fields["score"] = f"{row.score:+}"
    return fields | {"rank_range": row.rank_range, "top_chance": row.top_chance}


def _weight(text: str) -> tuple[str, float]:
    header, _, weight = text.rpartition("=")
    if not header.strip() or not is_number(weight.strip()):
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a header and a weight, such as Novelty=2.")
    return header.strip(), parse_number(weight.strip(), decimal_comma=True)


def _named_ends(text: str) -> tuple[str, Ends]:
    header, _, ends = text.rpartition("=")
    if not header.strip():
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a header and a scale, such as Risk=5:1.")
    return header.strip(), _ends(ends)


def _ends(text: str) -> Ends:
    ends = [each.strip() for each in text.split(":")]
    numbers = [parse_number(each, decimal_comma=True) for each in ends if is_number(each)]
    if not len(ends) == len(set(numbers)) == 2 or max(map(abs, numbers)) > LARGEST_GRADE:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not the two ends of a scale, such as 1:5.")
    return Ends(*numbers)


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
