"""The papers that were withdrawn, and the reviewers who declined."""

from collections.abc import Sequence

from peerdesk.files.read.directory import Directory
from peerdesk.files.read.findings import Findings
from peerdesk.files.read.table import Record, Table
from peerdesk.files.spellings import OUT_OF_THE_RUNNING
from peerdesk.files.values import id_key, is_marked_withdrawn, parse_flag, words_of


def is_out_of_the_running(record: Record, findings: Findings) -> bool:
    is_withdrawn = words_of(record.text("status")).startswith(OUT_OF_THE_RUNNING)
    return (
        is_withdrawn
        or is_marked_withdrawn(record.text("title"))
        or bool(findings.field(parse_flag, record, "left_out"))
    )


def share_withdrawals(tables: Sequence[Table], directory: Directory, findings: Findings) -> None:
    """One list may have a status where another has none. A row that its own list repeats was sent again."""
    for table in tables if len(tables) > 1 else ():
        out, running = set[tuple[str, str]](), set[tuple[str, str]]()
        for record in table.rows():
            side = out if is_out_of_the_running(record, findings) else running
            side.add(_key(record.called(directory.noun), record.text("title")))
        directory.withdrawn |= out - running


def is_withdrawn_elsewhere(record: Record, directory: Directory) -> bool:
    """A paper of another title is another paper, since each track may number its own."""
    if not directory.withdrawn:
        return False
    title = record.text("title")
    names = filter(None, (record.called(directory.noun), title, record.email))
    return any(_key(name, known) in directory.withdrawn for name in names for known in (title, ""))


def _key(name: str, title: str) -> tuple[str, str]:
    return id_key(name), words_of(title)
