#include <fmt/ranges.h>

#include <algorithm>

#include "schema/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/tools/small_store.hpp"

namespace cisdex::test {
namespace {

const SmallStore& store() { return SmallStore::get(); }

/// Imports the text into a new store n.
Result import(const std::string& text, const std::string& options = "") {
  store().write("scores", tabbed(text));
  return store().run("cisdex import n scores -r ref.fa -f " + options);
}

std::string values(const std::string& targets) {
  return store().output("cisdex query n --no-header " + targets + " | cut -f7- | paste -s");
}

TEST_CASE("a dense table comes back digit for digit, in any order") {
  CHECK(store().output(R"(
    cisdex query s chr20 chrX --no-header | awk -v OFS='\t' 'BEGIN { srand(1) } length($3 $4) == 2 {
      print $1, $2, $3, $4, sprintf("%.6f", rand() * 9 - 3), sprintf("%.3f", NR / 1000) }' > rows
    for order in cat 'shuf --random-source=rows'; do
      (echo '## CADD-like'; printf '#Chrom\tPos\tRef\tAlt\tRawScore\tPHRED\n'; $order rows) | bgzip |
        cisdex import dense - -r ref.fa -f
      cisdex query dense chr20 chrX --no-header | cut -f1-4,7- | cmp - rows
    done
    cisdex verify dense >&2
    cisdex query dense chr20 chrX --no-header --percentiles |
      awk -v n=$(wc -l < rows) '($10 - 100 * NR / n) ^ 2 > 0.05 { bad++ } END { print bad + 0 }')") ==
        "0\n");
}

TEST_CASE("a table gives the same tracks in whatever order its contigs and rows come") {
  const Workspace workspace;
  std::string fasta;
  std::string rows;
  for (int contig = 1; contig <= 90; ++contig) {
    const std::string bases = random_letters(2500, contig);
    fasta += fmt::format(">c{}\n{}\n", contig, bases);
    for (int at = 5; at < 2500 && contig % 5 != 0; at += 37) {
      const char ref = bases[at - 1];
      const char other = ref == 'A' ? 'C' : 'A';
      const auto add = [&](const std::string& alt, const std::string& a, const std::string& b) {
        rows += fmt::format("c{}\t{}\t{}\t{}\t{}\t{}\n", contig, at, ref, alt, a, b);
      };
      add({other}, fmt::format("{}.5", at), at % 2 == 0 ? "." : "-1e-40");
      if (at % 3 == 0) add({other}, fmt::format("{}.25", at + at % 2), "7");
      if (at % 4 == 0) add({ref, other}, ".", std::to_string(contig));
    }
  }
  workspace.write("ref.fa", fasta);
  workspace.write("rows", rows);
  const std::string order =
      GENERATE("cat", "sort -s -k1,1", "sort -s -k1.2,1nr", "tac", "shuf --random-source=rows",
               "sed '1{h;d};$G'", "sed '2{h;d};90G'",
               "awk '$2 < 1024; $2 >= 1024 {late = late $0 RS} "
               "END {printf \"%s\", late}'");
  CAPTURE(order);
  const Result result = workspace.run(fmt::format("({}) < rows > table", order) + R"(
    (echo -e 'CHROM\tPOS\tREF\tALT\ta\tb'; cat table) | cisdex import s - -r ref.fa --duplicates first
    awk -v OFS='\t' '{ key = $1 OFS $2 OFS $3 OFS $4; if (!(key in a)) a[key] = b[key] = "."
      if (a[key] == ".") a[key] = $5; else if ($5 != "." && $5 != a[key]) ++conflicts
      if (b[key] == ".") b[key] = $6
    } END { for (key in a) print key, a[key], b[key] | "sort > expected"; print conflicts }' table
    cisdex query s $(seq -f c%g 90) --no-header --percentiles | awk '$7 $8 != ".."' > found
    cut -f1-4,7,8 found | sort | cmp - expected
    cut -f7,9 found | grep -v '^\.' | sort -g |
      awk '{ value[NR] = $1; given[NR] = $2 } END { for (i = 1; i <= NR; i++) {
        if (value[i] > value[i - 1] * 1.002) below = i - 1
        if ((given[i] - 100 * below / NR) ^ 2 > 4) exit 1 } }'
    cisdex verify s >&2
    test $(ls s/scores-* | wc -l) -le 66)");
  INFO(result.out << result.err);
  REQUIRE(result.status == 0);
  CHECK_THAT(result.err, mentions("; " + rows_of(result.out).at(0).at(0) + " more gave"));
}

TEST_CASE("sparse values and indels are imported, and the rest is counted") {
  const Result result = import(
      "CHROM POS REF ALT class a b\n20 106 GG G x 1.50 NA\n20 100 t g y -2e-12 7\n"
      "20 100 C G z 1 1\n9 1 A C z 1 1\n20 200 A C z 1 1\n");
  CHECK_THAT(result.err, mentions("5 alleles: 2 imported, 1 wrong_ref, 1 reference_n, 1 unknown"));
  CHECK_THAT(result.err, mentions("no numbers: class"));
  CHECK(values("20:102:CG:C 20:100:T:G 20:100:T:A") == tabbed("1.50 . -2e-12 7 . .\n"));
}

TEST_CASE("numbers and notes of any shape read alike under every separator") {
  const Row numbers = {"0",
                       "-0.0",
                       "007.50",
                       "5.",
                       ".5",
                       "+2",
                       "-3e-2",
                       "NA",
                       "1E+9",
                       "-12",
                       "0.1",
                       "-.1",
                       "99999999999999999",
                       "-999999999999999999",
                       "0.000000000000000000000000000000012"};
  const Row printed = {"0",
                       "0.0",
                       "7.50",
                       "5",
                       "0.5",
                       "2",
                       "-0.03",
                       ".",
                       "1e9",
                       "-12",
                       "0.1",
                       "-0.1",
                       "99999999999999999",
                       "-999999999999999999",
                       "1.2e-32"};
  const char separator = GENERATE('\t', ',', ';', ' ');
  std::string table = "note CHROM POS REF ALT x\n";
  std::string targets;
  for (int i = 0; i < std::ssize(numbers); ++i) {
    const std::string site =
        fmt::format("20 {} {} {}", 1020 + i, store().base(1020 + i), store().other(1020 + i));
    table += fmt::format("{0} {1} {2}\n#n {1} 1\nn 20 1 N A 1\n", i % 4 == 2 ? "\"a b\"" : "n",
                         site, numbers[i]);
    table += fmt::format("n {} {}\n#n {} 1\n", site, numbers[i], site);
    targets += fmt::format(" {}", fmt::join(split(site, ' '), ":"));
  }
  std::ranges::replace(table, ' ', separator);
  store().write("scores", table);
  store().output("cisdex import n scores -r ref.fa -f --duplicates error");
  CHECK(rows_of(values(targets)).at(0) == printed);
  store().write("scores", table + table.substr(table.rfind("\nn") + 1, 3) + '\n');
  CHECK_THAT(store().run("cisdex import n scores -r ref.fa -f").err, mentions("scores:77:"));
}

TEST_CASE("a variant's several values have a stated outcome") {
  const std::string table = "CHROM POS REF ALT x\n20 100 T G 1\n20 100 T G -3\n20 100 T G 2\n";
  for (const auto& [rule, kept] :
       {std::pair("largest", "-3\n"), {"max", "2\n"}, {"min", "-3\n"}, {"first", "1\n"}}) {
    CHECK_THAT(import(table, std::string("--duplicates ") + rule).err, mentions("2 more"));
    CHECK(values("20:100:T:G") == kept);
  }
  CHECK_THAT(import(table, "--duplicates error").err,
             mentions("chr20:100 has the values 1 and -3"));
  CHECK(values("20:100:T:G") == "1\n");
}

TEST_CASE("an indel ranks among the SNVs, or among indels if there are none") {
  const std::string indels = "CHROM POS REF ALT x\n20 100 T TC -1.5\n20 100 T TG 5\n";
  import(indels + "20 100 T A -2\n20 100 T C -1\n20 100 T G -1\n20 101 A C 0\n");
  CHECK(values("20:100:T:TC 20:100:T:TG --percentiles") == tabbed("-1.5 25.0 5 99.999\n"));
  import(indels);
  CHECK(values("chr20 --percentiles --min-percentile 0") == tabbed("-1.5 0.0 5 50.0\n"));
}

TEST_CASE("values that cannot be told apart by position are refused") {
  store().write("scores", "CHROM POS REF ALT a b\n20 100 T A 1 2\n20 100 T C  7\n");
  CHECK_THAT(store().run("cisdex import n scores -r ref.fa -f").err,
             mentions("scores:3: the row has 5 fields"));
  const std::string header =
      "##fileformat=VCFv4.2\n##INFO=<ID=a,Number=A,Type=Float>\n##INFO=<ID=r,Number=R,Type=Float>\n"
      "#CHROM POS ID REF ALT QUAL FILTER INFO\n20 100 . T . . . r=1\n20 101 . A C,G . . a=.\n";
  for (const std::string record : {"G . . a=1,2", "A,G . . a=1", "G . . r=1", "G . . r=1,2,3"}) {
    CHECK_THAT(import(fmt::format("{}20 100 . T {}", header, record)).err,
               mentions("scores:7: the INFO value"));
  }
}

TEST_CASE("INFO fields are imported by allele") {
  const Result result = import(
      "##fileformat=VCFv4.2\n##INFO=<ID=R,Number=R,Type=Float,Description=\"\">\n"
      "#CHROM POS ID REF ALT QUAL FILTER INFO\n20 100 . TAC T,GAC . . S=0.10,0.20;R=1,2,3\n",
      "--fields s=S,R");
  REQUIRE(result.status == 0);
  CHECK(values("20:100:TAC:T 20:100:T:G") == tabbed("0.10 2 0.20 3\n"));
}

TEST_CASE("a failed import leaves the store as it was") {
  store().output("cp -r s copy; ls copy > before");
  std::string shifted;
  for (int at = 1000; at < 1020; ++at)
    shifted += fmt::format("20 {} {} G 1\n", at, store().other(at));
  for (const auto& [rows, cause] : {std::pair<std::string, std::string>(shifted, "assembly"),
                                    {"20 100 T G 1\n20 100 T A 1x\n", "scores:3: x"},
                                    {"9 1 A C 1\n", "no variant"}}) {
    store().write("scores", tabbed("CHROM POS REF ALT x\n" + rows));
    CHECK_THAT(store().run("cisdex import copy scores").err, mentions(cause));
    CHECK(store().run("ls copy | cmp - before").status == 0);
  }
  store().write("scores", "chr,pos,ref,alt,x\n20,100,T,G,0.5\n");
  CHECK_THAT(store().run("cisdex import copy scores --fields svm=x").err, mentions("already"));
  CHECK(store().output("cisdex import copy scores; cisdex query copy rs1 --no-header | cut -f7-") ==
        store().score("rs1") + "\t0.5\n");
}

TEST_CASE("bcftools and vcfanno get from an export what annotate gives") {
  store().write("a.toml", "[[annotation]]\nfile='e.vcf.gz'\nfields=['CISDEX_svm']\nops=['self']\n");
  store().write(
      "b.toml",
      "[[annotation]]\nfile='e.tsv.gz'\ncolumns=[7]\nops=['self']\nnames=['CISDEX_svm']\n");
  const Result result = store().run(R"(
    cisdex export s -o e.vcf.gz; cisdex export s -o e.tsv.gz --region chrX 20:1-900 20:500-2000
    tabix e.tsv.gz chr20:90-1500 | cmp - <(cisdex query s chr20:90-1500 --no-header)
    grep -v rs3 known.vcf | cisdex annotate s - > ours.vcf
    bcftools annotate -x INFO/CISDEX_svm ours.vcf -Oz -o bare.vcf.gz; tabix bare.vcf.gz
    grep ID=CISDEX_svm ours.vcf > line
    same() { bcftools query -f '%CISDEX_svm\n' | awk '{ print $1 + 0 }' |
             cmp - <(bcftools query -f '%CISDEX_svm\n' ours.vcf | awk '{ print $1 + 0 }'); }
    bcftools annotate -a e.vcf.gz -c INFO/CISDEX_svm bare.vcf.gz | same
    bcftools annotate -a e.tsv.gz -h line -c CHROM,POS,REF,ALT,-,-,CISDEX_svm bare.vcf.gz | same
    vcfanno a.toml bare.vcf.gz | cut -f1-8 | same
    vcfanno b.toml bare.vcf.gz | cut -f1-8 | same)");
  INFO(result.out << result.err);
  CHECK(result.status == 0);
  CHECK_THAT(store().run("cisdex export s -o e.vcf.gz").err, mentions("--force"));
  CHECK(store().run("cisdex export s -o e.txt").status == 2);
}

TEST_CASE("a bigWig holds each base's largest effect, and imports again") {
  CHECK(store().output(R"(
    cisdex export s -o svm.bw; cisdex import w svm.bw -r ref.fa
    cisdex query s chr20 chrX --no-header | awk 'length($3 $4) == 2 {
      if (n++ % 3 == 0 || $7 * $7 > best * best) best = $7 + 0
      if (n % 3 == 0) for (i = 0; i < 3; i++) print $1, $2, best }' > expected
    cisdex query w chr20 chrX --no-header | awk '{ print $1, $2, $7 + 0 }' | cmp - expected
    wc -l < expected)") == "98991\n");
  CHECK_THAT(store().run("head -c 3000 svm.bw > cut.bw; cisdex import w cut.bw").err,
             mentions("damaged"));
}

}  // namespace
}  // namespace cisdex::test
