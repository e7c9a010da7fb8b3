"""The platforms. To add one, write its module and give it a row here."""

from collections.abc import Callable
from dataclasses import dataclass

from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.platforms import cmt, easychair, hotcrp, openreview, pretalx, softconf
from peerdesk.files.propose.platforms.heading import Heading
from peerdesk.files.writing.uploads import Upload


@dataclass(frozen=True)
class Platform:
    name: str
    recognise: Callable[[Heading], Layout | None]
    upload: Upload | None = None
    has_exact_ids: bool = False
    """Its tables about pairs may bring papers and reviewers that no other table lists."""


PLATFORMS = (
    Platform("HotCRP", hotcrp.recognise, hotcrp.UPLOAD, has_exact_ids=True),
    Platform("EasyChair", easychair.recognise, easychair.UPLOAD, has_exact_ids=True),
    Platform("CMT", cmt.recognise, cmt.UPLOAD),
    Platform("pretalx", pretalx.recognise),
    Platform("Softconf", softconf.recognise),
    Platform("OpenReview", openreview.recognise, openreview.UPLOAD),
)

UPLOADS = {each.name.lower(): each.upload for each in PLATFORMS if each.upload}
"""By the name that `--format` takes."""
