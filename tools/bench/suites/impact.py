"""The impact model: accuracy on dsQTLs and on held-out windows, and speed."""

import csv
import gzip
import re

import islands
from harness import Bench, report
from sklearn.metrics import average_precision_score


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
    weights = bench.run(f"bench_impact {contigs} {bench.peaks} lee2015.places").output
    labels = [row["label"] == "1" for row in rows]
    published = [abs(float(row["gkm_SVM"])) for row in rows]
    weighted = [score * float(w) for score, w in zip(published, weights.split(), strict=True)]
    report(
        "Context weight times published deltaSVM, whole table, average precision",
        average_precision_score(labels, weighted),
        at_least=0.28,
        detail=f"without the weight {average_precision_score(labels, published):.3f}",
    )


def windows(bench: Bench, cells: str) -> None:
    table = bench.run(
        f"cisdex evaluate windows --kinds impact,deltasvm -r {bench.reference} --holdout chr21"
        f" --peaks {bench.data}/peaks/{cells}.narrowPeak.gz --motifs {bench.motifs}"
    ).output
    rows = csv.DictReader(table.splitlines(), delimiter="\t")
    auroc = {row["#model"]: float(row["auROC"]) for row in rows}
    detail = f"deltasvm {auroc['deltasvm']:.3f}"
    report(f"impact on {cells} windows held out on chr21, auROC", auroc["impact"], detail=detail)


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
    inputs = f"-r {bench.reference} --peaks {bench.peaks} --motifs {bench.motifs}"
    trained = bench.run(f"cisdex train impact {inputs} -o impact.model --force")
    report("impact training", trained.seconds, " s", detail=f"{trained.megabytes:.0f} MB")
    dsqtls(bench)
    context(bench)
    windows(bench, "GM12878")
    windows(bench, "K562")
    scan(bench)
