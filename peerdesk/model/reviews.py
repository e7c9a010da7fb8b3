"""Reviews, and what the chair says about their scale."""

from dataclasses import dataclass, field

from peerdesk.model.errors import InputError
from peerdesk.model.problems import Place
from peerdesk.model.settings import require_range
from peerdesk.model.wording import quoted

LARGEST_GRADE = 1e9
ReviewKey = tuple[str, str, int]
"""A paper, a reviewer, and a number that tells a paper's unsigned reviews apart."""

UNKNOWN_HEADER = "Comments whose header an earlier PeerDesk did not keep"


@dataclass(frozen=True)
class Review:
    paper: str
    reviewer: str
    """Empty if the sheet doesn't say."""
    grade: float | None
    """None if there is none yet, or the reviewer abstained."""
    prediction: float | None = None
    distribution: tuple[tuple[float, float], ...] = ()
    """A prediction for each grade, as (grade, chance)."""
    label: str = ""
    """The grade as written, where that says more than the number."""
    confidence: str = ""
    comments: str = ""
    confidential: str = ""
    abstained: bool = False
    criteria: tuple[tuple[str, str], ...] = ()
    place: Place | None = field(default=None, compare=False)
    texts: tuple[tuple[str, str], ...] = ()
    """Prose by header, which goes to nobody until the chair says who may see it."""
    comments_header: str = field(default="", compare=False)
    for_authors: tuple[str, ...] = ()
    """The headers among `texts` that say, as that of `comments` does, that the authors may see them."""
    subreviewer: str = ""
    overall: str | None = None
    """None unless the ranking is by one criterion, which `grade` then holds."""
    is_mean_of_criteria: bool = False
    """Its form has no overall score, so `grade` is the plain mean. A ranking weighs the criteria itself."""
    confidence_header: str = field(default="", compare=False)
    first_grade: float | None = field(default=None, metadata={"is_stored": False})
    """In a ranking, the grade that it had before the discussion changed it."""

    @property
    def overall_grade(self) -> str:
        """As written. Empty if there is none."""
        if self.overall is not None:
            return self.overall
        return "" if self.grade is None else self.label or f"{self._rounded_grade:g}"

    @property
    def _rounded_grade(self) -> float | None:
        return round(self.grade, 2) if self.grade and self.is_mean_of_criteria else self.grade


@dataclass(frozen=True)
class Scale:
    """What is known of the grading scale. None is unknown."""

    lowest: float | None = None
    highest: float | None = None
    lower_is_better: bool | None = None
    accept_from: float | None = None

    def __post_init__(self) -> None:
        for name in ("lowest", "highest", "accept_from"):
            if (grade := getattr(self, name)) is not None:
                require_range(f"The scale's {name}", grade, -LARGEST_GRADE, LARGEST_GRADE)
        if self.lowest is not None and self.highest is not None and self.lowest >= self.highest:
            raise InputError(f"A scale can't run from {self.lowest:g} up to {self.highest:g}.")

    @property
    def ends(self) -> "Ends | None":
        if self.lowest is None or self.highest is None:
            return None
        return Ends(self.highest, self.lowest) if self.lower_is_better else Ends(self.lowest, self.highest)

    def contradicts(self, other: "Scale") -> bool:
        """Whether both know an end or the direction, and differ on it."""
        pairs = (
            (self.lowest, other.lowest),
            (self.highest, other.highest),
            (self.lower_is_better, other.lower_is_better),
        )
        return any(None not in (own, theirs) and own != theirs for own, theirs in pairs)


@dataclass(frozen=True)
class Ends:
    """Of a scale that may run either way."""

    worst: float
    best: float

    def __post_init__(self) -> None:
        for end in (self.worst, self.best):
            require_range("The end of a scale", end, -LARGEST_GRADE, LARGEST_GRADE)
        if self.worst == self.best:
            raise InputError(f"A scale can't both start and end at {self.best:g}.")

    @property
    def low(self) -> float:
        return min(self.worst, self.best)

    @property
    def high(self) -> float:
        return max(self.worst, self.best)

    @property
    def middle(self) -> float:
        return self.at(0.5)

    @property
    def runs_down(self) -> bool:
        return self.best < self.worst

    @property
    def scale(self) -> Scale:
        return Scale(self.low, self.high, self.runs_down)

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def share(self, value: float) -> float:
        """0 for the worst and 1 for the best."""
        return (value - self.worst) / (self.best - self.worst)

    def at(self, share: float) -> float:
        return self.worst + share * (self.best - self.worst)


@dataclass(frozen=True)
class Criterion:
    name: str
    """Its header."""
    weight: float = 1.0
    ends: Ends | None = None
    """None leaves the scale to the header and the answers."""

    def __post_init__(self) -> None:
        require_range(f"The weight of {quoted(self.name)}", self.weight, 0, LARGEST_GRADE)


@dataclass(frozen=True)
class Rubric:
    criteria: tuple[Criterion, ...] = ()
    """Empty is the overall score, or all the criteria of a form that has none."""
    scale: Scale = field(default_factory=Scale)
    """Of their mean, and of each criterion that has no scale of its own."""


@dataclass(frozen=True)
class RankingSettings:
    method: str = "auto"
    places: int | None = None
    """How many papers can be accepted; None is a third."""
    expectation_weight: float = 0.5
    """κ: how much of the expected support is taken for bias."""
    weigh_confidence: bool = True
    confidence_ends: Ends | None = None
    """None leaves the scale of confidence to the header and the answers."""
    topic_effects: bool = True
    by_track: bool = False
    rubric: Rubric = field(default_factory=Rubric)

    def __post_init__(self) -> None:
        require_range("The expectation weight", self.expectation_weight, 0, 1)
        if self.places is not None:
            require_range("The number of places", self.places, 1, 1e9)
