"""The platforms' own layouts: one small module each, found through one table."""

from collections.abc import Callable

from peerdesk.files.recognition.layout import Layout
from peerdesk.files.recognition.platforms import cmt, easychair, forms, hotcrp, openreview, softconf
from peerdesk.files.recognition.platforms.heading import Heading

PLATFORMS: dict[str, Callable[[Heading], Layout | None]] = {
    "HotCRP": hotcrp.recognise,
    "EasyChair": easychair.recognise,
    "CMT": cmt.recognise,
    "a form": forms.recognise,
    "Softconf": softconf.recognise,
    "OpenReview": openreview.recognise,
}
