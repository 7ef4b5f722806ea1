"""A simulated human-sized genome. Needs 60 GB of disk and about 45 minutes on two cores."""

import shutil

from harness import Bench, compare, duration, report
from stores import evict, info_numbers, lookup_times, mean_seconds, track_size
from suites.commands import EXAMPLE, time_commands, time_once

CONTEXT = "--peaks peaks.bed --open open.bed"
TRACKS = "impact,deltasvm"


def build(bench: Bench) -> None:
    ours = bench.run(
        f"cisdex build -r genome.fa {CONTEXT} --motifs {bench.motifs} --variants variants.vcf.gz "
        "-o genome.cisdex"
    )
    report("Train and build four tracks with the variants", ours.seconds / 60, " min", at_most=45)
    report("... its memory", ours.megabytes / 1024, " GB", at_most=4)


def sizes(bench: Bench) -> None:
    snvs, known, size = info_numbers(
        bench, "genome.cisdex", r"SNVs +(\d+)\nKnown variants +(\d+) in (\d+)"
    )
    for track in ("impact", "circuit", "deltasvm", "kmerforest"):
        gigabytes = track_size(bench, "genome.cisdex", track)[0] / 1e9
        report(f"Size of {track}", gigabytes, " GB", at_most=12, detail=f"{snvs:,.0f} SNVs")
    report("Size per known variant", size / known, " B", at_most=30, detail=f"{known:,.0f} of them")
    checked = bench.run("cisdex verify genome.cisdex --samples 10000")
    report("Verify", checked.seconds, " s", detail=checked.output.strip())


def one_track(bench: Bench) -> None:
    train = f"cisdex train kmerforest -r {bench.reference} --peaks {bench.peaks}"
    bench.make("kmerforest.model", f"{train} -o kmerforest.model")
    ours = bench.run("cisdex build -r genome.fa --model kmerforest.model -o one.cisdex --force")
    report("Build one k-mer track from its model", ours.seconds / 60, " min", at_most=4)
    bench.run("rm -r one.cisdex")


def writers(bench: Bench) -> None:
    """The other commands that write, with one k-mer track so that they fit on the disk."""
    model = "--model kmerforest.model"
    for name, arguments in (
        ("score", f"score -r genome.fa {model} variants.vcf.gz"),
        ("build, half", f"build -r genome.fa {model} --shard 1/2 -o first --force"),
        ("build, the other half", f"build -r genome.fa {model} --shard 2/2 -o second --force"),
        ("merge", "merge first second -o both --force"),
        ("add a k-mer track", f"add both {model} --prefix more_"),
        ("remove it", "remove both more_kmerforest"),
        ("import the variants' AF", "import both variants.vcf.gz"),
        ("footprint", f"footprint -r genome.fa --motifs {bench.motifs} --open open.bed"),
    ):
        time_once(bench, f"genome: {name}", f"cisdex {arguments}")
    bench.run("rm -r first second both")


def prepare_peers(bench: Bench) -> None:
    """The whole table would take 80 GB, so the peers get 20 Mb of it, which favours them.

    One position per 16 kb of the other contigs gives tabix's index a whole genome's size.
    """
    query = f"cisdex query genome.cisdex --tracks {TRACKS} --no-header"
    region = "chr20:1,000,001-21,000,000"
    bench.make(
        "genome.tsv.gz.tbi",
        """awk '$1 != "chr20" {for (p = 20000; p < $2; p += 16384) print $1"\\t"p"\\t"p + 1}' """
        f"genome.fa.fai > spread.bed; {query} {region} -R spread.bed | bgzip -@ $(nproc) "
        "> genome.tsv.gz; tabix -s1 -b2 -e2 genome.tsv.gz",
    )
    bench.make(
        "gwas.tsv",
        r"""bgzip -dc variants.vcf.gz | awk 'BEGIN {srand(2); OFS = "\t"; print "SNP\tA1\tA2\tP"}
        !/^#/ && (draw = rand()) < 10 / 85 {
          print $3, $5, $4, rand()
          if (draw < 1 / 85) print > "everywhere.vcf"
        }' > gwas.tsv""",
    )
    bench.make("chr20.vcf", f"{query} {region} --known --format vcf > chr20.vcf")
    bench.make("whole20.vcf", f"{query} chr20 --known --format vcf > whole20.vcf")
    for name in ("everywhere", "chr20", "whole20"):
        bench.make(
            f"{name}.variants",
            """awk 'BEGIN {srand(1)} $4 $5 ~ /^..$/ {print rand(), $1":"$2":"$4":"$5"\\t"$3}' """
            f"{name}.vcf | LC_ALL=C sort -k1,1 | cut -d' ' -f2 | sed -n 1,1000000p "
            f"> {name}.variants",
        )
    bench.make(
        "rsids.sqlite",
        """awk -F'[:\\t]' '{print substr($5, 3)"|"$1"|"$2}' chr20.variants | sort -n > ids.txt; """
        "sqlite3 rsids.sqlite 'CREATE TABLE rsids(id INTEGER PRIMARY KEY, contig, position INT)' "
        "'.import ids.txt rsids'",
    )


def lookups(bench: Bench) -> None:
    local = lookup_times(bench, f"genome.cisdex {TRACKS} chr20.variants genome.tsv.gz rsids.sqlite")
    bench.run(f"{evict('genome.cisdex')}; head -20000 everywhere.variants > few.variants")
    cold = lookup_times(bench, f"genome.cisdex {TRACKS} few.variants")
    report("Random lookup, not in the page cache", 1e6 * cold["variant_first"], " µs")
    # Warm means in memory, which holds one whole track but not two.
    lookup_times(bench, "genome.cisdex impact everywhere.variants")
    times = lookup_times(bench, "genome.cisdex impact everywhere.variants")
    small = lookup_times(bench, "genome.cisdex impact whole20.variants")["variant"]
    report("Open the store", 1000 * times["open"], " ms", at_most=10)
    compare("Random variant lookup, warm", times["variant"], local["htslib"], "htslib", 300)
    compare("... on a process's first visit", times["variant_first"], local["htslib"], "htslib")
    report(
        "... against chr20 alone", times["variant"] / small, "x", at_most=2, detail=duration(small)
    )
    compare("rsID to scores", times["rsid"], local["sqlite_tabix"], "SQLite + tabix", 100)
    report("Two reader threads", times["variant"] / times["variant_two_threads"], "x", at_least=1.8)
    place = "chr20:5000000-5000000"
    ours = mean_seconds(bench, f"cisdex query genome.cisdex {place}", 50)
    peer = mean_seconds(bench, f"tabix genome.tsv.gz {place}", 50)
    compare("One lookup from the shell", ours, peer, "tabix", 1)


def resident_lookups(bench: Bench) -> None:
    bench.run(evict("genome.cisdex"))
    command = "--resident genome.cisdex impact"
    cold = lookup_times(bench, f"{command} everywhere.variants")["variant_first"]
    warm = lookup_times(bench, f"{command} everywhere.variants")["variant"]
    small = lookup_times(bench, f"{command} whole20.variants")["variant"]
    report("Random lookup with kResident", 1e6 * warm, " µs", detail=f"cold {duration(cold)}")
    report("... against chr20 alone", warm / small, "x", at_most=2, detail=duration(small))


def gwas(bench: Bench) -> None:
    ours = bench.run("cisdex annotate genome.cisdex gwas.tsv --tracks impact > /dev/null")
    report("Annotate 10 million GWAS rows by rsID", ours.seconds, " s", at_most=45)
    report("... its memory", ours.megabytes, " MB", at_most=1000)


def run(bench: Bench) -> None:
    if not (bench.scratch / "genome.cisdex").exists():
        if shutil.disk_usage(bench.scratch).free < 60e9:
            raise RuntimeError(f"{bench.scratch} has less than 60 GB free")
        bench.make(
            "genome.fa.fai",
            f"bench_simulate_genome {bench.data}/hg19.chrom.sizes {EXAMPLE} . 1; "
            "samtools faidx genome.fa",
        )
        one_track(bench)
        writers(bench)
        build(bench)
    sizes(bench)
    prepare_peers(bench)
    lookups(bench)
    resident_lookups(bench)
    gwas(bench)
    time_commands(bench, "genome", "genome.cisdex")
