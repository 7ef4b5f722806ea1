"""Annotating simulated VCFs and importing a simulated CADD-style table, over 20 Mb of chr20."""

from harness import Bench, compare, duration, report
from stores import mean_seconds
from suites.store import REGION, prepare

KEYS = "CISDEX_kmerforest,CISDEX_deltasvm"
VCF_HEADER = r"""##fileformat=VCFv4.2
##contig=<ID=chr20>
##FORMAT=<ID=GT,Number=1,Type=String,Description="Genotype">
##FORMAT=<ID=AD,Number=R,Type=Integer,Description="Depth of each allele">
##FORMAT=<ID=GQ,Number=1,Type=Integer,Description="Genotype quality">
#CHROM	POS	ID	REF	ALT	QUAL	FILTER	INFO	FORMAT	sample
"""
VCFANNO = """[[annotation]]
file = "store.tsv.gz"
columns = [7, 8]
ops = ["self", "self"]
names = ["CISDEX_kmerforest", "CISDEX_deltasvm"]
"""


def simulate(bench: Bench) -> None:
    (bench.scratch / "sample.header").write_text(VCF_HEADER)
    (bench.scratch / "vcfanno.toml").write_text(VCFANNO)
    rows = f"cisdex query store.cisdex {REGION} --no-header"
    # One variant per 700 bases is one SNV in 2,100.
    bench.make(
        "sample.vcf.gz.tbi",
        rf"""{rows} | awk -v OFS='\t' 'BEGIN {{srand(1)}} rand() < 1 / 2100 {{
          print $1, $2, $5, $3, $4, int(rand() * 900), "PASS", ".", "GT:AD:GQ",
            (rand() < 0.6 ? "0/1:" : "1/1:") int(rand() * 30) "," int(rand() * 30) ":99"
        }}' | cat sample.header - | bgzip > sample.vcf.gz
        bcftools view -G sample.vcf.gz -Oz -o sites.vcf.gz; tabix sites.vcf.gz
        tabix sample.vcf.gz""",
    )
    # As in CADD, the raw score has six decimals and PHRED, a function of its rank, has three.
    bench.make(
        "cadd.tsv.gz",
        rf"""{rows} | awk 'BEGIN {{srand(2); print "#Chrom\tPos\tRef\tAlt\tRawScore\tPHRED"}} {{
          phred = -10 * log(1 - rand()) / log(10); raw = phred / 8 - 0.4 - 0.1 / (phred + 0.05)
          printf "20\t%d\t%s\t%s\t%.6f\t%.3f\n", $2, $3, $4, raw, phred
        }}' | bgzip -@ $(nproc) > cadd.tsv.gz""",
    )


def annotating(bench: Bench) -> None:
    ours = "cisdex annotate store.cisdex sites.vcf.gz"
    seconds = mean_seconds(bench, ours, 10)
    bench.run(f"{ours} > ours.vcf; grep -E 'ID=CISDEX_(kmer|delta)' ours.vcf > keys.header")
    scores = "bcftools query -f '%CISDEX_kmerforest %CISDEX_deltasvm\\n'"
    bcftools = f"bcftools annotate -a store.tsv.gz -h keys.header -c CHROM,POS,REF,ALT,-,-,{KEYS}"
    peer = bench.run(f"{bcftools} sites.vcf.gz > peer.vcf")
    bench.run(f"cmp <({scores} ours.vcf) <({scores} peer.vcf)")
    compare("Annotate a VCF with two tracks", seconds, peer.seconds, "bcftools annotate", 100)
    peer = bench.run("vcfanno -p $(nproc) vcfanno.toml sites.vcf.gz > peer.vcf")
    compare("... the same", seconds, peer.seconds, "vcfanno", 500)

    ours = "cisdex annotate store.cisdex sample.vcf.gz -f -o ours.vcf.gz"
    seconds = mean_seconds(bench, ours, 10)
    copy = mean_seconds(bench, "bcftools view sample.vcf.gz -Oz -o peer.vcf.gz", 10)
    detail = f"cisdex {duration(seconds)}, bcftools view {duration(copy)}"
    measure = "With genotypes, bgzipped in and out, against a copy"
    report(measure, seconds / copy, "x", at_most=1.5, detail=detail)
    report("... its memory", bench.run(ours).megabytes, " MB", at_most=300)


def importing(bench: Bench) -> None:
    peer = bench.run("bgzip -dc cadd.tsv.gz > /dev/null", repeats=3).seconds
    new_store = f"-r {bench.reference} --region {REGION} --force"
    ours = bench.run(f"cisdex import cadd.cisdex cadd.tsv.gz {new_store}", repeats=3)
    detail = f"cisdex {duration(ours.seconds)}, bgzip -d {duration(peer)}"
    measure = "Import 60 million rows, against reading them"
    report(measure, ours.seconds / peer, "x", at_most=2, detail=detail)
    report("... its memory", ours.megabytes, " MB")
    size = sum(file.stat().st_size for file in (bench.scratch / "cadd.cisdex").iterdir())
    table = (bench.scratch / "cadd.tsv.gz").stat().st_size
    detail = f"store {size / 1e6:.0f} MB, table {table / 1e6:.0f} MB"
    report("... its size, against the table's", size / table, "x", at_most=0.55, detail=detail)


def run(bench: Bench) -> None:
    prepare(bench)
    simulate(bench)
    annotating(bench)
    importing(bench)
