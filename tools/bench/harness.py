"""What every benchmark suite shares: running and timing commands, and printing results."""

import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timing:
    """The median wall time of a command, its peak resident memory and its last output."""

    seconds: float
    megabytes: float
    output: str


@dataclass(frozen=True)
class Bench:
    """The data folder, the build folder and a scratch folder in which commands run."""

    data: Path
    build: Path
    scratch: Path

    @property
    def reference(self) -> Path:
        return self.data / "hg19.chr20_21_X.fa.gz"

    @property
    def peaks(self) -> Path:
        return self.data / "peaks/GM12878.narrowPeak.gz"

    @property
    def motifs(self) -> Path:
        return self.data / "motifs/JASPAR2018.meme"

    def run(self, script: str, repeats: int = 1) -> Timing:
        """Runs a bash script with the build folder on its PATH; a failure raises."""
        seconds = []
        with tempfile.NamedTemporaryFile("r") as usage:
            command = ["time", "-f", "%M", "-o", usage.name, "bash", "-eo", "pipefail", "-c"]
            command.append(f'PATH="{self.build}:$PATH"\n{script}')
            for _ in range(repeats):
                start = time.perf_counter()
                done = subprocess.run(command, cwd=self.scratch, capture_output=True, text=True)
                seconds.append(time.perf_counter() - start)
                if done.returncode != 0:
                    raise RuntimeError(f"{script}\n{done.stderr}")
            return Timing(statistics.median(seconds), int(usage.read()) / 1024, done.stdout)

    def make(self, name: str, script: str) -> Path:
        """Runs `script` unless the scratch file `name` exists, so suites can share their inputs."""
        if not (self.scratch / name).exists():
            self.run(script)
        return self.scratch / name


def report(
    measure: str,
    value: float,
    unit: str = "",
    at_least: float | None = None,
    at_most: float | None = None,
    detail: str = "",
) -> None:
    """Prints one row of the Markdown table of results."""
    target = verdict = ""
    if at_least is not None:
        target, verdict = f">= {at_least:g}", "met" if value >= at_least else "MISSED"
    if at_most is not None:
        target, verdict = f"<= {at_most:g}", "met" if value <= at_most else "MISSED"
    shown = f"{value:,.0f}" if value >= 1000 else f"{value:.3g}"
    print(f"| {measure} | {shown}{unit} | {target} | {verdict} | {detail} |", flush=True)


def compare(
    measure: str, ours: float, peer: float, peer_name: str, at_least: float | None = None
) -> None:
    """Reports how many times faster we are than a peer, from the two times in seconds."""
    detail = f"cisdex {duration(ours)}, {peer_name} {duration(peer)}"
    report(measure, peer / ours, "x", at_least=at_least, detail=detail)


def duration(seconds: float) -> str:
    for scale, unit in ((1.0, "s"), (1e-3, "ms")):
        if seconds >= scale:
            return f"{seconds / scale:.4g} {unit}"
    return f"{seconds * 1e6:.3g} µs"
