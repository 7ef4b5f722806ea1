#include <fmt/format.h>

#include <utility>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex::test {
namespace {

/// A simulated genome of two contigs with a motif in each peak, and SNVs in and beside the motifs.
/// Those in a motif have label 1 and effect -1, or 1 where the table has its alleles swapped.
struct Simulated : Workspace {
  Simulated() {
    std::string fasta;
    std::string peaks;
    std::string vcf = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n";
    std::string table = "CHROM\tPOS\tREF\tALT\trsid\tlabel\teffect\n";
    for (int contig = 1; contig <= 2; ++contig) {
      std::string letters = random_letters(120'000, contig);
      for (int at = 500; at < 119'000; at += 800) {
        letters.replace(at, 10, "GATAAGCCTA").replace(at + 200, 1, "T");
        peaks += fmt::format("chr{}\t{}\t{}\n", contig, at - 20, at + 30);
        if (contig == 1 || at > 20'000) continue;
        const bool swapped = at % 1600 == 500;
        vcf += fmt::format("chr2\t{0}\trs{0}\tA\tC\t.\t.\t.\n", at + 5);
        vcf += fmt::format("chr2\t{0}\trs{0}\tT\tC\t.\t.\t.\n", at + 201);
        table += fmt::format("2\t{0}\t{1}\trs{0}\t1\t{2}\n", at + 5, swapped ? "C\tA" : "A\tC",
                             swapped ? 1 : -1);
        table += fmt::format("2\t{0}\tT\tC\trs{0}\t0\t0\n", at + 201);
      }
      fasta += fmt::format(">chr{}\n{}\n", contig, letters);
    }
    write("genome.fa", fasta);
    write("peaks.bed", peaks);
    write("known.vcf", vcf);
    write("variants.tsv", table + "9\t5\tA\tC\trs1\t1\t1\n");
    write("motifs.jaspar",
          ">M1 PLANTED\nA [0 99 0 99 99 0 0 0]\nC [0 0 0 0 0 0 99 99]\n"
          "G [99 0 0 0 0 99 0 0]\nT [0 0 99 0 0 0 0 0]\n");
  }

  std::vector<Row> evaluate(const std::string& arguments) const {
    return rows_of(output("cisdex evaluate " + arguments));
  }
};

const std::string kPeaks = " -r genome.fa --peaks peaks.bed --window 60 ";

}  // namespace

TEST_CASE("labelled variants are ranked by absolute score, and missing ones are counted") {
  const Workspace workspace;
  workspace.write("t.csv",
                  "id,class,a,b\nv1,Pathogenic,-4,1\nv2,Benign,3,0\nv3,pathogenic,2,5\n"
                  "v4,Benign,1,1\nv5,Benign,NA,2\nv6,,9,9\n");
  const std::string command = "cisdex evaluate variants t.csv --label class --scores a,b";
  const auto rows =
      rows_of(workspace.output(command + " --positive Pathogenic --mean --bootstrap 0"));
  CHECK(rows[0] ==
        Row{"a", "2", "2", "2", "0.7500", ".", ".", "0.8333", ".", ".", "1.0000", ".", "."});
  CHECK(Row(rows[2].begin(), rows[2].begin() + 5) == Row{"mean", "2", "2", "2", "1.0000"});
  CHECK(rows_of(workspace.output(command + " --positive Pathogenic --signed"))[0][4] == "0.2500");
  CHECK(workspace.output(command + " --positive Benign -t 1") ==
        workspace.output(command + " --positive Benign -t 3"));

  CHECK_THAT(workspace.run(command).err, mentions("t.csv:2: class 'Pathogenic' is not 1 or 0"));
  CHECK_THAT(workspace.run(command + " --positive X").err, mentions("positives and controls"));
  CHECK_THAT(workspace.run(command + ",idd --positive Benign").err, mentions("no column 'idd'"));
}

TEST_CASE("effects are compared overall, for large scores and per motif") {
  const Workspace workspace;
  workspace.write("t.tsv",
                  "s\teffect\ttf\tllr\tkeep\n1\t2\tA\t-1\ty\n2\t4\tA\t-2\ty\n-3\t-6\tA\t3\ty\n"
                  "0.5\t-1\tB\t1\ty\n.\t1\tA\t1\ty\n7\t-7\tA\t1\tn\n");
  const auto rows = rows_of(workspace.output(
      "cisdex evaluate effects t.tsv --scores s --where keep=y --large 2 --motif-columns tf,llr "
      "--min-variants 3 --bootstrap 0"));
  REQUIRE(rows.size() == 3);
  CHECK(rows[0] == Row{"s", "all", "4", "1", "0.9736", ".", ".", "1.0000", "0.7500", ".", "."});
  CHECK(rows[1] == Row{"s", "large", "2", "0", "1.0000", ".", ".", "1.0000", "1.0000", ".", "."});
  CHECK(rows[2] ==
        Row{"s", "A", "3", "1", "1.0000", ".", ".", "1.0000", "1.0000", "-1.0000", "0.0000"});
}

TEST_CASE("sets are ranked, and leads compared with linked variants") {
  const Workspace workspace;
  workspace.write("t.tsv",
                  "set\tsnp\ts\nrs1\trs2\t-3\nrs7\trs7\t2\nrs1\trs1\t1\nrs1\trs3\t.\nrs1\trs4\t1\n"
                  "rs7\trs8\t0\nrs9\trs9\t5\n");
  const std::string command = "cisdex evaluate sets t.tsv --scores s";
  CHECK(workspace.output(command + " | cut -f 2-") ==
        "set\tvariant\tlead\tvalue\trank\nrs1\trs2\t0\t3\t1\nrs1\trs1\t1\t1\t2."
        "5\nrs1\trs4\t0\t1\t2.5\n"
        "rs1\trs3\t0\t.\t.\nrs7\trs7\t1\t2\t1\nrs7\trs8\t0\t0\t2\nrs9\trs9\t1\t5\t1\n");
  const Row summary = rows_of(workspace.output(command + " --summary"))[0];
  CHECK(Row(summary.begin(), summary.end() - 1) ==
        Row{"s", "2", "0.5000", "0.4167", "1.5", "1", "0.5833"});

  // With one set the test is Mann and Whitney's, for which SciPy gives 0.083729.
  workspace.write("t.tsv",
                  "set\tl\ts\nx\t1\t9\nx\t1\t5\nx\t0\t5\nx\t0\t3\nx\t0\t2\nx\t0\t2\nx\t0\t7\n");
  CHECK(rows_of(workspace.output(command + " --summary --lead l"))[0].back() == "0.08373");
}

TEST_CASE("the report is one page in which the user's names stay text") {
  const Workspace workspace;
  workspace.write("t.tsv", "label\t<script>\n1\t2\n0\t1\n");
  const std::string command = "cisdex evaluate variants t.tsv --scores '<script>' --report r.html";
  workspace.output(command);
  const std::string page = workspace.read("r.html");
  CHECK_THAT(page, mentions("&lt;script&gt;") && mentions("<polyline") && mentions("1.0000"));
  CHECK_THAT(page, !mentions("<script") && !mentions("src=") && !mentions("href="));
  CHECK_THAT(workspace.run(command).err, mentions("--force"));
}

TEST_CASE("models and a store score a table alike, by allele or by rsID") {
  const Simulated data;
  data.output(
      "cisdex train deltasvm --length 7 -o svm.model" + kPeaks +
      "&& cisdex train circuit --motifs motifs.jaspar -o net.model" + kPeaks +
      "&& cisdex build -r genome.fa --model svm.model net.model --variants known.vcf -o store");
  for (const std::string source : {"--model svm.model net.model -r genome.fa", "--store store"}) {
    CAPTURE(source);
    const auto rows = data.evaluate("effects variants.tsv " + source);
    REQUIRE(rows.size() == 5);
    CHECK(Row(rows[0].begin(), rows[0].begin() + 4) == Row{"svm", "all", "50", "1"});
    CHECK(std::stod(rows[0][4]) > 0.95);
    CHECK(rows[4][1] == "PLANTED M1");
    CHECK(rows[4].back() == "1.0000");
  }
  const Result by_id =
      data.run("cisdex evaluate variants variants.tsv --store store --tracks svm --columns rsid");
  const Row row = rows_of(by_id.out).at(0);
  CHECK(Row(row.begin(), row.begin() + 5) == Row{"svm", "25", "25", "1", "1.0000"});
  CHECK_THAT(by_id.err, mentions("1 more row naming no single known variant"));
}

TEST_CASE("a score is that of the table's effect allele") {
  const Simulated data;
  data.output("cisdex train deltasvm --length 7 -o svm.model" + kPeaks +
              "&& cisdex build -r genome.fa --model svm.model --variants known.vcf -o store");
  // The fields are those of variants.tsv, whose effect is that of its ALT, $4.
  const auto evaluate = [&](const std::string& header, const std::string& fields) {
    return data.run(
        fmt::format("(echo {} effect; awk 'NR > 1 {{print {}, $7}}' variants.tsv) > other.txt\n"
                    "cisdex evaluate effects other.txt --store store",
                    header, fields));
  };
  const std::string expected = data.output("cisdex evaluate effects variants.tsv --store store");
  CHECK(std::stod(rows_of(expected).at(0).at(4)) > 0.95);
  CHECK(evaluate("SNP CHR BP A1 A2", "$5, $1, $2, $4, $3").out == expected);
  CHECK(evaluate("SNP A1", "$5, $4").out == expected);
  CHECK(evaluate("SNP REF ALT", "$5, $3, $4").out == expected);
  CHECK(evaluate("CHROM POS REF ALT A1", "$1, $2, $4, $3, $4").out == expected);
  CHECK_THAT(evaluate("SNP ALT", "$5, $4").err, mentions("neither an effect allele nor"));
  CHECK_THAT(evaluate("SNP A1", R"($5, "G")").err, mentions("no variant could be scored"));
}

TEST_CASE("windows are tested on what the models did not see") {
  const Simulated data;
  const auto rows = data.evaluate("windows --holdout 2 --trees 40 --length 7" + kPeaks);
  std::string names;
  for (const Row& row : rows) {
    names += row[0] + " ";
    CHECK(row[1] == "149");
    CHECK(std::stod(row[4]) > 0.9);
  }
  CHECK(names == "deltasvm kmerforest kmer-svm naive-bayes tree ");

  data.output("cisdex train deltasvm --length 7 --holdout 2 -o saved.model" + kPeaks);
  Row saved = data.evaluate("windows --model saved.model --holdout 2" + kPeaks).at(0);
  CHECK(std::exchange(saved[0], "deltasvm") == "saved");
  CHECK(saved == rows[0]);
  CHECK(data.run("cisdex evaluate windows --model saved.model" + kPeaks).status == 2);

  // A tree fits any labels, so on random sequence it would give 1 if it saw its test windows. Each
  // is there on both strands.
  for (const int side : {0, 1}) {
    std::string fasta;
    for (int i = 0; i < 300; ++i) {
      const std::string letters = random_letters(50, 2 * i + side);
      fasta += fmt::format(">a\n{}\n>b\n{}\n", letters, reverse_complement(letters));
    }
    data.write(fmt::format("{}.fa", side), fasta);
  }
  const Row noise =
      data.evaluate("windows --kinds tree -k 4 --positives 1.fa --negatives 0.fa").at(0);
  CHECK(Row(noise.begin(), noise.begin() + 4) == Row{"tree", "600", "600", "5"});
  CHECK(std::stod(noise[4]) == Approx(0.5).margin(0.08));
}

TEST_CASE("the sweep gives each network size a mean and a standard error") {
  const Simulated data;
  const auto rows = data.evaluate(
      "networks --sizes 0,0 50,10 --runs 2 --folds 2 --match-p 1e-4 --motifs motifs.jaspar" +
      kPeaks);
  REQUIRE(rows.size() == 2);
  CHECK(rows[0][0] == "circuit(0,0)");
  CHECK(rows[1][3] == "4");
  CHECK(std::stod(rows[1][4]) > 0.95);
  CHECK(std::stod(rows[1][5]) < 0.05);
}

}  // namespace cisdex::test
