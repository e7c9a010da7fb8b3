"""pretalx's exports of sessions and of reviews."""

from peerdesk.files.propose.layout import Layout
from peerdesk.files.propose.platforms.heading import Heading


def recognise(heading: Heading) -> Layout | None:
    if heading.has("proposal id", "score", "reviewer name") and heading.has("proposal title"):
        roles = {"proposal id": "paper", "proposal title": "title", "score": "grade", "text": "text"}
        return heading.layout("reviews", {**roles, "reviewer name": "name", "reviewer email": "email"})
    if heading.has("id", "proposal title", "proposal state"):
        roles = {
            "id": "paper",
            "proposal title": "title",
            "proposal state": "status",
            "speaker names": "authors",
        }
        return heading.layout("papers", {**roles, "abstract": "abstract", "track": "track", "tags": "topics"})
    return None
