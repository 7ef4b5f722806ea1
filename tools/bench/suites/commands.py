"""Every command that uses a store, and the library, at the example's size and a chromosome's."""

from pathlib import Path

from harness import Bench, duration, report
from stores import evict, lookup_times

EXAMPLE = Path(__file__).resolve().parents[2] / "example"
REGION = "chr20:2,000,001-3,000,000"


def time_once(bench: Bench, name: str, command: str) -> None:
    timing = bench.run(f"{command} > /dev/null")
    report(name, timing.seconds, " s", detail=f"{timing.megabytes:.0f} MB")


def time_commands(bench: Bench, size: str, store: str) -> None:
    """Times each command just after the store was dropped from the page cache, and again."""
    bench.run(
        f"""cisdex query {store} {REGION} --known --format vcf --tracks impact | cut -f1-7 |
        sed '/^#CHROM/s/$/\\tINFO/; /^[^#]/s/$/\\t./' > some.vcf
        awk '$3 ~ /^rs/ && length($4 $5) == 2 {{print $1":"$2":"$4":"$5"\\t"$3}}' some.vcf |
        shuf --random-source some.vcf | sed -n 1,1000p > some.variants
        (echo rsid; cut -f2 some.variants) > some.tsv
        awk 'BEGIN {{print "CHROM POS REF ALT label"}} /^[^#]/ {{print $1, $2, $4, $5, NR % 2}}' \\
          some.vcf > labelled.txt"""
    )
    variant, rsid = bench.run("head -1 some.variants").output.split()
    contig, position, ref, _ = variant.split(":")
    for name, arguments in (
        ("info", f"info {store}"),
        ("query, an rsID", f"query {store} {rsid}"),
        ("query, a new indel", f"query {store} {contig}:{position}:{ref}:{ref}GATTACA"),
        ("query, 1,000 rsIDs", f"query {store} --ids some.tsv"),
        ("query, 1 Mb", f"query {store} {REGION}"),
        ("query, 1 Mb with --motif", f"query {store} {REGION} --motif CTCF"),
        ("explain", f"explain {store} {rsid} --plot map.svg --force"),
        ("annotate, 1 Mb of VCF", f"annotate {store} some.vcf"),
        ("annotate, 1,000 rsIDs", f"annotate {store} some.tsv"),
        ("cobind, 1 Mb of variants", f"cobind {store} labelled.txt"),
        ("evaluate, the same", f"evaluate variants labelled.txt --label label --store {store}"),
        ("export, 1 Mb", f"export {store} --region {REGION} -o some.tsv.gz --force"),
    ):
        bench.run(evict(store))
        cold = bench.run(f"cisdex {arguments} > /dev/null").seconds
        warm = bench.run(f"cisdex {arguments} > /dev/null", repeats=5).seconds
        report(f"{size}: {name}", 1000 * warm, " ms", detail=f"cold {duration(cold)}")
    bench.run(evict(store))
    times = lookup_times(bench, f"{store} impact some.variants")
    for call in ("variant", "rsid"):
        detail = f"cold {duration(times[f'{call}_first'])}"
        report(f"{size}: library, find by {call}", 1e6 * times[call], " µs", detail=detail)
    report(f"{size}: library, scan", 1e9 * times["scan"], " ns a row")


def time_writers(bench: Bench, size: str, genome: str, footprint: str, variants: Path) -> None:
    """`genome` and `footprint` are the options that name the reference and its context."""
    models = "--model impact.model circuit.model deltasvm.model kmerforest.model"
    build = f"build {genome} --variants {variants} --force"
    bench.run(f"rm -rf {size} {size}.models; mkdir {size}.models")

    def timed(name: str, arguments: str) -> None:
        time_once(bench, f"{size}: {name}", f"cd {size}.models; cisdex {arguments}")

    for kind in ("impact", "circuit", "deltasvm", "kmerforest"):
        timed(f"train {kind}", f"train {kind} {genome} --motifs {bench.motifs} -o {kind}.model")
    timed("footprint", f"footprint {footprint} --motifs {bench.motifs}")
    timed("score", f"score {genome} {models} {variants}")
    timed("build, half", f"{build} {models} --region chr20 --shard 1/2 -o one")
    timed("build, the other half", f"{build} {models} --region chr20 --shard 2/2 -o two")
    timed("merge", f"merge one two -o ../{size}")
    timed("verify", f"verify ../{size}")
    timed("add a k-mer track", f"add ../{size} --model kmerforest.model --prefix more_")
    timed("remove it", f"remove ../{size} more_kmerforest")
    bench.run(f"rm -r {size}.models")


def run(bench: Bench) -> None:
    example = f"-r {EXAMPLE}/reference.fa.gz --peaks {EXAMPLE}/peaks.bed.gz"
    time_writers(
        bench, "example", example, example.replace("--peaks", "--open"), EXAMPLE / "variants.vcf.gz"
    )
    time_commands(bench, "example", "example")
    real = f"-r {bench.reference} --open {bench.data}/peaks/multitissue_DHS.bed.gz"
    variants = bench.data / "variants/hapmap_3.3.chr20.sites.vcf.gz"
    time_writers(bench, "chr20", f"{real} --peaks {bench.peaks}", real, variants)
    time_commands(bench, "chr20", "chr20")
