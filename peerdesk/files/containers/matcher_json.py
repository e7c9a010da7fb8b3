"""The assignment that OpenReview's matcher writes."""

import json

from peerdesk.files.limits import refusal
from peerdesk.files.sheet import Sheet, pack


def read_matcher_json(text: str, file: str) -> Sheet:
    panels = json.loads(text)
    try:
        pairs = [(paper, str(entry["user"])) for paper, panel in panels.items() for entry in panel]
    except (TypeError, KeyError):
        raise refusal(
            file, 'This JSON does not map each paper to a list of {"user": …}, as OpenReview\'s does.'
        ) from None
    if "alternate" in file.casefold():
        return Sheet(file, "", ())
    return Sheet(file, "assignment", tuple(map(pack, [("paper", "reviewer"), *pairs])))
