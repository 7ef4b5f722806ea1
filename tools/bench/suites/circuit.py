"""The circuit model: accuracy, the track's build, network training and CENTIPEDE on real cuts."""

import gzip
import re
import time
import warnings

import islands
import numpy as np
from harness import Bench, compare, report
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

WINDOWS, MOTIFS, PEER_EPOCHS = 134_304, 1_372, 10


def track(bench: Bench) -> None:
    training = bench.run(
        f"cisdex train circuit -r {bench.reference} --peaks {bench.peaks} "
        f"--motifs {bench.motifs} -f -o circuit.model"
    )
    report("circuit: training on GM12878", training.seconds, " s")
    accuracy = islands.accuracy(bench, "circuit.model")
    report("circuit: islands auROC", accuracy.auroc, at_least=0.75)
    report("circuit: islands r", accuracy.r, at_least=0.58)

    build = f"cisdex build -r {bench.reference} --model circuit.model -f -o circuit.cisdex"
    for name, options, targets in (
        ("with --open", f"--open {bench.data}/peaks/multitissue_DHS.bed.gz", (10, 2048, 0.5)),
        ("everywhere, 10 Mb", "--region chr20:40,000,001-50,000,000", (None, None, None)),
    ):
        timing = bench.run(f"{build} {options}")
        info = bench.run("cisdex info circuit.cisdex; rm -r circuit.cisdex").output
        snvs = int(re.findall(r"^SNVs +(\d+)", info, re.MULTILINE)[0])
        size = int(re.findall(r"(\d+) bytes, \S+ per SNV", info)[0])
        rate = snvs / timing.seconds / 1e6
        report(f"circuit {name}: build", rate, " M SNVs/s", at_least=targets[0])
        report(f"circuit {name}: memory", timing.megabytes, " MB", at_most=targets[1])
        report(f"circuit {name}: track size", size / snvs, " B/SNV", at_most=targets[2])


def network(bench: Bench) -> None:
    """Simulated windows with 2% of the motifs each, labelled by a noisy sum over them."""
    random = np.random.default_rng(1)
    ones = sparse.vstack(
        [sparse.csr_matrix(random.random((WINDOWS // 16, MOTIFS)) < 0.02) for _ in range(16)]
    ).astype(np.float32)
    signal = ones @ random.normal(0, 0.3, MOTIFS) + random.logistic(size=WINDOWS)
    labels = (signal > np.quantile(signal, 5 / 6)).astype(int)
    with (bench.scratch / "windows.txt").open("w") as file:
        for label, row in zip(labels, np.split(ones.indices, ones.indptr[1:-1]), strict=True):
            print(label, *row.tolist(), file=file)
    ours = float(bench.run("bench_circuit network windows.txt").output.split()[0])

    # The peer gets the same batch size and validation share; it has Adam, not Adadelta.
    warnings.simplefilter("ignore", ConvergenceWarning)
    for name, inputs in (("sparse", ones), ("dense", ones.toarray())):
        peer = MLPClassifier(
            (5, 3),
            batch_size=128,
            max_iter=PEER_EPOCHS,
            early_stopping=True,
            validation_fraction=1 / 7,
            random_state=1,
        )
        start = time.perf_counter()
        peer.fit(inputs, labels)
        seconds = (time.perf_counter() - start) / peer.n_iter_
        measure = f"circuit: one epoch on simulated windows, {name} peer"
        compare(measure, ours, seconds, "scikit-learn", at_least=10)


def centipede(bench: Bench) -> None:
    """The file has each strand's counts in turn, along the genome, around a 13-base motif."""
    path = bench.data / "reads/CENTIPEDE_tutorial_STAT4_cutcounts.hg19.tsv.gz"
    with gzip.open(path, "rt") as file, (bench.scratch / "cuts.txt").open("w") as cuts:
        for row in map(str.split, file):
            bins = np.array(row[4:]).reshape(2, -1).T.ravel()
            print(*(bins if row[3] == "+" else bins[::-1]), file=cuts)
    bound, _, _, *ratios = map(float, bench.run("bench_circuit centipede cuts.txt").output.split())
    profile = np.array(ratios).reshape(-1, 2).mean(axis=1)
    beside = np.r_[profile[70:95], profile[118:143]].mean()
    far = np.r_[profile[:25], profile[-25:]].mean()
    report("CENTIPEDE: bound STAT4 sites of 3,337", bound)
    report(
        "CENTIPEDE: cuts in the motif against beside it",
        profile[100:113].mean() / beside,
        at_most=1,
    )
    report("CENTIPEDE: cuts beside the motif against far off", beside / far, at_least=1)


def run(bench: Bench) -> None:
    track(bench)
    network(bench)
    centipede(bench)
