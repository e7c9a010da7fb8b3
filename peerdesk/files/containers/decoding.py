"""From bytes to text, in whatever encoding they came."""

import codecs
import re

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem

_BYTE_ORDER_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_LATIN = ("cp1252", "mac_roman", "cp1250", "cp850")
_OTHER_SCRIPTS = ["cp932", "gb18030", "big5", "cp949", "cp1251", "cp1253", "cp1255", "cp1256"]
_SAMPLE_BYTES = 1 << 20


class NotText(InputError):
    def __init__(self, file: str) -> None:
        super().__init__(
            Problem("This is neither a workbook nor a text table, or it is damaged.", Place(file))
        )


def decode(data: bytes, file: str) -> tuple[str, str]:
    """The text, and a remark if its encoding had to be guessed."""
    marked = next(
        (name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None
    ) or _unmarked_utf16(data)
    try:
        text, remark = data.decode(marked or "utf-8"), ""
    except UnicodeDecodeError:
        if marked or b"\0" in data:
            raise NotText(file) from None
        guess = _guess(data[:_SAMPLE_BYTES])
        text = data.decode(guess, errors="replace")
        remark = f'It is not UTF-8, and was read as {guess}. If names look wrong, save it as "CSV UTF-8".'
    if "\0" in text or text.startswith("%PDF"):
        raise NotText(file)
    return text.rstrip("\x1a"), remark


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:400:2].count(0), data[1:400:2].count(0)
    if max(even, odd) * 4 > len(data[:400]) and min(even, odd) * 10 <= max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guess(data: bytes) -> str:
    """In Latin scripts accents stand alone among plain letters, where statistical detectors do badly."""
    runs = re.findall(rb"[\x80-\xff]+", data)
    if sum(len(run) for run in runs if len(run) > 2) * 2 > sum(map(len, runs)):
        from charset_normalizer import from_bytes

        if best := from_bytes(data, cp_isolation=_OTHER_SCRIPTS).best():
            return best.encoding
    within_words = b"".join(re.findall(rb"(?<=[a-z])[\x80-\xff]", data))

    def plausibility(encoding: str) -> int:
        return sum(
            letter.islower() or letter in "’”–…\xa0"
            for letter in within_words.decode(encoding, errors="replace")
        )

    return max(_LATIN, key=plausibility)
