"""Tuning against every PM row that Xu et al. published: python -m benchmarks.published"""

import csv

import peerdesk
from benchmarks.instances import real_bids
from benchmarks.measuring import SHARED


def main() -> None:
    errors = {}
    with (SHARED / "expected" / "xu2023.csv").open() as file:
        for row in csv.DictReader(file):
            if row["method"] != "plra":
                dials = {"quality": float(row["target"]), "perturbation": row["method"][3:], "q_slack": 0}
                plan = peerdesk.solve(real_bids(row["dataset"]), max_load=int(row["max_load"]), **dials)
                errors[row["dataset"], row["method"], row["target"]] = abs(
                    plan.metrics.entropy / float(row["entropy"]) - 1
                )
    worst = max(errors, key=errors.__getitem__)
    print(
        f"Entropy after tuning, {len(errors)} rows: at most {errors[worst]:.2%} from the published, "
        f"at {worst}"
    )


if __name__ == "__main__":
    main()
