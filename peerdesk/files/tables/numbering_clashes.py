"""Asks when two tables give one id to different papers, as judges do who each number their own rows."""

from peerdesk.files.questions import Option, layout_question, role_answer
from peerdesk.files.recognition.layout import Record, Table
from peerdesk.files.tables.directory import Directory
from peerdesk.files.tables.findings import Findings
from peerdesk.model.wording import quoted


def ask_about_clashing_ids(table: Table, papers: Directory, findings: Findings) -> None:
    layout = table.layout
    has_both = {"paper", "title"} <= table.columns.keys()
    if not has_both or table.kind == "papers" or layout.platform or papers.is_numbered_by_us:
        return
    if table.columns["title"][0] in layout.chosen_columns:
        return
    record = next((each for each in table.records() if _clashes(each, papers)), None)
    if record is None:
        return
    text = (
        f"Paper {quoted(record.text('paper'))} is {quoted(record.text('title'))} here, but another paper "
        "elsewhere. The tables may number the papers differently. What should happen?"
    )
    options = [
        Option("Trust the titles", role_answer(table, table.columns["paper"][0], "")),
        Option("Trust the numbers", role_answer(table, table.columns["title"][0], "")),
    ]
    findings.questions.append(layout_question(table, text, options, record.place("paper")))


def _clashes(record: Record, papers: Directory) -> bool:
    position, title = papers.position(record.text("paper")), record.text("title")
    if (
        position is None
        or not title
        or title in papers.names[position]
        or papers.could_be_titled(position, title)
    ):
        return False
    # Beside a list of papers, an unknown title is more likely a short name than another paper.
    return papers.certain_match(title) is not None or not papers.is_listed(position)
