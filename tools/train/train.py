"""Train the engine's nets by self-play. Stop it at any time: the same command goes on from where it was."""

import argparse
import os
import subprocess
import sys
import zlib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
KERNEL_PARTS = ("plays", "inputs", "net", "prune", "bearoff", "money_cube")
# The compiler may not reorder or fuse arithmetic, so with one instruction set a seed always gives the same weights.
FLAGS = (
    *("-O3", "-march=native", "-mprefer-vector-width=512", "-flto", "-fopenmp", "-Wall", "-Wextra"),
    *("-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"),
)
ENVIRONMENT = {
    "OMP_WAIT_POLICY": "passive",  # Threads that spin while they wait would take the processor from each other.
    "GLIBC_TUNABLES": "glibc.malloc.hugetlb=1",  # Huge pages for the learners' weights and samples.
}


class Stage(NamedTuple):
    """The rate falls in a line until the run has played `positions`."""

    positions: int
    first_rate: float
    last_rate: float


STAGES = (Stage(10_000_000, 2.5e-3, 1.2e-3), Stage(19_000_000, 1.2e-3, 1.1e-3))
REFINING_STAGES = (Stage(13_000_000, 3e-4, 0.0),)


def compile_trainer(program: Path) -> None:
    kernel = ROOT / "src/kernel"
    sources = [*sorted((ROOT / "tools/train").glob("*.c")), *(kernel / f"{part}.c" for part in KERNEL_PARTS)]
    subprocess.run([os.environ.get("CC", "cc"), *FLAGS, "-I", kernel, *sources, "-lm", "-o", program], check=True)


def train(folder: Path, seed: int, scale: float, start: Path | None = None) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    program = folder.resolve() / "trainer"
    compile_trainer(program)
    if start:
        (folder / "start.raw").write_bytes(zlib.decompress(start.read_bytes()))
    for positions, first_rate, last_rate in REFINING_STAGES if start else STAGES:
        command = [program, folder, str(seed), str(round(positions * scale)), str(first_rate), str(last_rate)]
        with subprocess.Popen(command, env={**ENVIRONMENT, **os.environ}) as trainer:
            try:
                trainer.wait()
            except KeyboardInterrupt:
                trainer.terminate()
                trainer.wait()
                sys.exit("Stopped and saved. The same command goes on from here.")
        if trainer.returncode:
            sys.exit(f"The trainer stopped with status {trainer.returncode}.")
    packed = folder / "weights.bin"
    packed.write_bytes(zlib.compress((folder / "weights.raw").read_bytes(), 9))
    return packed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?", default=ROOT / "build/training", help="holds the checkpoint")
    parser.add_argument("--seed", type=int, default=1, help="for a new run; a checkpoint keeps its own (default: 1)")
    parser.add_argument("--scale", type=float, default=1.0, help="make every stage this many times as long")
    parser.add_argument("--refine", type=Path, metavar="WEIGHTS", help="start from this weights.bin, at a lower rate")
    args = parser.parse_args()
    if not 1e-5 <= args.scale <= 1e5:
        parser.error("--scale is from 0.00001 to 100000")
    try:
        packed = train(args.folder, args.seed, args.scale, args.refine)
    except zlib.error:
        sys.exit(f"{args.refine} is not a weights.bin that this trainer wrote.")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"Training needs files that it can read and write, and GCC on x86-64 with AVX2: {error}")
    print(f"Done. To play with these weights, copy {packed} to static/engine/ and run `make tables`.")


if __name__ == "__main__":
    main()
