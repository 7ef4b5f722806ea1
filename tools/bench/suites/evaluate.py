"""`cisdex evaluate` beside scikit-learn, on the published deltaSVM scores of Lee et al. 2015."""

import csv
import gzip

from harness import Bench, report
from sklearn.metrics import average_precision_score, precision_recall_curve, roc_auc_score


def run(bench: Bench) -> None:
    path = bench.data / "dsqtl/lee2015_table1.csv.gz"
    table = bench.run(f"cisdex evaluate variants {path} --scores gkm_SVM").output
    ours = next(csv.DictReader(table.splitlines(), delimiter="\t"))
    with gzip.open(path, "rt") as file:
        rows = list(csv.DictReader(file))
    labels = [row["label"] == "1" for row in rows]
    scores = [abs(float(row["gkm_SVM"])) for row in rows]
    precision, recall, _ = precision_recall_curve(labels, scores)
    for measure, peer in (
        ("auPRC", average_precision_score(labels, scores)),
        ("auROC", roc_auc_score(labels, scores)),
        ("P10", precision[recall >= 0.1][-1]),
    ):
        detail = f"cisdex {ours[measure]}, scikit-learn {peer:.4f}"
        error = abs(float(ours[measure]) - peer)
        report(f"Published deltaSVM, error in {measure}", error, at_most=5e-5, detail=detail)
