"""deltasvm beside LS-GKM, on the same 18,282 windows."""

import shutil

import islands
from harness import Bench, compare, report

RECORDED_LSGKM_SECONDS = 1492.0


def lsgkm_seconds(bench: Bench) -> tuple[float, str]:
    if not shutil.which("gkmtrain"):
        return RECORDED_LSGKM_SECONDS, "LS-GKM (recorded time; gkmtrain is not on the PATH)"
    for side in ("pos", "neg"):
        bench.run(f"gzip -dc {bench.data}/training/GM12878.{side}.fa.gz > lsgkm.{side}.fa")
    return bench.run("gkmtrain -l 10 -k 6 -d 3 lsgkm.pos.fa lsgkm.neg.fa lsgkm").seconds, "LS-GKM"


def run(bench: Bench) -> None:
    stem = bench.data / "training/GM12878"
    train = "cisdex train deltasvm --force"
    sets = f"--positives {stem}.pos.fa.gz --negatives {stem}.neg.fa.gz"
    seconds = bench.run(f"{train} --threads 1 {sets} -o svm.model", repeats=3).seconds
    compare("deltasvm training, one thread", seconds, *lsgkm_seconds(bench), at_least=50)

    expected = islands.last_column((bench.data / "dsqtl/islands.lsgkm_deltasvm.tsv").read_text())
    peer = islands.measure(bench, expected)
    ours = islands.accuracy(bench, "svm.model")
    for name, value, theirs in (("auROC", ours.auroc, peer.auroc), ("r", ours.r, peer.r)):
        floor, detail = round(theirs - 0.01, 3), f"LS-GKM {theirs:.3f}"
        report(f"deltasvm on the islands, {name}", value, at_least=floor, detail=detail)

    bench.run(f"{train} --weights {stem}.lsgkm_10mer_weights.txt.gz -o lsgkm.model")
    scores = islands.score(bench, "lsgkm.model")
    worst = max(abs(scores[place] - value) for place, value in expected.items())
    report("deltasvm from LS-GKM's weights, largest error", worst, at_most=1e-4)

    scan = bench.run(f"bench_kmers scan {bench.reference} svm.model")
    report("All-SNV scan of 10-mers, one thread", float(scan.output), " ns per SNV")
