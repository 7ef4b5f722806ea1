"""Accuracy on the islands: the dsQTLs and controls whose sequence is known."""

import csv
from dataclasses import dataclass

from harness import Bench
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score

Scores = dict[tuple[str, str], float]


@dataclass(frozen=True)
class Accuracy:
    """auROC by absolute score, and Pearson's r with the measured effect among dsQTLs."""

    auroc: float
    r: float


def last_column(table: str) -> Scores:
    """The last column of a table with a header line, by its first two: CHROM and POS."""
    rows = (line.split("\t") for line in table.splitlines()[1:])
    return {(row[0], row[1]): float(row[-1]) for row in rows}


def score(bench: Bench, model: str, options: str = "") -> Scores:
    """Scores the islands with a model file; `options` go to `cisdex score`."""
    stem = bench.data / "dsqtl/islands"
    command = f"cisdex score {stem}.vcf -r {stem}.fa.gz --model {model} {options}"
    return last_column(bench.run(command).output)


def measure(bench: Bench, scores: Scores) -> Accuracy:
    with (bench.data / "dsqtl/islands.truth.tsv").open() as file:
        truth = list(csv.DictReader(file, delimiter="\t"))
    rows = [(row["label"] == "1", scores[row["CHROM"], row["POS"]], row) for row in truth]
    auroc = roc_auc_score([hit for hit, _, _ in rows], [abs(value) for _, value, _ in rows])
    hits = [(value, float(row["effect"])) for hit, value, row in rows if hit]
    return Accuracy(float(auroc), float(pearsonr(*zip(*hits, strict=True))[0]))


def accuracy(bench: Bench, model: str, options: str = "") -> Accuracy:
    return measure(bench, score(bench, model, options))
