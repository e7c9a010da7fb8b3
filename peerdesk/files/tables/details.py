"""What other tables add to papers and reviewers: authors, topics, and the names and titles beside ids."""

from collections import defaultdict
from dataclasses import replace

from peerdesk.files.recognition.layout import Table
from peerdesk.files.tables.directory import Directory, name_key
from peerdesk.files.tables.findings import Findings
from peerdesk.files.values import parse_list
from peerdesk.model.problems import Place
from peerdesk.model.wording import counted, listed, quoted
from peerdesk.model.workshop import Pair, Paper, Reviewer


class Details:
    def __init__(self, directories: dict[str, Directory], findings: Findings) -> None:
        self.papers: dict[int, Paper] = defaultdict(lambda: Paper(""))
        self.reviewers: dict[int, Reviewer] = defaultdict(lambda: Reviewer(""))
        self._directories, self._findings = directories, findings

    def read_beside_ids(self, table: Table) -> None:
        """Keep the titles, names and emails that stand beside the ids."""
        papers, reviewers = self._directories.values()
        rows, strangers, seen = 0, [], set()
        for record in table.records():
            title = record.text("title")
            if title and "paper" in table.columns and table.kind != "publications":
                paper = papers.find(*record.identity("paper"))
                if paper is not None and not self.papers[paper].title:
                    self.papers[paper] = replace(self.papers[paper], title=title)
            name, email, who = record.person_name, record.text("email"), record.identity("reviewer")
            if (
                not who[0]
                or not (name or email)
                or (who[0], name) in seen
                or len(table.columns.get("grade", ())) > 1
            ):
                continue
            seen.add((who[0], name))
            if (position := reviewers.find(*who)) is None:
                continue
            known, rows = self.reviewers[position], rows + 1
            if name and known.name and name_key(name) != name_key(known.name):
                strangers.append((name, known.name, *who))
            elif not known.name:
                self.reviewers[position] = replace(known, name=name, email=known.email or email)
                reviewers.add_aliases(position, name, email)
        if strangers:
            name, known_name, id_, place = strangers[0]
            message = f"Reviewer {quoted(id_)} is {quoted(name)} here, but {quoted(known_name)} elsewhere."
            if len(strangers) * 2 > rows > 1 and "reviewer" in table.columns:
                self._findings.problem(
                    f"{message} Most names differ, so these tables number people differently.", place
                )
            else:
                self._findings.note(message, place)

    def read_authors(self, table: Table) -> None:
        found = defaultdict(list)
        for record in table.records():
            if (paper := self._directories["paper"].find(*record.identity("paper"))) is not None:
                found[paper].append((record.person_name, record.text("email"), record.text("affiliation")))
        for paper, authors in found.items():
            names, emails, affiliations = (tuple(filter(None, part)) for part in zip(*authors, strict=True))
            self.papers[paper] = replace(
                self.papers[paper], authors=names, author_emails=emails, affiliations=affiliations
            )

    def read_topics(self, table: Table) -> None:
        side = "paper" if "paper" in table.columns else "reviewer"
        directory = self._directories[side]
        strangers: dict[str, Place] = {}
        for record in table.records():
            text, place = record.identity(side)
            # Exports keep the topics of people who have since left.
            if table.layout.platform and directory.closed_by and not directory.knows(text):
                strangers.setdefault(text, place)
                continue
            if (position := directory.find(text, place)) is None:
                continue
            known = self.papers[position] if side == "paper" else self.reviewers[position]
            topics = tuple(dict.fromkeys([*known.topics, *parse_list(record.text("topics"))]))
            if isinstance(known, Paper):
                self.papers[position] = replace(known, topics=topics)
            else:
                self.reviewers[position] = replace(known, topics=topics)
        if strangers:
            message = (
                f"The topics of {counted(len(strangers), f'unknown {side}')} were passed over: "
                f"{listed(strangers)}."
            )
            self._findings.note(message, next(iter(strangers.values())))

    def share_conflicts_between_namesakes(self, conflicts: dict[Pair, str]) -> None:
        """Two reviewers with one email address are one person, so what bars one bars the other."""
        by_email = defaultdict(list)
        for position, person in self.reviewers.items():
            if person.email:
                by_email[person.email.casefold()].append(position)
        twins = {position: group for group in by_email.values() if len(group) > 1 for position in group}
        for (paper, reviewer), reason in list(conflicts.items()):
            for twin in twins.get(reviewer, ()):
                conflicts.setdefault((paper, twin), reason)
        if twins:
            shared = [email for email, group in by_email.items() if len(group) > 1]
            self._findings.note(
                f"Some reviewers share an email address ({listed(shared, most=3)}). They share their "
                "conflicts, but count as different people. Give each repeat a maximum load of 0 if they "
                "are not."
            )
