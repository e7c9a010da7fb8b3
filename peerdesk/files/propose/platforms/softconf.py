"""Softconf's grid of bids."""

from peerdesk.files.choices import GRID
from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.platforms.heading import Heading
from peerdesk.model.workshop import Bid

_CODES = {"1": Bid.YES, "2": Bid.MAYBE, "3": Bid.NO, "4": Bid.CONFLICT}


def recognise(heading: Heading) -> Layout | None:
    if heading.keys[0] != "submission id username":
        return None
    roles = ("paper", *(GRID if cell else "" for cell in heading.cells[1:]))
    return Layout(
        "bids", heading.row, roles, legend=_CODES, remark="Its codes are 1 yes, 2 maybe, 3 no and 4 conflict."
    )
