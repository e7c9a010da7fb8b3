"""An invented conference of any size, as the files that its chair would have."""

import csv
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in ("a", "el", "in", "or", "us")]
_TOPICS = 30
_REMARKS = (
    "The question is interesting, but the evaluation is too thin.",
    "A comparison with a simple baseline would help the reader.",
    "The second section could be much shorter, and the figures need error bars.",
    "The proofs are careful, and the writing is clear throughout.",
)


def _write(path: Path, header: str, rows: Iterable[Sequence[object]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def _word(rng: random.Random) -> str:
    return "".join(rng.choices(_SYLLABLES, k=3))


def write_conference(folder: Path, papers: int, reviewers: int) -> list[Path]:
    rng = random.Random(0)
    places = [_word(rng) for _ in range(reviewers // 2)]
    topics = [_word(rng) for _ in range(_TOPICS)]

    def person() -> tuple[str, str, str]:
        first, last, place = _word(rng), _word(rng), rng.choice(places)
        return f"{first} {last}".title(), f"{last}@{place}.example", f"University of {place.title()}"

    def paper(number: int) -> list[object]:
        authors = ["; ".join(part) for part in zip(*(person() for _ in range(3)), strict=True)]
        title, abstract = (" ".join(_word(rng) for _ in range(words)) for words in (7, 120))
        return [
            f"P{number}",
            title,
            abstract,
            *authors,
            "; ".join(rng.sample(topics, 2)),
            ("Long", "Short")[number % 2],
        ]

    people = [[f"R{n}", *person(), "; ".join(rng.sample(topics, 4))] for n in range(reviewers)]
    bids = (
        (f"P{p}", f"R{r}", rng.choice(("yes", "yes", "maybe", "no")))
        for r in range(reviewers)
        for p in rng.sample(range(papers), 25)
    )
    header = "paper,title,abstract,authors,author_emails,affiliations,topics,track"
    return [
        _write(folder / "papers.csv", header, map(paper, range(papers))),
        _write(folder / "reviewers.csv", "reviewer,name,email,affiliation,topics", people),
        _write(folder / "bids.csv", "paper,reviewer,bid", bids),
    ]


def write_reviews(folder: Path, seats: Iterable[tuple[str, str]]) -> Path:
    rng = random.Random(1)

    def review(paper: str, reviewer: str) -> list[object]:
        grade = min(max(round(rng.gauss(random.Random(paper).gauss(3, 0.8), 0.8)), 1), 5)
        comments = " ".join([*rng.choices(_REMARKS, k=10), f"Please explain {_word(rng)}."])
        return [paper, reviewer, grade, rng.randint(1, 5), comments, f"I doubt {_word(rng)}." * (grade < 2)]

    header = "paper,reviewer,grade (1-5),confidence,comments for the authors,confidential"
    return _write(folder / "reviews.csv", header, (review(*seat) for seat in seats))
