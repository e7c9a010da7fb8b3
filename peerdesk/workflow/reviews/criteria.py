"""The further criteria of a round. Each may give its own scale: "Novelty (1 to 10)", "In scope (yes/no)"."""

import re
from collections.abc import Iterator

from peerdesk.files.grades import scale_in_header
from peerdesk.files.values import is_number, parse_number
from peerdesk.model.errors import InputError
from peerdesk.model.reviews import Review
from peerdesk.model.wording import quoted
from peerdesk.model.workshop import Workshop
from peerdesk.workflow.reviews.common_scale import LONGEST_DROP_DOWN

_ANSWERS = re.compile(r"\(([^()/]+(?:/[^()/]+)+)\)\s*$")
_USUAL_SCALE = "(1 to 5)"


def criterion_title(name: str) -> str:
    has_own_scale = _ANSWERS.search(name) or scale_in_header(name)[0] is not None
    return name if has_own_scale else f"{name} {_USUAL_SCALE}"


def criterion_answers(name: str) -> list[str]:
    """Empty where there are too many for a list."""
    title = criterion_title(name)
    if listed := _ANSWERS.search(title):
        return [answer.strip() for answer in listed[1].split("/")]
    lowest, highest, _ = scale_in_header(title)
    assert lowest is not None
    assert highest is not None
    steps = [str(step) for step in range(int(lowest), int(highest) + 1)]
    is_whole = lowest.is_integer() and highest.is_integer()
    return steps if is_whole and len(",".join(steps)) <= LONGEST_DROP_DOWN else []


def criteria_off_their_scale(review: Review, workshop: Workshop) -> Iterator[str]:
    for title, text in review.criteria:
        lowest, highest, _ = scale_in_header(title)
        if lowest is None or highest is None or not is_number(text):
            continue
        if not lowest <= parse_number(text, decimal_comma=True) <= highest:
            paper = workshop.paper_phrase(review.paper)
            yield f"The review of {paper} has {text} for {quoted(title)}, which is outside that scale."


def require_criterion(name: str) -> None:
    answers = criterion_answers(name)
    if any(re.search('[,"]', answer) for answer in answers) or len(",".join(answers)) > LONGEST_DROP_DOWN:
        raise InputError(f"The answers of {quoted(name)} must be short, and have no comma or quotation mark.")
