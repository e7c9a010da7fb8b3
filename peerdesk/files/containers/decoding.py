"""From bytes to text."""

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem
from peerdesk.model.wording import listed, quoted

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp949": "Korean",
}
"""Those that spreadsheets save in, by the names that a chair chooses among."""
_OTHER_UNICODE = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32")


class NotText(InputError):
    def __init__(self, file: str) -> None:
        super().__init__(
            Problem("This is neither a workbook nor a text table, or it is damaged.", Place(file))
        )


def decode(data: bytes, file: str, chosen: str | None = None) -> tuple[str, str]:
    """The text, and its encoding."""
    import chardet

    # The whole file is examined, since its only accent may be in the last row.
    encoding = (
        chosen
        or chardet.detect(
            data,
            max_bytes=len(data) + 1,
            include_encodings=[*ENCODINGS, *_OTHER_UNICODE],
            no_match_encoding="utf-8",
            compat_names=False,
        )["encoding"]
    )
    if encoding is None:
        raise NotText(file)
    return data.decode(encoding, errors="replace").removeprefix("\ufeff"), encoding


def known_encoding(name: str) -> str:
    try:
        b"a".decode(name, errors="replace")
    except LookupError:
        raise InputError(
            f"There is no encoding {quoted(name)}. Usual ones are {listed(ENCODINGS, most=20)}."
        ) from None
    return name
