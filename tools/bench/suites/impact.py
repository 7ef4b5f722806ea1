"""The impact model: accuracy on dsQTLs and on held-out windows, and speed."""

import csv
import gzip
import re

import islands
from harness import Bench, report
from sklearn.metrics import average_precision_score, roc_auc_score


def train(bench: Bench, kind: str, peaks: str, options: str) -> str:
    """The command that trains on the reference."""
    motifs = f"--motifs {bench.motifs}" if kind == "impact" else ""
    return f"cisdex train {kind} -r {bench.reference} --peaks {peaks} {motifs} {options} --force"


def dsqtls(bench: Bench) -> None:
    with (bench.data / "dsqtl/islands.truth.tsv").open() as file:
        peer = islands.measure(bench, islands.last_column(file.read()))
    detail = f"published deltaSVM {peer.auroc:.3f}"
    weighted = islands.accuracy(bench, "impact.model", f"--peaks {bench.peaks}")
    plain = islands.accuracy(bench, "impact.model")
    report("impact on the islands, auROC", weighted.auroc, at_least=0.86, detail=detail)
    report("impact on the islands, r", weighted.r)
    report("impact without context, auROC", plain.auroc, at_least=0.80, detail=detail)
    detail = f"published deltaSVM {peer.r:.3f}"
    report("impact without context, r", plain.r, at_least=0.72, detail=detail)


def context(bench: Bench) -> None:
    with gzip.open(bench.data / "dsqtl/lee2015_table1.csv.gz", "rt") as file:
        rows = list(csv.DictReader(file))
    places = "".join(f"{row['chrom_hg19']} {row['pos_hg19']}\n" for row in rows)
    (bench.scratch / "lee2015.places").write_text(places)
    # The islands' FASTA gives every contig's length; its bases are not used.
    contigs = bench.data / "dsqtl/islands.fa.gz"
    weights = bench.run(f"bench_impact context {contigs} {bench.peaks} lee2015.places").output
    labels = [row["label"] == "1" for row in rows]
    published = [abs(float(row["gkm_SVM"])) for row in rows]
    weighted = [score * float(w) for score, w in zip(published, weights.split(), strict=True)]
    report(
        "Context weight times published deltaSVM, whole table, average precision",
        average_precision_score(labels, weighted),
        at_least=0.28,
        detail=f"without the weight {average_precision_score(labels, published):.3f}",
    )


def held_out_auroc(bench: Bench, kind: str, cells: str) -> float:
    peaks = f"{bench.data}/peaks/{cells}.narrowPeak.gz"
    bench.run(train(bench, kind, peaks, "--holdout chr21 -o held_out.model"))
    numbers = bench.run(f"bench_impact windows {bench.reference} {peaks} held_out.model").output
    values = [float(word) for word in numbers.split()]
    return float(roc_auc_score(values[::2], values[1::2]))


def scan(bench: Bench) -> None:
    inputs = f"-r {bench.reference} --peaks {bench.peaks} --model impact.model"
    built = bench.run(f"cisdex build {inputs} -o impact.cisdex --force")
    info = bench.run("cisdex info impact.cisdex && rm -r impact.cisdex").output
    (snvs,) = re.findall(r"^SNVs +(\d+)", info, re.MULTILINE)
    (size,) = re.findall(r"([\d.]+) per SNV", info)
    rate = int(snvs) / built.seconds / 1e6
    report("impact track, whole reference", rate, " million SNVs/s", at_least=8)
    report("impact track, peak memory", built.megabytes, " MB", at_most=2048)
    report("impact track, with its motifs", float(size), " bytes per SNV")


def run(bench: Bench) -> None:
    trained = bench.run(train(bench, "impact", str(bench.peaks), "-o impact.model"))
    report("impact training", trained.seconds, " s", detail=f"{trained.megabytes:.0f} MB")
    dsqtls(bench)
    context(bench)
    for cells in ("GM12878", "K562"):
        report(
            f"impact on {cells} windows held out on chr21, auROC",
            held_out_auroc(bench, "impact", cells),
            detail=f"deltasvm {held_out_auroc(bench, 'deltasvm', cells):.3f}",
        )
    scan(bench)
