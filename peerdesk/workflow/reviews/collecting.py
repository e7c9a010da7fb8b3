"""Takes in the sheets that reviewers send back: what is sound at once, and the rest once it is answered."""

from collections.abc import Sequence
from dataclasses import replace

from peerdesk.files.choices import Choices
from peerdesk.files.dropping import without_papers
from peerdesk.files.read.table import Table
from peerdesk.files.reading import read_tables
from peerdesk.model.errors import InputError
from peerdesk.model.monitor import Monitor
from peerdesk.model.wording import counted, listed, time_stamp
from peerdesk.model.workshop import IdPair
from peerdesk.workflow.project import Project
from peerdesk.workflow.reviews.collected_bids import BidTaker
from peerdesk.workflow.reviews.collected_reviews import ReviewTaker
from peerdesk.workflow.reviews.discussion import Answer, split_revisions, take_answers
from peerdesk.workflow.reviews.discussion_sheet import answers_in, header_row_of
from peerdesk.workflow.reviews.inbox import Arrival, ArrivalState, Inbox, WaitingFile
from peerdesk.workflow.reviews.returned import ReturnedFile, Returns, Sorter, is_download
from peerdesk.workflow.reviews.substitutes import with_newcomers, with_substitutes_seated

_MOST_REMARKS = 8
_IS_A_DOWNLOAD = "This download was added to your files. You can see how it was read on the Data step."


def collect(
    project: Project, files: Sequence[ReturnedFile], monitor: Monitor, *, is_read_again: bool = False
) -> tuple[Project, list[Arrival]]:
    """The project, and what became of each file. One that changes nothing is not added to the log."""
    collector = _Collector(project, is_read_again)
    for file in monitor.over(files):
        collector.take(file, monitor)
    return collector.finish()


def answer_returned(project: Project, digest: str, given: Choices, monitor: Monitor) -> Project:
    inbox = project.inbox
    if (waiting := inbox.waiting.get(digest)) is None:
        return project
    answers = {**inbox.answers, digest: inbox.answers.get(digest, Choices()).plus_all(given)}
    answered = replace(project, inbox=replace(inbox, answers=answers))
    sorter, files = Sorter(answered), [waiting]
    if any(answer.is_new for answer in given.names.values()):
        read = sorter.read(waiting.sheets, answers[digest], monitor)
        answered = with_newcomers(answered, sorter.sort(read, answers[digest], waiting.time).newcomers)
        # The same person may have sent other files.
        files = list(inbox.waiting.values())
    returned = [ReturnedFile(each.name, each.time, each.sheets) for each in files]
    return collect(answered, returned, monitor, is_read_again=True)[0]


def tables_of(project: Project, digest: str) -> Sequence[Table]:
    """A waiting file as it is read with the answers so far."""
    answers = project.inbox.answers.get(digest, Choices())
    return Sorter(project).read(project.inbox.waiting[digest].sheets, answers, Monitor()).reading.tables


class _Collector:
    def __init__(self, project: Project, is_read_again: bool) -> None:
        self._project, self._is_read_again = project, is_read_again
        self._sorter, self._bids, self._reviews = Sorter(project), BidTaker(project), ReviewTaker(project)
        self._waiting, self._now = dict(project.inbox.waiting), time_stamp()
        self._arrivals: list[tuple[Arrival, list[IdPair]]] = []
        self._to_pass_on: set[int] = set()
        """The numbers of the arrivals that say something about another chair's papers."""
        self._discussed: dict[int, tuple[list[Answer], float]] = {}
        """By the number of the arrival. They amend the reviews, so they wait until those are all in."""

    def take(self, file: ReturnedFile, monitor: Monitor) -> None:
        own_part, is_anothers = self._only_own_papers(file, monitor), self._project.chairs.is_anothers
        if own_part is None:
            self._log(file, ArrivalState.UNCHANGED, ["It has none of your papers."])
            return
        file = own_part
        digest = file.digest
        answers = self._project.inbox.answers.get(digest, Choices())
        try:
            if file.failure:
                raise InputError(file.failure)
            if (discussed := answers_in(self._project, file.sheets)) is not None:
                if any(is_anothers(each.ids[0]) for each in discussed):
                    self._to_pass_on.add(len(self._arrivals))
                discussed = [each for each in discussed if not is_anothers(each.ids[0])]
                self._discussed[len(self._arrivals)] = discussed, file.time
                self._log(file, ArrivalState.UNCHANGED, ["It has no new grade and no new remark."])
                return
            contents = self._sorter.read(file.sheets, answers, monitor)
            # Opening a file would put the demo away.
            if file.path and is_download(contents.reading.tables) and not self._project.is_demo:
                self._log(file, ArrivalState.DOWNLOAD, [_IS_A_DOWNLOAD])
                return
            returns = self._sorter.sort(contents, answers, file.time)
        except InputError as error:
            self._waiting.pop(digest, None)
            self._log(file, ArrivalState.REFUSED, [str(error)])
            return
        sentences = self._bids.take(returns.bids, file.time, is_read_again=self._is_read_again)
        reviews, discussed = split_revisions(self._project, returns.reviews)
        self._discussed[len(self._arrivals)] = discussed, file.time
        sentences += self._reviews.take(reviews, is_read_again=self._is_read_again)
        was_waiting = self._note_questions(file, returns)
        if sentences and returns.renumbered:
            sentences.append(
                "These grades were put on this workshop's scale by their words: "
                f"{listed(dict.fromkeys(returns.renumbered))}."
            )
        if sentences and returns.ungraded:
            papers = self._project.workshop.papers_phrase((paper for paper, _ in returns.ungraded), 8)
            sentences.append(f"It has no grade for {papers}.")
        if sentences and not self._is_read_again:
            sentences += returns.remarks[:_MOST_REMARKS]
        taken = [entry.ids for entry in returns.reviews]
        is_understood = (
            returns.bids or returns.reviews or returns.questions or digest in self._project.inbox.answers
        )
        if returns.questions and (sentences or not was_waiting):
            asked = f"It raises {counted(len(returns.questions), 'question')}. {returns.questions[0]}"
            self._log(file, ArrivalState.ASKED, [*sentences, asked], taken)
        elif sentences or (was_waiting and not returns.questions):
            self._log(file, ArrivalState.TAKEN, sentences or ["Its questions are answered."], taken)
        elif is_understood or len(self._arrivals) in self._to_pass_on:
            self._log(
                file,
                ArrivalState.UNCHANGED,
                ["This, or a newer sheet, was already collected. Nothing changed."],
            )
        else:
            self._log(file, ArrivalState.REFUSED, ["It holds no grade and no bid."])

    def _only_own_papers(self, file: ReturnedFile, monitor: Monitor) -> ReturnedFile | None:
        """Before anything is read, asked or logged. None if no paper is left."""
        chairs, papers = self._project.chairs, self._project.workshop.with_the_absent("paper")
        others = [each for each in papers if chairs.is_anothers(each.id) or each.id in chairs.sealed]
        if file.failure or not others or any(header_row_of(each) is not None for each in file.sheets):
            return file
        try:
            read = read_tables(file.sheets, Choices(uses_named=True), monitor)
        except InputError:
            return file
        if file.path and is_download(read.reading.tables):
            return file
        if rest := without_papers(read.reading.tables, read.contents.papers, others, Choices()):
            self._to_pass_on.add(len(self._arrivals))
            if not read_tables(rest[0], Choices(uses_named=True), monitor).contents.papers.ids:
                return None
            return replace(file, sheets=tuple(replace(each, remark="") for each in rest[0]))
        return file

    def _note_questions(self, file: ReturnedFile, returns: Returns) -> bool:
        """Whether this very file was already waiting."""
        was_waiting = self._waiting.pop(file.digest, None) is not None
        pairs = frozenset([*returns.bids, *returns.in_question, *(entry.ids for entry in returns.reviews)])
        # A reviewer who sends a corrected sheet has answered the questions about the earlier one.
        for digest, other in list(self._waiting.items()):
            is_about_cells = all(item.places for question in other.questions for item in question.items)
            if is_about_cells and other.pairs and other.pairs <= pairs and other.time < file.time:
                del self._waiting[digest]
        if returns.questions:
            self._waiting[file.digest] = WaitingFile(
                file.name,
                file.time,
                file.sheets,
                tuple(returns.questions),
                pairs,
                frozenset(returns.in_question),
            )
        return was_waiting

    def _log(
        self, file: ReturnedFile, state: ArrivalState, sentences: Sequence[str], taken: Sequence[IdPair] = ()
    ) -> None:
        self._arrivals.append((Arrival(self._now, file.name, state, " ".join(sentences)), list(taken)))

    def _with_the_discussion(self, project: Project) -> Project:
        for number, (answers, time) in self._discussed.items():
            project, sentences = take_answers(project, answers, time) if answers else (project, [])
            arrival, taken = self._arrivals[number]
            if sentences and arrival.state is ArrivalState.UNCHANGED:
                arrival = replace(arrival, state=ArrivalState.TAKEN, outcome="")
            outcome = " ".join([arrival.outcome, *sentences]).strip()
            self._arrivals[number] = replace(arrival, outcome=outcome), taken
        return project

    def finish(self) -> tuple[Project, list[Arrival]]:
        project = with_substitutes_seated(self._reviews.applied_to(self._bids.applied_to(self._project)))
        project = self._with_the_discussion(project)
        held = {each.entry.ids for each in project.standings if each.status.is_held}
        arrivals = []
        for arrival, taken in self._arrivals:
            if papers := project.workshop.papers_phrase((ids[0] for ids in taken if ids in held), 8):
                waiting = f"A review is on hold until you decide whether it counts, for {papers}."
                arrival = replace(arrival, outcome=f"{arrival.outcome} {waiting}")
            arrivals.append(arrival)
        before = self._project.inbox
        logged = {(each.file, each.outcome) for each in before.log if each.state is ArrivalState.REFUSED}
        news = [
            each
            for each in arrivals
            if each.state is not ArrivalState.UNCHANGED and (each.file, each.outcome) not in logged
        ]
        if news or self._is_read_again:
            project = replace(project, inbox=Inbox((*before.log, *news), self._waiting, before.answers))
        arrivals = [
            replace(each, is_to_pass_on=number in self._to_pass_on) for number, each in enumerate(arrivals)
        ]
        # Slow on a large workshop, so not left to the window's thread.
        _ = project.workshop.fingerprint
        return project, arrivals
