"""The messages to reviewers. Each follows from what its reviewer has been told so far."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from peerdesk.files.writing.folders import safe_stem
from peerdesk.files.writing.mail import Attachment, addresses
from peerdesk.model.chairs import FIRST
from peerdesk.model.ledger import Origin
from peerdesk.model.mail import REMINDED_TO_BID, Dispatch, Fate, Kind
from peerdesk.model.wording import digest_of, listed, natural_key
from peerdesk.model.workshop import SIDES, Bid, Paper, Reviewer, ids_among
from peerdesk.workflow.bids.bidding import bidders, yet_to_bid
from peerdesk.workflow.mail.pdfs import Pdf, copy_for_reviewers
from peerdesk.workflow.mail.templates import Contents
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.discussion_sheet import discussion_packet
from peerdesk.workflow.reviews.missing_reviews import SeatState, tallies
from peerdesk.workflow.reviews.packets import (
    are_extra,
    bidding_sheet,
    deadline_for,
    review_packet,
    sheet_stem,
)
from peerdesk.workflow.reviews.revising import is_finished

Duty = tuple[str, str]
"""What to do, and with which paper."""
Threads = Mapping[tuple[Kind, str], Sequence[Dispatch]]
"""What each person has had or may have had of each kind, oldest first."""
_REVIEW, _LEAD, _LOOK, _PDF = "review", "lead", "look", "pdf"
_ENDED = "no longer "
_BY_ANOTHER = "Your co-chair has told them."
_WHAT_A_LEAD_DOES = "The lead of a paper sums up its reviews for the committee."


@dataclass(frozen=True)
class Parcel:
    """What is attached to a message."""

    reviewer: str
    stem: str
    has_sheet: bool
    papers: tuple[str, ...] = ()
    """Those on the sheet. A bidding sheet without any has all."""
    pdfs: tuple[tuple[str, Pdf], ...] = ()
    kind: Kind = Kind.ASSIGNMENT

    @property
    def name(self) -> str:
        return f"{self.stem}.{'zip' if self.pdfs else 'xlsx'}"


@dataclass(frozen=True)
class Request:
    kind: Kind
    reviewer: str
    told: tuple[Duty, ...]
    contents: Contents
    parcel: Parcel | None
    papers_in_doubt: tuple[str, ...]
    """Their PDFs may name the authors."""


def attaches_sheets(project: Project) -> bool:
    """Reviewers who answer on a form or a platform have no use for one."""
    settings, ledger = project.round.settings, project.ledger
    if settings.attaches_sheets is not None:
        return settings.attaches_sheets
    is_on_a_platform = any(table.mapping.platform for table in project.reading.tables)
    return bool(ledger.of_origin(Origin.COLLECTED)) or not (is_on_a_platform or ledger.entries)


def packed(project: Project, parcel: Parcel) -> Attachment:
    files = {}
    if parcel.has_sheet:
        sheet = _sheet(project, parcel)
        if not parcel.pdfs:
            return parcel.name, sheet
        files[f"{parcel.stem}.xlsx"] = sheet
    for number, (paper, pdf) in enumerate(parcel.pdfs, 1):
        # A file's own name may give away its authors.
        name = f"paper {safe_stem(paper)}"
        files[f"{name} ({number}).pdf" if f"{name}.pdf" in files else f"{name}.pdf"] = copy_for_reviewers(
            project, pdf
        )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return parcel.name, buffer.getvalue()


def _sheet(project: Project, parcel: Parcel) -> bytes:
    if parcel.kind is Kind.DISCUSSION:
        return discussion_packet(project, parcel.reviewer, parcel.papers)
    reviewer = project.workshop.reviewer_positions[parcel.reviewer]
    papers = [project.workshop.paper_positions[each] for each in parcel.papers]
    if parcel.kind is Kind.BIDS:
        return bidding_sheet(project, reviewer, papers)
    return review_packet(project, reviewer, papers, is_filled=parcel.kind is Kind.QUERY)


def how_to_answer(project: Project, parcel: Parcel) -> str:
    if parcel.has_sheet:
        where = "Excel sheet in the attached file" if parcel.pdfs else "attached Excel sheet"
        return f'Please fill in the {where} "{parcel.name}", and send it back in a reply to this message.'
    link = project.round.settings.form_link
    return f"Please enter your reviews here: {link}" if link else ""


def line_for(paper: Paper) -> str:
    return f'- Paper {paper.id}, "{paper.title}"' if paper.title else f"- Paper {paper.id}"


class Requests:
    def __init__(self, project: Project, threads: Threads, pdfs: Mapping[str, Pdf]) -> None:
        self._project, self._workshop, self._threads = project, project.workshop, threads
        self._pdfs = pdfs if project.round.settings.attaches_pdfs else {}
        self._has_sheets = attaches_sheets(project)
        # Of a withdrawn paper too, only its own chair tells the reviewers.
        self._elsewhere = {
            *project.workshop.elsewhere,
            *filter(project.chairs.is_anothers, project.workshop.withdrawn),
        }
        self._paper_ids = ids_among(project.workshop.with_the_absent("paper"))
        self._duties: dict[str, set[Duty]] = defaultdict(set)
        for duty, pairs in ((_REVIEW, project.seats_in_force), (_LEAD, project.leads_in_force.items())):
            for paper, reviewer in pairs:
                if paper not in self._elsewhere:
                    self._duties[reviewer].add((duty, paper))
        self._done: dict[str, set[Duty]] = defaultdict(set)
        # A withdrawn paper's reviews have no standing.
        for review in (*(each.review for each in project.ledger.latest), *project.reviews):
            if is_finished(review):
                self._done[review.reviewer].add((_REVIEW, review.paper))

    def __iter__(self) -> Iterator[Request]:
        """What each person would get now. The outbox drops those that they have already had."""
        people = self._workshop.reviewers
        if self._project.draw is None:
            yield from self._about_bids() if self._project.chairs.own == FIRST else ()
            return
        for person in self._workshop.with_the_absent("reviewer"):
            yield from self._assignment(person.id)
        for person, tally in zip(people, tallies(self._project)[1], strict=True):
            yield from self._reminder(person.id, tally[SeatState.MISSING])

    def _about_bids(self) -> Iterator[Request]:
        workshop, silent, wanted = self._workshop, set(yet_to_bid(self._project)), defaultdict(set)
        is_open = workshop.bid_mask(Bid.NO_ANSWER) & ~workshop.never_mask
        for pair in filter(None, map(workshop.pair_of, self._project.round.asked_to_look)):
            if is_open[pair]:
                wanted[pair[1]].add((_LOOK, workshop.papers[pair[0]].id))
        for position in bidders(self._project):
            person = workshop.reviewers[position]
            history = self._threads.get((Kind.BIDS, person.id), ())
            to = addresses(person.address)
            had = [each for each in history if not each.is_reopened and has_reached(each, to)]
            new = wanted[position].difference(*(each.told for each in had))
            if position in silent and not had:
                yield self._for_bids(Kind.BIDS, "bidding", person, tuple(sorted(new)), new)
            elif new:
                yield self._for_bids(Kind.BIDS, "more bids", person, tuple(sorted(new)), new)
            if position in silent and any(_is_known(each, to) for each in had):
                yield self._for_bids(Kind.REMINDER, "bid reminder", person, REMINDED_TO_BID)

    def _for_bids(
        self,
        kind: Kind,
        template: str,
        person: Reviewer,
        told: tuple[Duty, ...],
        papers: Collection[Duty] = (),
    ) -> Request:
        settings, lines = self._project.round.settings, self._lines(papers, with_links=False)
        ids = tuple(paper for _, paper in _in_order(papers)) if template == "more bids" else ()
        if lines and not ids:
            lines = f"We would be especially glad of your view on these:\n\n{lines}"
        stem = sheet_stem(self._project, person.id, "more bids" if ids else "bids")
        # A form for the reviews takes no bids.
        parcel = Parcel(person.id, stem, self._has_sheets or bool(settings.form_link), ids, kind=Kind.BIDS)
        fields = {
            "name": person.short_label,
            "papers": lines,
            "changes": "",
            "how_to_answer": how_to_answer(self._project, parcel),
            "deadline": settings.bid_deadline,
        }
        contents = Contents(template, addresses(person.address), fields)
        return Request(kind, person.id, told, contents, parcel if parcel.has_sheet else None, ())

    def _told_by(self, dispatch: Dispatch, prefix: str = "") -> set[Duty]:
        return {
            duty for duty in _duties_in(dispatch, self._paper_ids, prefix) if duty[1] not in self._elsewhere
        }

    def _knowledge_of(self, reviewer: str) -> tuple[set[Duty], set[Duty]]:
        """What they have surely been told to do, and what they perhaps have."""
        history = self._threads.get((Kind.ASSIGNMENT, reviewer), ())
        surely, perhaps = _knowledge(self._workshop.reviewer(reviewer), history, self._paper_ids)
        return surely, {duty for duty in perhaps if duty[1] not in self._elsewhere}

    def _assignment(self, reviewer: str) -> Iterator[Request]:
        now, done = self._duties[reviewer], self._done[reviewer]
        history = self._threads.get((Kind.ASSIGNMENT, reviewer), ())
        surely, perhaps = self._knowledge_of(reviewer)
        added, removed = now - surely - done, perhaps - now - done
        had = {duty for each in history if not each.is_reopened for duty in each.told if duty[0] == _PDF}
        with_pdf = (paper for _, paper in now - done if paper in self._pdfs and self._pdfs[paper].goes_out)
        lacking = {(_PDF, paper) for paper in with_pdf} - had
        if not (added or removed or lacking):
            return
        # A review that has come in, or a merged paper, is no news for somebody who perhaps has the rest.
        is_known = (
            history
            and not lacking
            and self._told_by(history[-1]) - done == now - done
            and removed <= self._told_by(history[-1], _ENDED)
        )
        told_now = (
            history[-1].told
            if is_known
            else tuple(sorted([*now, *lacking, *((_ENDED + duty, paper) for duty, paper in removed)]))
        )
        new_papers = [paper for _, paper in added]
        changes = [
            f"{heading}\n\n{self._lines(duties, with_links=duties is not removed)}"
            for heading, duties in (
                ("You no longer need to work on:", removed),
                (
                    f"This is new, and we need it by {deadline_for(self._project, reviewer, new_papers)}:",
                    added,
                ),
                ("This stays as it was:", now - added - done),
            )
            if duties
        ]
        template = "pdfs" if not (added or removed) else "change" if surely or removed else "reviewing"
        # Whoever has their sheet needs another only for what is new.
        attached = lacking | (now - done if history and history[-1].is_reopened else added)
        named = now - done
        if not removed and are_extra(self._project, reviewer, new_papers):
            template, named = "one more", added
        yield self._request(
            Kind.ASSIGNMENT, template, reviewer, told_now, attached, listed_duties=named, changes=changes
        )

    def _reminder(self, reviewer: str, missing: Iterable[int]) -> Iterator[Request]:
        known, _ = self._knowledge_of(reviewer)
        papers = {self._workshop.papers[paper].id for paper in missing} - self._elsewhere
        if owed := known & {(_REVIEW, paper) for paper in papers}:
            reminded = self._threads.get((Kind.REMINDER, reviewer), ())
            is_known = reminded and owed <= self._told_by(reminded[-1])
            told = reminded[-1].told if is_known else tuple(sorted(owed))
            yield self._request(Kind.REMINDER, "reminder", reviewer, told, owed, listed_duties=owed)

    def _request(
        self,
        kind: Kind,
        template: str,
        reviewer: str,
        told: tuple[Duty, ...],
        attached: Iterable[Duty],
        *,
        listed_duties: Collection[Duty],
        changes: Sequence[str] = (),
    ) -> Request:
        person, attached = self._workshop.reviewer(reviewer), _in_order(attached)
        to_review = tuple(paper for duty, paper in attached if duty == _REVIEW)
        # Whoever gets a reminder has had the PDFs.
        pdfs = {
            paper: self._pdfs[paper]
            for _, paper in attached
            if paper in self._pdfs and kind is not Kind.REMINDER
        }
        # Under the same name, a later sheet would overwrite the work in the first.
        earlier = (
            len(self._threads.get((Kind.ASSIGNMENT, reviewer), ()))
            if template in ("change", "one more")
            else 0
        )
        stem = sheet_stem(self._project, reviewer, f"reviews {earlier + 1}" if earlier else "reviews")
        asks = bool(to_review)
        going = tuple((paper, pdf) for paper, pdf in pdfs.items() if pdf.goes_out)
        parcel = Parcel(reviewer, stem, asks and self._has_sheets, to_review, going)
        sentences = [how_to_answer(self._project, parcel) if asks else "", _about_pdfs(parcel, pdfs)]
        if parcel.has_sheet and any(
            duty == _REVIEW and paper not in to_review for duty, paper in listed_duties
        ):
            sentences.insert(
                1, "It has only what is new, so please use your earlier sheet for the other papers."
            )
        sentences.append(_about_the_chairs(self._project, [paper for _, paper in listed_duties]))
        fields = {
            "name": person.short_label,
            "papers": self._lines(listed_duties, with_links=True),
            "changes": "\n\n".join(changes),
            "how_to_answer": " ".join(filter(None, sentences)),
            "deadline": deadline_for(self._project, reviewer, [paper for _, paper in listed_duties]),
        }
        contents = Contents(template, addresses(person.address), fields)
        in_doubt = tuple(paper for paper, pdf in pdfs.items() if pdf.waits)
        return Request(
            kind, reviewer, told, contents, parcel if parcel.has_sheet or going else None, in_doubt
        )

    def _lines(self, duties: Iterable[Duty], *, with_links: bool) -> str:
        by_paper = defaultdict(list)
        for duty, id_ in _in_order(duties):
            by_paper[id_].append(duty)
        lines = []
        for id_, own in by_paper.items():
            paper = self._workshop.paper(id_)
            role = " (as a reviewer, and as its lead)" if _REVIEW in own else " (as its lead)"
            lines.append(f"{line_for(paper)}{role if _LEAD in own else ''}")
            if paper.link and with_links:
                lines.append(f"  {paper.link}")
        if with_links and any(_LEAD in own for own in by_paper.values()):
            lines.append(f"\n{_WHAT_A_LEAD_DOES}")
        return "\n".join(lines)


def _duties_in(dispatch: Dispatch, paper_ids: Mapping[str, str], prefix: str = "") -> set[Duty]:
    duties = {prefix + duty: duty for duty in (_REVIEW, _LEAD)}
    return {(duties[word], paper_ids.get(paper, paper)) for word, paper in dispatch.told if word in duties}


def _knowledge(
    person: Reviewer, history: Iterable[Dispatch], paper_ids: Mapping[str, str]
) -> tuple[set[Duty], set[Duty]]:
    surely, perhaps = set[Duty](), set[Duty]()
    for each in history:
        # Each message speaks only of its own papers, since two people may have been merged.
        told, ended = _duties_in(each, paper_ids), _duties_in(each, paper_ids, _ENDED)
        if _is_known(each, addresses(person.address)):
            surely, perhaps = (surely | told) - ended, (perhaps | told) - ended
        else:
            surely, perhaps = surely - ended, perhaps | told
    return surely, perhaps


def what_reviewers_know(project: Project, papers: Collection[str]) -> list[Dispatch]:
    """For a co-chair, one record for each reviewer who knows of these papers, and nothing about any other."""
    workshop, histories, found = project.workshop, defaultdict(list), []
    paper_ids, people = (ids_among(workshop.with_the_absent(side)) for side in SIDES)
    for each in project.sent.values():
        if each.kind is Kind.ASSIGNMENT and each.fate is not Fate.NOT_SENT:
            histories[people.get(each.about, each.about)].append(each)
    for id_, history in sorted(histories.items()):
        person = workshop.reviewer(id_)
        surely, perhaps = _knowledge(person, history, paper_ids)
        told = {duty for each in history for duty in _duties_in(each, paper_ids) if duty[1] in papers}
        duties = [duty if duty in perhaps else (_ENDED + duty[0], duty[1]) for duty in told]
        duties += {duty for each in history for duty in each.told if duty[0] == _PDF and duty[1] in papers}
        if told:
            fate = Fate.SENT if told & perhaps <= surely else Fate.PERHAPS_SENT
            turns = [project.chairs.charge_of(paper).turn for _, paper in sorted(duties)]
            key, to = digest_of(id_, sorted(duties), turns), addresses(person.address)
            found.append(
                Dispatch(key, Kind.ASSIGNMENT, id_, tuple(sorted(duties)), to, "", "", fate, "", _BY_ANOTHER)
            )
    return found


def _is_known(dispatch: Dispatch, to: Sequence[str]) -> bool:
    return dispatch.fate is Fate.SENT and not dispatch.is_reopened and has_reached(dispatch, to)


def has_reached(dispatch: Dispatch, to: Sequence[str]) -> bool:
    """The chair who marks one without an address as sent knows how to reach that person."""
    is_passed_on = not dispatch.to and dispatch.fate is Fate.SENT
    return is_passed_on or set(map(str.casefold, to)) <= set(map(str.casefold, dispatch.to))


def _in_order(duties: Iterable[Duty]) -> list[Duty]:
    return sorted(duties, key=lambda duty: natural_key(duty[1]))


def _about_the_chairs(project: Project, papers: Iterable[str]) -> str:
    workshop, chairs = project.workshop, project.chairs
    sentences = ["My co-chair may write to you about other papers."] if chairs.are_several else []
    if private := sorted(workshop.on_top.intersection(papers), key=natural_key):
        names = listed(f"paper {paper}" for paper in private)
        # The reason would hint at an author.
        sentences.append(f"Please write about {names} to me alone.")
    return " ".join(sentences)


def _about_pdfs(parcel: Parcel, wanted: Mapping[str, Pdf]) -> str:
    sentences = [f'The PDFs are in the attached file "{parcel.name}".'] if parcel.pdfs else []
    if missing := listed(f"paper {paper}" for paper, pdf in wanted.items() if not pdf.goes_out):
        sentences.append(f"We could not attach the PDF of {missing}.")
    return " ".join(sentences)
