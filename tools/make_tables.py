"""Make again every table that depends on the engine: the levels' ratings, the opening rollouts and the puzzles.

Run `make tables` after any change to the weights, the kernel or the deep filters. With --figures it then takes the
figures of docs/figures.md that depend on them, which needs GNU Backgammon, Chromium and the reference data.
"""

import argparse
import subprocess
import sys

TABLES = ("tools.bench.engine_levels --write --pairs 0", "tools.roll_out_openings", "tools.puzzles")
FIGURES = (
    "tools.bench.engine_levels --decisions 0",
    "tools.bench.engine_honesty",
    "tools.bench.engine_speed",
    "tools.bench.review_agreement",
    "tools.bench.review_speed",
    "tools.bench.explanations",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--figures", action="store_true", help="also run the benchmarks that depend on the engine")
    failed = []
    for command in TABLES + FIGURES * parser.parse_args().figures:
        print(f"python -m {command}", flush=True)
        if subprocess.run([sys.executable, "-m", *command.split()], check=False).returncode:
            failed.append(command)
    if failed:
        sys.exit(f"Failed, or missed a target: {', '.join(failed)}")


if __name__ == "__main__":
    main()
