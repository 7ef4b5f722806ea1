#!/usr/bin/python3
"""Runs cisdex beside its peers and prints a Markdown table of ratios and targets."""

import argparse
import importlib
import tempfile
from pathlib import Path

from harness import Bench

HERE = Path(__file__).resolve().parent


def main() -> None:
    suites = sorted(path.stem for path in (HERE / "suites").glob("*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    parser.add_argument("suite", nargs="*", help=f"of {', '.join(suites)}; default: all but genome")
    parser.add_argument("--build", type=Path, default=HERE.parent.parent / "build")
    parser.add_argument("--scratch", type=Path, help="keep files here and reuse them between runs")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = arguments.scratch or Path(temporary)
        scratch.mkdir(parents=True, exist_ok=True)
        bench = Bench(arguments.data.resolve(), arguments.build.resolve(), scratch.resolve())
        print("| Measure | Result | Target | | Detail |\n|---|---|---|---|---|")
        for suite in arguments.suite or [name for name in suites if name != "genome"]:
            importlib.import_module(f"suites.{suite}").run(bench)


if __name__ == "__main__":
    main()
