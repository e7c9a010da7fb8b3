"""What a later download would change, and what that means for panels, reviews and decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from enum import Enum
from typing import Any

import numpy as np

from peerdesk.files.notices import Notice
from peerdesk.model.edits import carried_over
from peerdesk.model.ledger import Status
from peerdesk.model.wording import as_sentence, counted, listed, quoted
from peerdesk.model.workshop import SIDES, AnyEntry, Bid, IdPair, Paper, Workshop, id_in_the_files, name_of
from peerdesk.workflow.data.cards import CardView, card_view
from peerdesk.workflow.decisions.deciding import decision_on
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.review_status import Standing
from peerdesk.workflow.reviews.revising import difference

NO_CHANGE = "The files were read again, and nothing has changed."
_DETAILS = {
    "author_emails": "authors' addresses",
    "affiliations": "authors' institutions",
    "email": "address",
    "min_load": "minimum load",
    "max_load": "maximum load",
    "reviews_needed": "number of reviews",
    "declarations": "declared conflicts",
    "extras": "other columns",
}
_TOO_LONG_TO_QUOTE = ("abstract", "extras")


class ChangeKind(Enum):
    MOVED = "Moved"
    GONE = "Gone"
    CHANGED = "Changed"
    NEW = "New"


@dataclass(frozen=True)
class Change:
    kind: ChangeKind
    subject: str
    detail: str = ""
    consequence: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (f"{self.kind.value}: {self.subject}.", self.detail, self.consequence)))


@dataclass(frozen=True, eq=False)
class Update:
    """A project as it is, and as it would be."""

    before: Project
    after: Project
    card: CardView | None
    questions: Sequence[Notice]
    """Those about the card's table. Until they are answered, nobody knows what changes."""
    changes: Sequence[Change]

    @property
    def sentence(self) -> str:
        if self.card:
            return f"PeerDesk has a question about {self.card.table.sheet.label}. Nothing is changed yet."
        counts = Counter(change.kind for change in self.changes)
        kinds = listed(f"{counts[kind]:,} {kind.value.lower()}" for kind in ChangeKind if counts[kind])
        return f"Please check before you apply: {kinds}." if kinds else NO_CHANGE


def update_between(before: Project, after: Project) -> Update:
    reading = after.reading
    place = next((each.place for each in reading.questions if each.stops_download and each.place), None)
    if place is None:
        return Update(before, after, None, (), _changes_between(before, after))
    table = next(each for each in reading.tables if place.is_on(each.sheet.place()))
    questions = [each for each in reading.questions if each.place and each.place.is_on(place)]
    return Update(before, after, card_view(table), questions, ())


def is_an_update(before: Project, after: Project) -> bool:
    """Whether a file has taken another's place, or has otherwise touched who is who."""
    if before.is_demo != after.is_demo or before.reading.sheets == after.reading.sheets:
        return False
    old, new = (
        {
            (table.sheet.label, table.as_in_file.packed_rows)
            for table in each.reading.tables
            if not table.mapping.replaced_by
        }
        for each in (before, after)
    )
    is_reloaded, is_replaced = old == new, old - new and new - old
    has_others = any(
        before.workshop.absent(side).keys() != after.workshop.absent(side).keys() for side in SIDES
    )
    return bool(
        is_reloaded
        or is_replaced
        or has_others
        or any(each.stops_download for each in after.reading.questions)
    )


def _changes_between(before: Project, after: Project) -> list[Change]:
    """The most harmful come first."""
    comparison = _Comparison(before, after)
    changes = [change for side in SIDES for change in comparison.of_entries(side)]
    changes += [*comparison.of_conflicts(), *comparison.of_reviews(), *comparison.of_other_pairs()]
    changes += [*comparison.of_moved_reviews(), *comparison.of_questions()]
    return sorted(changes, key=lambda change: list(ChangeKind).index(change.kind))


class _Comparison:
    def __init__(self, before: Project, after: Project) -> None:
        self._before, self._after, self._old, self._new = before, after, before.workshop, after.workshop
        self._reviews = _reviews_of(before), _reviews_of(after)
        seated = before.seats_in_force
        graded = [each.key[:2] for each in before.standings if each.review.grade is not None]
        self._seats, self._graded, self._owed = (
            {side: Counter(ids[place] for ids in pairs) for place, side in enumerate(SIDES)}
            for pairs in (seated, graded, seated.keys() - set(graded))
        )

    def of_entries(self, side: str) -> Iterator[Change]:
        old, new = ({each.id: each for each in workshop.entries(side)} for workshop in (self._old, self._new))
        absent = self._old.absent(side)
        for id_, entry in old.items():
            if id_ not in new:
                yield self._gone(side, entry)
            elif detail := _differences(entry, new[id_]):
                yield Change(
                    ChangeKind.CHANGED, _subject(new[id_]), detail, self._what_stays(side, entry, new[id_])
                )
        for id_, entry in new.items():
            if id_ in absent:
                yield Change(
                    ChangeKind.NEW,
                    _subject(entry),
                    "It is in the files again.",
                    "All that it had counts again.",
                )
            elif id_ not in old:
                yield self._new_entry(entry)
        moved = [new[id_] for id_ in old if id_ in new and _has_a_new_number(old[id_], new[id_])]
        if moved:
            example, number = quoted(name_of(moved[0]) or moved[0].id), id_in_the_files(moved[0])
            detail = f"For example, {example} now has the number {number} in the file."
            keeps = f"Each {side} keeps its id in PeerDesk, with all that belongs to it."
            yield Change(ChangeKind.CHANGED, f"The numbers of {counted(len(moved), side)}", detail, keeps)

    def _gone(self, side: str, entry: AnyEntry) -> Change:
        reviews, owed, id_ = self._graded[side][entry.id], self._owed[side][entry.id], entry.id
        if side == "paper":
            sentences = ["It is withdrawn." if id_ in self._new.withdrawn else ""]
            if reviews:
                sentences.append(f"It keeps its {counted(reviews, 'review')}, and leaves the ranking.")
            if owed:
                sentences.append(f"Tell {counted(owed, 'reviewer')} that they need not review it.")
            if label := decision_on(self._before, id_).label:
                sentences.append(f"Your decision {quoted(label)} no longer counts, and it gets no letter.")
        else:
            sentences = [f"PeerDesk puts their {counted(reviews, 'review')} on hold." if reviews else ""]
            if seats := self._seats[side][id_]:
                sentences.append(f"They leave {counted(seats, 'panel')}, which you can then repair.")
        return Change(ChangeKind.GONE, _subject(entry), consequence=" ".join(filter(None, sentences)))

    def _what_stays(self, side: str, old: AnyEntry, new: AnyEntry) -> str:
        kept, id_ = [], old.id
        if seats := self._seats[side][id_]:
            kept.append("its panel" if side == "paper" else counted(seats, "assigned paper"))
        if reviews := self._graded[side][id_]:
            kept.append(counted(reviews, "review"))
        if side == "paper" and (label := decision_on(self._before, id_).label):
            kept.append(f"the decision {quoted(label)}")
        sentences = [f"{'It keeps' if side == 'paper' else 'They keep'} {listed(kept)}."] if kept else []
        if isinstance(old, Paper) and isinstance(new, Paper) and old.author_emails != new.author_emails:
            sentences.append(f"Its letter goes to {listed(new.author_emails) or 'nobody'}.")
        return " ".join(sentences)

    def _new_entry(self, entry: AnyEntry) -> Change:
        is_a_paper, sentences = isinstance(entry, Paper), []
        if isinstance(entry, Paper) and entry.authors:
            sentences.append(f"It is by {listed(entry.authors, 3)}.")
        if entry.identity.file_id:
            sentences.append(f"The file calls it {entry.identity.file_id}, but that id is already in use.")
        needs_a_panel = is_a_paper and self._after.draw
        consequence = (
            "It has no panel yet. Repair, on the Panels step, gives it one." if needs_a_panel else ""
        )
        return Change(ChangeKind.NEW, _subject(entry), " ".join(sentences), consequence)

    def _is_in_both(self, ids: IdPair) -> bool:
        return bool(self._old.pair_of(ids) and self._new.pair_of(ids))

    def of_conflicts(self) -> Iterator[Change]:
        old, new = (
            {each.ids_of(pair): reason for pair, reason in each.conflicts.items()}
            for each in (self._old, self._new)
        )
        for ids in filter(self._is_in_both, old | new):
            was, now = (each.has_certain_conflict(ids) for each in (self._old, self._new))
            if (ids in old, was) == (ids in new, now):
                continue
            kind = ChangeKind.NEW if ids in new and not was else ChangeKind.GONE
            noun = "conflict" if was or now else "possible conflict"
            sentences = (
                ["They leave this panel, which you can then repair."]
                if now and ids in self._after.seats
                else []
            )
            before, after = (each.get((*ids, 0)) for each in self._reviews)
            if before and after and before.status is not after.status:
                sentences.append(
                    f"Their review {'counts again' if after.status is Status.COUNTS else 'goes on hold'}."
                )
            reason = (new if kind is ChangeKind.NEW else old)[ids]
            subject = f"A {noun} for {self._new.pair_phrase(ids)}"
            yield Change(kind, subject, f"Reason: {reason}.", " ".join(sentences))

    def of_reviews(self) -> Iterator[Change]:
        old, new = self._reviews
        added = defaultdict(list)
        for key in old | new:
            before, after, paper = old.get(key), new.get(key), key[0]
            subject = f"The review by {self._new.pair_phrase(key[:2])}"
            if paper in self._old.withdrawn:
                # The paper's own line says that all it had counts again.
                continue
            if before is None:
                if after and after.status.is_held:
                    yield Change(ChangeKind.NEW, subject, consequence=as_sentence(f"it is {after.words}"))
                else:
                    added[bool(decision_on(self._after, paper).label)].append(paper)
            elif after is None:
                if paper in self._new.paper_positions:
                    yield Change(ChangeKind.GONE, subject, consequence=self._if_decided(paper))
            elif detail := _revision(before, after):
                yield Change(ChangeKind.CHANGED, subject, detail, self._if_decided(paper))
        for is_decided, papers in added.items():
            detail = as_sentence(f"for {self._new.papers_phrase(papers, 3)}")
            consequence = "You have already decided, so please look again." if is_decided else ""
            yield Change(ChangeKind.NEW, counted(len(papers), "review"), detail, consequence)

    def of_moved_reviews(self) -> Iterator[Change]:
        """The same words in the same row, for another paper. That is nearly always a wrong answer."""
        old, new = (
            {(each.place, replace(each, paper="")): each.paper for each in reviews if each.place}
            for reviews in (
                [entry.review for entry in project.ledger.entries] for project in (self._before, self._after)
            )
        )
        moved = [key for key in old.keys() & new.keys() if old[key] != new[key]]
        if moved and self._after.reading.registers["paper"].numberings:
            files = listed(sorted({place.file for place, _ in moved}))
            yield Change(
                ChangeKind.MOVED,
                counted(len(moved), "review"),
                f"The rows of {files} now mean other papers than before.",
                "If that is wrong, please check your answer about which numbers the table uses.",
            )

    def of_questions(self) -> Iterator[Change]:
        asked = {str(each) for each in self._before.reading.questions}
        for each in self._after.reading.questions:
            if str(each) not in asked:
                about = listed((quoted(item.text) for item in each.items if item.text), 3)
                subject = f"A question about {about or (each.place.file if each.place else 'your files')}"
                yield Change(ChangeKind.NEW, subject, each.text, "You answer it after you apply the changes.")

    def _if_decided(self, paper: str) -> str:
        label = decision_on(self._after, paper).label
        return f"You have already decided {quoted(label)}, so please look again." if label else ""

    def of_other_pairs(self) -> Iterator[Change]:
        old, new = self._old, self._new
        is_in_both = carried_over(np.ones(old.shape, dtype=bool), old, new, False)
        counts = {}
        for noun, grid_of, empty in (("bid", _bids_in, Bid.NO_ANSWER), ("given score", _scores_in, np.nan)):
            was, now = carried_over(grid_of(old), old, new, empty), grid_of(new)
            counts[noun] = int((is_in_both & ~np.isclose(was, now, rtol=0, atol=0, equal_nan=True)).sum())
        for noun, pairs_of in (("limit", _limits_in), ("pinned pair", _pins_in)):
            counts[noun] = sum(map(self._is_in_both, {ids for ids, _ in pairs_of(old) ^ pairs_of(new)}))
        stays = "The panels stay as they are." if self._after.draw else ""
        for noun, count in counts.items():
            if count:
                yield Change(ChangeKind.CHANGED, counted(count, noun), consequence=stays)


def _bids_in(workshop: Workshop) -> Any:
    """A conflict has a line of its own."""
    bids = np.zeros(workshop.shape, np.int8) if workshop.bids is None else workshop.bids
    return np.where(bids == Bid.CONFLICT, Bid.NO_ANSWER, bids)


def _scores_in(workshop: Workshop) -> Any:
    return np.full(workshop.shape, np.nan) if workshop.scores is None else workshop.scores


def _limits_in(workshop: Workshop) -> set[tuple[IdPair, float]]:
    return {(workshop.ids_of(pair), limit) for pair, limit in workshop.limits.items()}


def _pins_in(workshop: Workshop) -> set[tuple[IdPair, float]]:
    return {(workshop.ids_of(pair), 1) for pair in workshop.kept}


def _reviews_of(project: Project) -> dict[tuple[str, str, int], Standing]:
    return {each.key: each for each in project.standings}


def _subject(entry: AnyEntry) -> str:
    return f"Paper {entry.label}" if isinstance(entry, Paper) else entry.label


def _has_a_new_number(old: AnyEntry, new: AnyEntry) -> bool:
    number = id_in_the_files(new)
    return number != id_in_the_files(old) and "@" not in number and number != name_of(new)


def _differences(old: AnyEntry, new: AnyEntry) -> str:
    sentences = []
    for name in (each.name for each in fields(old) if each.repr):
        was, now, what = getattr(old, name), getattr(new, name), _DETAILS.get(name, name)
        if was != now and name in _TOO_LONG_TO_QUOTE:
            sentences.append(f"There is a change in the {what}.")
        elif was != now and name in ("title", "name"):
            sentences.append(f"The {name} was {_as_text(was)}.")
        elif was != now:
            sentences.append(f"The {what} changed from {_as_text(was)} to {_as_text(now)}.")
    return " ".join(sentences)


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "; ".join(value) if isinstance(value, tuple) else "" if value is None else str(value)
    return quoted(text, 120) if text else "nothing"


def _revision(before: Standing, after: Standing) -> str:
    if before.review == after.review:
        return ""
    sentence = as_sentence(difference(before.review, after.review))
    is_lapsed = len(after.amendments) < len(before.amendments)
    return f"{sentence} Your correction no longer applies." if is_lapsed else sentence
