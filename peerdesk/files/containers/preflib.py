"""PrefLib's .cat files, and the older .toi. Both become a papers table and a grid of bids."""

import re

from peerdesk.files.limits import check_size
from peerdesk.files.sheet import Sheet, pack
from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place, Problem

_OLD_START = re.compile(r"\d+\s*\n[01],[^\n]*\n[12],")
_GROUP = re.compile(r"\{([^{}]*)\}|(\d+)")
_VOTE = re.compile(r"(\d+)\s*[:,]([\d\s,{}]*)")


def is_preflib(text: str) -> bool:
    start = text[:3000]
    return (start.startswith("#") and "# NUMBER ALTERNATIVES:" in start) or bool(
        _OLD_START.match(start) and "{" in text
    )


def read_preflib(text: str, file: str) -> list[Sheet]:
    lines = text.splitlines()
    if text.startswith("#"):
        facts = {match[1]: match[2].strip() for line in lines if (match := re.match(r"# ([^:]+):(.*)", line))}
        count, voters, first = int(facts["NUMBER ALTERNATIVES"]), int(facts["NUMBER VOTERS"]), 0
        check_size(file, voters, count, voters * count)
        titles = {str(number): facts.get(f"ALTERNATIVE NAME {number}", "") for number in range(1, count + 1)}
        words = [word for key, word in facts.items() if key.startswith("CATEGORY NAME")]
    else:
        first = int(lines[0]) + 2
        titles = {
            number.strip(): title
            for number, _, title in (line.partition(",") for line in lines[1 : first - 1])
        }
        voters, words = int(lines[first - 1].split(",")[0]), []
        check_size(file, voters, len(titles), voters * len(titles))
    words = [word.casefold() for word in words] or ["yes", "maybe", "no"]
    if "no answer" not in words:
        words = ["no answer" if word == "no" else word for word in words]
    grid = [pack(["reviewer", *titles])]
    for row, line in enumerate(lines[first:], first):
        if line.strip() and not line.startswith("#"):
            repeats, bids = _vote(line.strip(), words, titles, Place(file, row=row))
            grid += [pack([f"R{len(grid) + copy}", *bids]) for copy in range(min(repeats, voters + 1))]
            if len(grid) > voters + 1:
                break
    if len(grid) != voters + 1:
        raise InputError(
            Problem(f"This should list {voters} reviewers, but doesn't. It may be cut short.", Place(file))
        )
    return [
        Sheet(file, "papers", tuple(map(pack, [("paper", "title"), *titles.items()]))),
        Sheet(file, "bids", tuple(grid)),
    ]


def _vote(line: str, words: list[str], titles: dict[str, str], place: Place) -> tuple[int, list[str]]:
    """How many reviewers bid this way, and their bids. A paper that the line leaves out is a conflict."""
    vote = _VOTE.fullmatch(line)
    groups = _GROUP.findall(vote[2]) if vote else []
    if not vote or len(groups) != len(words) or line.count("{") != line.count("}"):
        raise InputError(
            Problem(f"This line is not a count followed by {len(words)} groups of papers.", place)
        )
    bids: dict[str, str] = {}
    for word, group in zip(words, groups, strict=True):
        for paper in re.findall(r"\d+", "".join(group)):
            if paper not in titles or paper in bids:
                raise InputError(Problem(f"Paper {paper} is unknown, or is on this line twice.", place))
            bids[paper] = word
    return int(vote[1]), [bids.get(paper, "conflict") for paper in titles]
