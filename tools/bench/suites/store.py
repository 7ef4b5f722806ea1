"""Building and querying 20 Mb of chr20 with two tracks, against bgzip and tabix."""

from harness import Bench, compare, duration, report
from stores import evict, lookup_times, mean_seconds, track_size

REGION = "chr20:1,000,001-21,000,000"
TRACKS = ("kmerforest", "deltasvm")


def index_table(text: str, table: str) -> str:
    return f"bgzip -@ $(nproc) -c {text} > {table} && tabix -f -s1 -b2 -e2 {table}"


def prepare(bench: Bench) -> None:
    for kind in TRACKS:
        train = f"cisdex train {kind} -r {bench.reference} --peaks {bench.peaks} -o {kind}.model"
        bench.make(f"{kind}.model", train)
    models = " ".join(f"{kind}.model" for kind in TRACKS)
    variants = bench.data / "variants/hapmap_3.3.chr20.sites.vcf.gz"
    bench.make(
        "store.cisdex",
        f"cisdex build -r {bench.reference} --model {models} --variants {variants} "
        f"--region {REGION} -o store.cisdex",
    )
    rows = f"<(cisdex query store.cisdex {REGION})"
    bench.make("store.tsv.gz.tbi", index_table(rows, "store.tsv.gz"))
    bench.make(
        "store.variants",
        f"cisdex query store.cisdex {REGION} --no-header --tracks deltasvm | "
        """awk 'BEGIN {srand(1)} rand() < 1 / 60 {print rand(), $1":"$2":"$3":"$4"\\t"$5}' | """
        "LC_ALL=C sort -k1,1 | cut -d' ' -f2 > store.variants",
    )
    bench.make(
        "store.bed",
        """awk -F: 'NR <= 10000 {print $1"\\t"$2 - 1"\\t"$2}' store.variants | sort -k2,2n """
        "> store.bed",
    )


def building(bench: Bench) -> None:
    bench.run(f"cisdex query store.cisdex {REGION} --tracks kmerforest > one.tsv; sync")
    peer = bench.run(index_table("one.tsv", "one.tsv.gz")).seconds
    bench.run("rm one.tsv*; sync")
    for kind in TRACKS:
        build = f"cisdex build -r {bench.reference} --model {kind}.model --region {REGION}"
        ours = bench.run(f"{build} -o one.cisdex --force", repeats=3)
        compare(f"Score and store {kind}, 60 million SNVs", ours.seconds, peer, "bgzip + tabix", 30)
        report("... its memory", ours.megabytes, " MB", at_most=2000)
        report("... its size", track_size(bench, "one.cisdex", kind)[1], " B/SNV", at_most=1.4)


def commands(bench: Bench) -> None:
    region = "chr20:10,000,001-11,000,000"
    for measure, targets, runs, target in (
        ("1 Mb as text", region, 10, 5),
        ("10,000 scattered positions", "-R store.bed", 1, 100),
        ("One position", "chr20:5000000-5000000", 100, None),
    ):
        ours = f"cisdex query store.cisdex {targets} --no-header"
        peer = f"tabix store.tsv.gz {targets}"
        once = bench.run(f"{peer} > peer.tsv").seconds
        bench.run(f"{ours} | cmp - peer.tsv; rm peer.tsv")
        peer_seconds = mean_seconds(bench, peer, runs) if runs > 1 else once
        compare(measure, mean_seconds(bench, ours, max(runs, 5)), peer_seconds, "tabix", target)
    ours = f"cisdex query store.cisdex {region} --no-header"
    peer = f"tabix store.tsv.gz {region}"
    times = [mean_seconds(bench, f"{command} | cat", 3) for command in (ours, peer)]
    compare("1 Mb as text, into a pipe", times[0], times[1], "tabix")
    bench.run(f"{evict('store.cisdex')}; {evict('store.tsv.gz*')}")
    times = [bench.run(f"{command} > /dev/null").seconds for command in (ours, peer)]
    compare("1 Mb as text, not in the page cache", times[0], times[1], "tabix")
    for options in ("--format vcf", "--format jsonl", "--percentiles", "--min-percentile 99"):
        report(f"1 Mb with {options}", 1000 * mean_seconds(bench, f"{ours} {options}", 1), " ms")


def library(bench: Bench) -> None:
    bench.run("cat store.cisdex/* store.tsv.gz > /dev/null")
    times = lookup_times(bench, f"store.cisdex {','.join(TRACKS)} store.variants store.tsv.gz")
    compare(
        "Random variant lookup, library", times["variant_first"], times["htslib"], "htslib", 300
    )
    detail = f"batch {duration(times['batch'])} a variant; scan {duration(times['scan'])} a row"
    report("Open the store", 1000 * times["open"], " ms", detail=detail)


def many_tracks(bench: Bench) -> None:
    build = f"cisdex build -r {bench.reference} --region chr20:1-4,000,000 --force"
    bench.run("mkdir -p many; for i in $(seq 200); do ln -f kmerforest.model many/t$i.model; done")
    bench.run(f"{build} --model many/*.model -o many.cisdex")
    bench.run(f"{build} --model many/t77.model -o alone.cisdex")
    bench.run("awk -F: '$2 < 4000000' store.variants > many.variants")
    many, alone = (lookup_times(bench, f"{s}.cisdex t77 many.variants") for s in ("many", "alone"))
    report("Open a store of 200 tracks", 1000 * many["open"], " ms", at_most=25)
    report("... a lookup in one, against that track alone", many["variant"] / alone["variant"], "x")
    bench.run("rm -r many many.cisdex alone.cisdex")


def run(bench: Bench) -> None:
    prepare(bench)
    building(bench)
    commands(bench)
    library(bench)
    many_tracks(bench)
