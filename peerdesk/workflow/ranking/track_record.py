"""Where calibration has helped and where it has hurt. A test holds these figures to docs/benchmarks.md."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Trial:
    """Gains over the average, in points of the share of pairs that come in the right order."""

    name: str
    surprisal: float
    pooled: float
    pooled_without_predictions: float | None = None


STUDIES = (
    Trial("State capitals, study A", -1.8, 0.1, 0.5),
    Trial("State capitals, study B", -3.4, 1.3, 1.7),
    Trial("State capitals, study C", -0.7, 5.1, 5.3),
    Trial("Trivia", 0.4, 2.0, 1.6),
    Trial("Skin lesions", -1.0, 1.0, 1.3),
    Trial("Art prices, lay people", 1.0, 0.1, -0.1),
    Trial("Art prices, experts", -1.3, 1.4, 1.8),
    Trial("Mean of these seven", -1.0, 1.6, 1.7),
    Trial("Class presentations", -1.3, 0.2, 0.3),
    Trial("Grant proposals", 0.0, 0.2, 0.2),
)
SIMULATIONS = (
    Trial("Votes, exact predictions", 2.6, 1.9),
    Trial("Votes, rough predictions", 1.6, 1.6),
    Trial("Grades, no bias", -3.5, -0.1),
    Trial("Grades, lenient reviewers", -0.7, 1.8),
    Trial("Grades, a shared bias", -0.8, 0.6),
    Trial("Grades, both biases", -1.4, 1.5),
    Trial("Grades, visible merit", -3.9, -0.7),
)
HOW_TO_READ = (
    "Each figure compares a method with the plain average. +1.0 means that one more pair of papers in a "
    "hundred comes in the right order. A figure below 0 is a loss."
)
ABOUT_THE_STUDIES = (
    "The first seven studies are not peer review. People answered questions whose true answers are known, "
    "and predicted the others' answers (Prelec, Seung and McCoy, Nature 2017). The calibrated grade's "
    "options were chosen on them, so expect a smaller gain. The last two rows are real panels, and there "
    "calibration gained almost nothing."
)
ABOUT_THE_SIMULATIONS = (
    "These committees are invented, and so is the way that their reviewers predict. Calibration gains where "
    "there is a bias. It loses where reviewers expect support for a paper because it really is good."
)
