"""Finds where a review's text stops being for the authors."""

import re

_FOR_THE_CHAIRS = (
    r"(?:comments?|remarks?|notes?) (?:for|to) (?:the )?(?:pc|program(?:me)? committee|chairs?|editors?)"
)
# A heading, not a phrase within a sentence: it opens a line, sentence or bracket, or is in capitals.
_CONFIDENTIAL = re.compile(
    rf"(?im:(?:^|(?<=[.!?] )|\()[ \t*#\[-]*+(?:confidential(?: "
    rf"(?:remarks?|comments?|notes?)[^\n:).]{{0,200}}+)?|{_FOR_THE_CHAIRS}[^\n:).]{{0,200}}+)"
    r"[ *]*(?:[:)\]]+|$))|CONFIDENTIAL REMARKS[A-Z ]*[:)]*"
)
_THE_CHAIRS = (
    r"(?:the |our )?(?:(?:workshop|program(?:me)?|area|track|pc|senior) )?"
    r"(?:(?:co-?)?chairs?|[st]?pc|ac|committee|organi[sz]ers?|editors?|meta-?reviewers?)\b"
)
_SECRET = r"(?:confidential(?:ly)?|in confidence|private(?:ly)?|internal(?:ly)?|secret)"
# It stops at the next sign that could start it, so that a row of dots is passed only once.
_AT_A_START = r"(?:^|[.!?(\[])[^\w.!?(\[\n]*+"
_TO_WHOM = r"(?:the )?(?:authors?|applicants?|speakers?|team)\b"
# Wider than the heading above, since the chair is asked about what these find.
_MAY_BE_FOR_THE_CHAIRS = re.compile(
    "|".join(
        (
            rf"\b(?:to|for|dear|hi|hello|attn\.?|attention)[ :]+{_THE_CHAIRS}",
            rf"\b(?:to|for|dear|attn\.?|attention)[ :]+(?:[\w-]+ ){{1,3}}{_THE_CHAIRS}"
            r"(?: \w+)? ?[:,\])\u2013\u2014-]",
            rf"\b{_THE_CHAIRS}(?: \w+)? (?:should|may|might|must|needs?|ought|will want)\b",
            rf"@{_THE_CHAIRS}",
            # The capital shows a name, so it need not be one that PeerDesk knows.
            r"\b(?:note|message|remark|comment|question|word|aside|fyi|p\.?s\.?) (?:\w+ )?(?:to|for) "
            rf"(?!{_TO_WHOM})(?-i:[^\W\d_a-z][^\W\d]*+\.? ?){{1,3}}[:,\u2013\u2014-]",
            # A paper may be about confidential data.
            r"\bconfidential(?:ly)?\b(?! (?:data|computing|records|documents|transactions))",
            rf"\b{_TO_WHOM} (?:\w+ )?(?:not|never|\w+n['\u2019]t) (?:see|read|be (?:told|shown))\b",
            rf"{_AT_A_START}{_THE_CHAIRS}(?: \w+)? ?[:,\])\u2013\u2014-]",
            rf"\b{_THE_CHAIRS}(?:['\u2019]s?)? (?:eyes )?only\b",
            rf"{_AT_A_START}{_SECRET}(?: (?:note|comment|remark|use|aside|part|section)s?(?: only)?)?"
            r"\W*?(?:[:,\])\u2013\u2014]| -|$)",
            rf"(?:\bnot|n['\u2019]t|\bnever)\b[^.!?\n]{{0,25}}\b(?:for|to|with|by|tell|show) {_TO_WHOM}",
            rf"\b(?:hide|hidden|keep|withhold)\b[^.!?\n]{{0,25}}\bfrom {_TO_WHOM}",
            r"(?:\bdo not|\bdon['\u2019]t) (?:share|forward|send|pass on|show) "
            r"(?:this|these|it|the following)\b",
            r"\bkeep (?:\w+ ){1,2}(?:to yoursel(?:f|ves)|under wraps|under your hat)\b",
            rf"\b(?:keep|treat) (?:this|it|that|the following) (?:\w+ )?(?:as )?(?:{_SECRET}|quiet)\b",
            r"\b(?:just|only) for you\b|\bnot for (?:the )?(?:letter|publication|sharing|forwarding)\b",
            r"\b(?:off the record|between (?:us|you and me|ourselves)|in confidence|for your eyes only)\b",
        )
    ),
    re.IGNORECASE | re.MULTILINE,
)
_END_OF_A_SENTENCE = re.compile(r"[.!?]\s|\n")


def start_of_remarks(text: str) -> int | None:
    """Where the first sentence begins that seems to speak to the chairs. What follows it may do so too."""
    found = filter(None, (pattern.search(text) for pattern in (_CONFIDENTIAL, _MAY_BE_FOR_THE_CHAIRS)))
    # A match may begin with the full stop of the sentence before.
    starts = [match.start() + len(match[0]) - len(match[0].lstrip(".!? \n")) for match in found]
    if not starts:
        return None
    return max((end.end() for end in _END_OF_A_SENTENCE.finditer(text, 0, min(starts))), default=0)
