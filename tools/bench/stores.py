"""What the store and genome suites share."""

import re

from harness import Bench


def lookup_times(bench: Bench, arguments: str) -> dict[str, float]:
    """Seconds per operation, by name, from bench_lookup."""
    lines = bench.run(f"bench_lookup {arguments}").output.splitlines()
    return {name: float(seconds) for name, seconds in map(str.split, lines)}


def info_numbers(bench: Bench, store: str, pattern: str) -> list[float]:
    """The numbers that the groups of `pattern` match in `cisdex info`."""
    found = re.search(pattern, bench.run(f"cisdex info {store}").output, re.DOTALL)
    if found is None:
        raise RuntimeError(f"cisdex info {store} has no {pattern}")
    return [float(group) for group in found.groups()]


def track_size(bench: Bench, store: str, track: str) -> list[float]:
    """A track's bytes, and its bytes per SNV."""
    return info_numbers(bench, store, rf"Track +{track}\n.*?Size +(\d+) bytes, ([\d.]+) per SNV")


def mean_seconds(bench: Bench, command: str, runs: int) -> float:
    """The time of a command that is too quick to time from outside its shell."""
    loop = f"for _ in $(seq {runs}); do {command} >/dev/null; done"
    return bench.run(loop, repeats=3).seconds / runs


def evict(path: str) -> str:
    """A command that drops a file, or a directory's files, from the page cache."""
    return f"find {path} -type f -exec dd if={{}} iflag=nocache count=0 status=none \\;"
