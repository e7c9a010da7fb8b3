"""The templates of all messages. A template can reach only the fields that are built for it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from peerdesk.files.writing.mail import Draft
from peerdesk.model.errors import InputError
from peerdesk.model.round import RoundSettings, Template
from peerdesk.model.wording import listed
from peerdesk.workflow.project import Project

_DECISION, _PROMOTION = "decision: ", "promotion: "
# With spaces too, so that an invented field such as {camera date} is refused, and not sent.
_FIELD = re.compile(r"\{ *(\w[\w -]*?) *\}")
_EMPTY_LINES = re.compile(r"\n{3,}")
_ONLY_ACCEPTS = ("accept", "accepted", "yes")


def _request(subject: str, *paragraphs: str) -> Template:
    return Template(subject, "\n\n".join(["Dear {name},", *paragraphs, "Best wishes,\n{chair}\n"]))


_REQUESTS = {
    "bidding": _request(
        "Which papers would you like to review for {workshop}?",
        "Thank you for joining the committee of {workshop}. Before we assign the papers, we would like to "
        "know which of them suit you, and with which you have a conflict of interest.",
        "{how_to_answer}",
        "{papers}",
        "Please answer by {deadline}.",
    ),
    "bid reminder": _request(
        "Reminder: which papers would you like to review for {workshop}?",
        "We have not yet heard which papers suit you. Without your answer, you may get papers that do not.",
        "{how_to_answer}",
        "Please answer by {deadline}.",
    ),
    "more bids": _request(
        "Could you look at a few papers for {workshop}?",
        "We are still looking for people who would like to review these papers, and we thought of you:",
        "{papers}",
        "{how_to_answer}",
        "Please answer by {deadline}. A no helps us too.",
    ),
    "reviewing": _request(
        "Your papers for {workshop}",
        "Thank you for helping us with {workshop}. These are your papers:",
        "{papers}",
        "{how_to_answer}",
        "We need your reviews by {deadline}. If you have a conflict of interest with a paper, or cannot "
        "review it, please tell us now. Please keep the papers confidential.",
    ),
    "change": _request(
        "A change to your papers for {workshop}",
        "We have had to change your papers for {workshop}.",
        "{changes}",
        "{how_to_answer}",
        "Thank you for your help.",
    ),
    "pdfs": _request(
        "The PDFs of your papers for {workshop}",
        "We now have PDFs for you that we had not sent before.",
        "{how_to_answer}",
    ),
    "reminder": _request(
        "Reminder: your reviews for {workshop}",
        "Thank you for helping us with {workshop}. We have not yet received your review of:",
        "{papers}",
        "{how_to_answer}",
        "The deadline is {deadline}. If you cannot meet it, please tell us, and we will find help.",
    ),
    "one more": _request(
        "Could you write one more review for {workshop}?",
        "Thank you for helping us with {workshop}. Before we decide, we would like one more opinion on:",
        "{papers}",
        "{how_to_answer}",
        "We need it by {deadline}. If you have a conflict of interest, or no time, please tell us now.",
    ),
    "second look": _request(
        "A question about your review for {workshop}",
        "Thank you for your reviews. We would like to ask you to look at these again:",
        "{papers}",
        "{how_to_answer}",
        "Please answer by {deadline}.",
    ),
    "discussion": _request(
        "The other reviews of your papers for {workshop}",
        "Thank you for your reviews. Before we decide, we would like you to read what the others think of:",
        "{papers}",
        "You may then keep your grade or change it, and you can add a remark for us. {how_to_answer}",
        "Please answer by {deadline}, and keep the reviews confidential.",
    ),
}
_REQUEST_NAMES = {
    "bidding": "Request for bids",
    "bid reminder": "Reminder to bid",
    "more bids": "Request for more bids",
    "reviewing": "Invitation to review",
    "change": "Change of papers",
    "pdfs": "PDFs that came later",
    "reminder": "Reminder",
    "one more": "Request for one more review",
    "second look": "Question about a review",
    "discussion": "Discussion",
}


def _good_news(label: str) -> str:
    category = "" if label.casefold() in _ONLY_ACCEPTS else ', in the category "{decision}"'
    return f"We are glad to tell you that we have accepted it{category}. Congratulations!"


def _promotion(label: str) -> Template:
    """The authors have had the reviews."""
    paragraphs = (
        "Dear {authors},",
        'Your submission "{title}" was on the waiting list of {workshop}, and a place has now become free. '
        + _good_news(label),
        "{meta_review}",
        "Please reply to this message, and tell us whether you take the place.",
        "Best wishes,\n{chair}\n",
    )
    return Template('A place for your submission "{title}" at {workshop}', "\n\n".join(paragraphs))


def _letter(label: str, settings: RoundSettings) -> Template:
    if label in settings.accept_labels:
        news = _good_news(label)
    elif settings.is_rejection(label):
        news = "We are sorry to tell you that we cannot accept it."
    elif label in settings.waiting_labels:
        news = (
            "It is on our waiting list. This means that we cannot offer it a place now, but we may if a "
            "place becomes free. We will then write to you again, and until then you need not do anything."
        )
    else:
        news = (
            'The committee has not accepted it at this point, and its decision is "{decision}". Please reply '
            "to this message if you have a question about what happens next."
        )
    paragraphs = (
        "Dear {authors},",
        "{correction}",
        f'Thank you for submitting "{{title}}" to {{workshop}}. {news}',
        "{meta_review}",
        "{about_the_reviews}",
        "Best wishes,\n{chair}",
        "{reviews}\n",
    )
    return Template('Your submission "{title}" to {workshop}', "\n\n".join(paragraphs))


def letter_kind(label: str, *, is_a_promotion: bool = False) -> str:
    return (_PROMOTION if is_a_promotion else _DECISION) + label


def template_of(project: Project, kind: str) -> Template:
    if own := project.round.templates.get(kind):
        return own
    if kind.startswith(_PROMOTION):
        return _promotion(kind.removeprefix(_PROMOTION))
    if kind.startswith(_DECISION):
        return _letter(kind.removeprefix(_DECISION), project.round.settings)
    return _REQUESTS[kind]


def templates_of(project: Project) -> list[str]:
    settings = project.round.settings
    promotions = [_PROMOTION + label for label in settings.accept_labels if settings.waiting_labels]
    return [*_REQUESTS, *map(letter_kind, settings.labels), *promotions]


def name_of_template(kind: str) -> str:
    if kind.startswith(_PROMOTION):
        return f"Letter: {kind.removeprefix(_PROMOTION)}, from the waiting list"
    return _REQUEST_NAMES.get(kind) or f"Letter: {kind.removeprefix(_DECISION)}"


def set_template(project: Project, kind: str, template: Template | None) -> Project:
    """None brings back the usual text."""
    if template == template_of(project, kind):
        return project
    others = {name: each for name, each in project.round.templates.items() if name != kind}
    templates = others | {kind: template} if template else others
    return replace(project, round=replace(project.round, templates=templates))


@dataclass(frozen=True)
class Contents:
    """All that a message says, before its template puts it into words."""

    template: str
    to: tuple[str, ...]
    fields: Mapping[str, str]


def drafted(project: Project, contents: Contents) -> Draft:
    settings, template = project.round.settings, template_of(project, contents.template)
    fields = {"workshop": settings.workshop, "chair": settings.chair, "deadline": settings.deadline}
    fields |= contents.fields
    # An empty field, such as a missing meta-review, leaves no gap.
    body = _EMPTY_LINES.sub("\n\n", _filled(template.body, fields)).strip()
    return Draft(contents.to, " ".join(_filled(template.subject, fields).split()), body)


def _filled(text: str, fields: Mapping[str, str]) -> str:
    if unknown := [name for name in _FIELD.findall(text) if name not in fields]:
        raise InputError(
            f"There is no field {{{unknown[0]}}}. This message can use "
            f"{listed((f'{{{name}}}' for name in fields), most=99)}."
        )
    return _FIELD.sub(lambda match: fields[match[1]], text)
