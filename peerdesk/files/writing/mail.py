"""Email drafts. PeerDesk sends nothing."""

import mimetypes
import re
from dataclasses import dataclass
from email.message import EmailMessage
from email.policy import SMTP

from peerdesk.files.writing.cells import writable

_ADDRESS = re.compile(r"[\w.+'%-]+@[\w-]+(\.[\w-]+)+")


@dataclass(frozen=True)
class Draft:
    about: str
    to: tuple[str, ...]
    subject: str
    body: str


def addresses(*texts: str) -> tuple[str, ...]:
    """The texts that are one plain address each. Anything else could add a recipient."""
    return tuple(dict.fromkeys(text for each in texts if _ADDRESS.fullmatch(text := each.strip("* "))))


def as_eml(draft: Draft, sender: str, attachment: tuple[str, bytes] | None) -> bytes:
    message = EmailMessage(SMTP)
    # Python decodes =?…?= in a header's text, which could bring a line break back in.
    message["Subject"] = " ".join(writable(draft.subject).split()).replace("=?", "= ?")
    for header, people in (("From", addresses(sender)), ("To", addresses(*draft.to))):
        if people:
            message[header] = ", ".join(people)
    # The first makes Outlook and Thunderbird open it as a draft, and the second Apple Mail.
    message["X-Unsent"] = "1"
    message["X-Uniform-Type-Identifier"] = "com.apple.mail-draft"
    # Outlook is reported to garble a draft's long lines if they are quoted-printable.
    message.set_content(writable(draft.body), cte="base64")
    if attachment:
        main, _, sub = (mimetypes.guess_type(attachment[0])[0] or "application/octet-stream").partition("/")
        message.add_attachment(attachment[1], maintype=main, subtype=sub, filename=attachment[0])
    return message.as_bytes()
