"""kmerforest beside scikit-learn and ranger, on the same windows, with chr21 held out.

Our time is the whole command: reading, counting k-mers, growing trees and their importance. The
peers are handed the finished counts, and only their fitting is timed.
"""

import gzip
import time

import islands
import numpy as np
from harness import Bench, compare, report
from numpy.typing import NDArray
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score

K = 6
TREES = 500
RANGER_TREES = (1, 16)
RANGER = """
x <- matrix(readBin("counts.bin", "integer", {size}, size = 2), ncol = {features}, byrow = TRUE)
colnames(x) <- seq_len(ncol(x))
y <- factor(readBin("labels.bin", "integer", nrow(x), size = 2))
library(ranger)
for (trees in c{trees}) cat(system.time(ranger(x = x, y = y, num.trees = trees, seed = 1,
    importance = "permutation", num.threads = 1, verbose = FALSE))[["elapsed"]], "")
"""

Matrix = NDArray[np.float32]


def kmer_counts(sequences: list[str]) -> Matrix:
    powers = 4 ** np.arange(K)
    words = np.arange(4**K)[:, None] // powers % 4
    merged = np.minimum(words @ powers, (3 - words) @ powers[::-1])
    kept, column = np.unique(merged, return_inverse=True)
    counts = np.zeros((len(sequences), len(kept)), np.float32)
    for row, sequence in zip(counts, sequences, strict=True):
        bases = np.array(["ACGT".index(letter) for letter in sequence.upper()])
        row += np.bincount(column[np.convolve(bases, powers, "valid")], minlength=len(kept))
    return counts


def write_part(bench: Bench, part: str) -> tuple[Matrix, list[int]]:
    """Writes the "train" or "test" windows as FASTA, and gives their counts and labels."""
    sequences: list[str] = []
    labels: list[int] = []
    for label, side in enumerate(("neg", "pos")):
        text = gzip.decompress((bench.data / f"training/GM12878.{side}.fa.gz").read_bytes())
        records = text.decode().split(">")[1:]
        records = [record for record in records if record.startswith("chr21") == (part == "test")]
        (bench.scratch / f"{part}.{side}.fa").write_text(">" + ">".join(records))
        sequences += ["".join(record.splitlines()[1:]) for record in records]
        labels += [label] * len(records)
    return kmer_counts(sequences), labels


def ranger_seconds(bench: Bench, counts: Matrix, labels: list[int]) -> float:
    """ranger would take over 20 minutes, so its time is read off the line through two runs."""
    counts.astype(np.int16).tofile(bench.scratch / "counts.bin")
    np.array(labels, np.int16).tofile(bench.scratch / "labels.bin")
    script = RANGER.format(size=counts.size, features=counts.shape[1], trees=RANGER_TREES)
    (bench.scratch / "ranger.R").write_text(script)
    seconds = [float(word) for word in bench.run("Rscript ranger.R").output.split()]
    return float(np.polyval(np.polyfit(RANGER_TREES, seconds, 1), TREES))


def run(bench: Bench) -> None:
    counts, labels = write_part(bench, "train")
    test_counts, test_labels = write_part(bench, "test")
    sets = "--positives train.pos.fa --negatives train.neg.fa"
    ours = bench.run(f"cisdex train kmerforest -f -t 1 --trees {TREES} {sets} -o forest.model")

    start = time.perf_counter()
    peer = RandomForestClassifier(TREES, random_state=1).fit(counts, labels)
    seconds = time.perf_counter() - start
    compare("Forest training, one thread", ours.seconds, seconds, "scikit-learn", at_least=3)
    theirs = roc_auc_score(test_labels, peer.predict_proba(test_counts)[:, 1])
    auroc = float(bench.run("bench_kmers forest {train,test}.{pos,neg}.fa").output)
    floor, detail = round(theirs - 0.01, 3), f"scikit-learn {theirs:.3f}"
    report("Forest on held-out windows, auROC", auroc, at_least=floor, detail=detail)

    seconds = ranger_seconds(bench, counts, labels)
    name = f"ranger (extrapolated from {RANGER_TREES[1]} trees to {TREES})"
    compare("Forest training with MDA, one thread", ours.seconds, seconds, name, at_least=100)

    accuracy = islands.accuracy(bench, "forest.model")
    report("kmerforest on the islands, auROC", accuracy.auroc, detail=f"r {accuracy.r:.2f}")
    scan = bench.run(f"bench_kmers scan {bench.reference} forest.model")
    report("All-SNV scan of 6-mers, one thread", float(scan.output), " ns per SNV")
