#include "tests/support/catch.hpp"
#include "tests/tools/small_store.hpp"

namespace cisdex::test {
namespace {

const SmallStore& store() { return SmallStore::get(); }

void write_vcf(const std::string& records) {
  store().write("in.vcf", std::string(SmallStore::kHeader) + tabbed(records));
}

/// The INFO column of each record.
Row annotated(const std::string& records, const std::string& options = "") {
  write_vcf(records);
  Row infos;
  for (const Row& row : rows_of(store().output("cisdex annotate s in.vcf " + options))) {
    infos.push_back(row.at(7));
  }
  return infos;
}

/// The cells of the table's rows from column `first` on, joined by spaces.
Row appended(const std::string& table, std::size_t first, const std::string& options = "") {
  store().write("in.tsv", tabbed(table));
  Row rows;
  for (const Row& row : rows_of(store().output("cisdex annotate s in.tsv " + options))) {
    rows.emplace_back();
    for (std::size_t i = first; i < row.size(); ++i) rows.back() += (i > first ? " " : "") + row[i];
  }
  if (!table.starts_with('#')) rows.erase(rows.begin());
  return rows;
}

TEST_CASE("annotate scores every spelling of a variant alike") {
  const std::string snv = "CISDEX_svm=" + store().score("20:100:T:G");
  const std::string deletion = "CISDEX_svm=" + store().score("20:102:CG:C");
  CHECK(annotated("20 106 . GG G\nChr20 100 . t g\nchr20 102 . CG C\n20 100 . TAC GAC\n") ==
        Row{deletion, snv, deletion, snv});
  CHECK(annotated("20 100 . TAC T,GAC\n")[0] ==
        "CISDEX_svm=" + store().score("20:100:TAC:T") + ',' + store().score("20:100:T:G"));
  CHECK(annotated("20 100 . T G\n", "--ids --af")[0] ==
        snv + ";CISDEX_ID=rs1%3Brs2;CISDEX_AF=0.25");
}

TEST_CASE("annotate keeps what it cannot score, with the reason") {
  CHECK(annotated("20 100 . C G\n7 1 . A C\n20 200 . N A\n20 40000 . A C\n20 100 . T .\n"
                  "20 100 . T *,G,<DEL>,T[20:5[\n") ==
        Row{"CISDEX_REASON=wrong_ref", "CISDEX_REASON=unknown_contig", "CISDEX_REASON=reference_n",
            "CISDEX_REASON=outside_contig", ".",
            "CISDEX_svm=.," + store().score("20:100:T:G") +
                ",.,.;CISDEX_REASON=symbolic_alt,.,symbolic_alt,symbolic_alt"});
  CHECK_THAT(store().run("cisdex annotate s in.vcf").err,
             mentions("9 alleles: 1 scored, 1 wrong_ref, 4 symbolic_alt"));
  CHECK_THAT(store().output("cisdex build -r ref.fa --model svm.model --region chrX -o part\n"
                            "cisdex annotate part in.vcf"),
             mentions("CISDEX_REASON=outside_built_regions"));
}

TEST_CASE("indels scored on the spot equal those that a build stores") {
  std::string records;
  for (const int at : {1, 2, 197, 1022, 1023, 1024, 1025, 16'383, 29'997}) {
    const std::string three = store().chr20.substr(at - 1, 3);
    records += fmt::format("20 {0} . {1} {2},{1}TTGA,CCC\n", at, three, three[0]);
  }
  write_vcf(records);
  const std::string on_the_spot = store().output("cisdex annotate s in.vcf");
  CHECK_THAT(on_the_spot, !mentions("svm=.,.,."));
  CHECK(on_the_spot == store().output("cisdex build -r ref.fa --model svm.model --variants in.vcf "
                                      "-o all\ncisdex annotate all in.vcf"));
}

TEST_CASE("every format gives the same records, which bcftools reads without a warning") {
  store().write(
      "in.vcf",
      tabbed("##fileformat=VCFv4.2\r\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT a b\r\n"
             "X 1 . A G,* . PASS . GT 0/2 ./.\r\n"
             "20 100 x T G 3.5 low DB;K=v;AF=0.5 GT:PL 0|1:1,2,3 1/1:4,5,6\r\n"));
  const Result result = store().run(R"(
    add() { cisdex annotate --quiet s "$@" --ids --percentiles -f; }
    add in.vcf -o once.vcf; add once.vcf | cmp - once.vcf
    add in.vcf -o a.bcf; add a.bcf -o b.bcf; add b.bcf -o c.vcf.gz
    gzip -c in.vcf | add - -O z > d.gz
    bcftools annotate -x INFO/CISDEX_svm,INFO/CISDEX_ID,INFO/CISDEX_svm_pct,INFO/CISDEX_REASON \
      -Ou a.bcf | add - -O b > e.bcf
    for f in a.bcf b.bcf c.vcf.gz d.gz e.bcf; do
      bcftools view -H $f | cmp - <(bcftools view -H once.vcf)
    done
    grep -v '^#' once.vcf | sed 's/;CISDEX[^\t]*//' | tail -1)");
  CHECK(result.err == "");  // NOLINT(readability-container-size-empty): shows the warning
  CHECK(result.out == tabbed("20 100 x T G 3.5 low DB;K=v;AF=0.5 GT:PL 0|1:1,2,3 1/1:4,5,6\n"));
}

TEST_CASE("undeclared keys and odd positions keep their values in BCF") {
  store().write(
      "in.vcf",
      tabbed("##fileformat=VCFv4.2\n#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT a b\n"
             "20 1e+02 . T . . . DP=3.7;AF=1/2;AN=4;NS=5000000001 GT:GQ:DP 0/0:3:1 0/0:35.7:.\n"));
  const Result result =
      store().run("cisdex annotate -q s in.vcf -Ob | bcftools view -i 'AN>3 && FMT/DP>0' -H");
  CHECK(result.err.empty());
  CHECK(result.out ==
        tabbed("20 100 . T . . . DP=3.7;AF=1/2;AN=4;NS=5000000001 GT:GQ:DP 0/0:3:1 0/0:35.7:.\n"));
  write_vcf("20 3000000000 . A C . . .\n");
  CHECK_THAT(store().run("cisdex annotate s in.vcf -Ob").err, mentions("past 2^31"));
}

TEST_CASE("a score that is replaced takes its percentile with it") {
  store().write("in.tsv", "SNP\nrs1\n");
  for (const std::string input : {"known.vcf", "known.vcf -Ob", "in.tsv"}) {
    CAPTURE(input);
    const auto rows = [&](const std::string& options) {
      return rows_of(store().output(
          fmt::format("cisdex annotate s {} {} | cisdex annotate s -", input, options)));
    };
    CHECK(rows("--percentiles") == rows(""));
  }
}

TEST_CASE("a known variant gets no value that is another's") {
  store().write("in.vcf", tabbed("##fileformat=VCFv4.2\n##INFO=<ID=L,Number=.,Type=String>\n"
                                 "#CHROM POS ID REF ALT QUAL FILTER INFO\n"
                                 "20 100 a T <DEL> . . AF=0.3;END=150;L=x\n"
                                 "20 100 b T <DEL> . . AF=0.1;END=190;L=x\n"
                                 "20 100 c T <DEL> . . AF=0.1;END=190\n"
                                 "20 101 d A C,G . . L=p,q\n20 101 e A G . . AF=0.5;L=r\n"));
  CHECK(store().output(
            "cisdex build -r ref.fa --model svm.model --variants in.vcf --info END,L -o sv\n"
            "cisdex query sv chr20 --known --info END,L --no-header | cut -f5,6,8-") ==
        tabbed("a;b;c . . x\nd . . p,q\nd;e 0.5 . p,q\n"));
}

TEST_CASE("names first used far into a file are declared") {
  write_vcf("");
  const Result result = store().run(R"(
    awk 'BEGIN { p = "x"; while (length(p) < 1e5) p = p p
      for (i = 0; i < 300; i++) print "20\t100\t.\tT\tG\t.\t.\tP=" p }' | cat in.vcf - > long.vcf
    printf 'X\t1\t.\tA\tG\t.\t.\t.\n' >> long.vcf
    cat long.vcf | cisdex annotate --quiet s - | bcftools view -H | wc -l
    printf 'X\t1\t.\tA\tG\t.\t.\tLATE=1\n' >> long.vcf
    cisdex annotate --quiet s long.vcf | bcftools view -H | wc -l)");
  CHECK(result.err == "");  // NOLINT(readability-container-size-empty): shows the warning
  CHECK(result.out == "301\n302\n");
}

TEST_CASE("annotate keeps no output from a wrong assembly or a damaged file") {
  std::string vcf;
  std::string by_position = "CHR BP A1 A2\n";
  std::string by_id = "chrom pos snp\n";
  for (int at = 1000; at < 1040; ++at) {
    vcf += fmt::format("20 {} . {} G\n", at, store().other(at));
    by_position += fmt::format("20 {} {} {}\n", at + 77, store().base(at), store().other(at));
    by_id += fmt::format("20 {} rs{}\n", at + 77, at);
  }
  const std::string header(SmallStore::kHeader);
  const std::string by_accession = header + "NC_000020.11 1 . A C\n" + vcf;
  for (const std::string& text : {header + vcf, by_position, by_accession, by_id}) {
    store().write("bad", tabbed(text));
    const Result result = store().run("cisdex annotate s bad");
    CHECK(result.status == 1);
    CHECK(result.out.empty());
    CHECK_THAT(result.err, mentions("assembl"));
  }
  CHECK_THAT(store().run("cisdex annotate s bad --by rsid").err, mentions("40 rows: 40 scored"));
  CHECK(store()
            .run("sed '1a##contig=<ID=20,length=64444167>' known.vcf | cisdex annotate s -")
            .status == 1);
  CHECK_THAT(store().run("bgzip -c known.vcf | head -c -28 | cisdex annotate s - -o cut.vcf").err,
             mentions("truncated"));
  CHECK(store().run("ls cut.vcf*").status != 0);
  CHECK_THAT(store().run("cisdex annotate s known.vcf -o peaks.bed").err, mentions("--force"));
  CHECK(store().run("cisdex annotate s known.vcf -o /dev/full").status == 1);
}

TEST_CASE("a table's alleles are matched to the reference, never by strand") {
  const std::string score = store().score("20:100:T:G");
  CHECK(appended("chromosome base_pair_location effect_allele other_allele\n"
                 "20.0 100.0 G T\n20 100 t g\n20 100 C A\n23 1 C A\n20 102 C CG\n20 107 G GT\n"
                 "9 5 A C\n20 NA A C\n20 100 D I\n",
                 4) == Row{"T G ALT " + score + " .", "t g REF " + score + " .",
                           ". . . . wrong_ref", "A C ALT " + store().score("X:1:A:C") + " .",
                           "CG C ALT " + store().score("20:102:CG:C") + " .", ". . . . ambiguous",
                           ". . . . unknown_contig", ". . . . no_variant", ". . . . symbolic_alt"});
  const Row effect_is_ref{"T G REF " + score + " ."};
  CHECK(appended("#CHROM POS ID REF ALT A1\n20 100 . T G T\n", 6) == effect_is_ref);
  CHECK(appended("CHROM GENPOS ID ALLELE0 ALLELE1\n20 100 . G T\n", 5) == effect_is_ref);
  CHECK(appended("MarkerName Allele1\n20:100:T:G T\n", 2) == effect_is_ref);
  CHECK(appended("SNP A1\n20:100_T_G T\n", 2) == effect_is_ref);
  CHECK(appended("ID A1\n20:100:T:G:imp:v1 T\n", 2) == effect_is_ref);
  CHECK(appended("SNP A1 A2\n20:100 T G\n", 3) == effect_is_ref);
  CHECK(appended("c p x y\n20 100 T G\n", 4,
                 "--chrom-column c --pos-column p --effect-column x --other-column y") ==
        effect_is_ref);
}

TEST_CASE("a table is matched by rsID") {
  const std::string found = "T G . " + store().score("20:100:T:G") + " .";
  CHECK(appended("SNP A1\nRS2\nrs1;rs2\nrs3\nrs3 T\nrs3 G\nrs9\nesv1\nrs2148352434\n", 2) ==
        Row{found, found, ". . . . ambiguous", "A T ALT " + store().score("20:101:A:T") + " .",
            ". . . . allele_mismatch", ". . . . unknown_rsid", ". . . . no_variant",
            "T C . " + store().score("20:108:T:C") + " ."});
}

TEST_CASE("a table is matched by a merged rsID") {
  store().write("merges", "900\t800\n800\t1\n");
  store().write("old.tsv", "SNP\nrs900\n");
  CHECK(rows_of(store().output("cisdex build -r ref.fa --model svm.model --variants known.vcf "
                               "--merges merges -o merged\ncisdex annotate merged old.tsv"))
            .at(1) == Row{"rs900", "T", "G", store().score("rs1"), "."});
}

TEST_CASE("a variant on a contig with separators in its name is found by its ID too") {
  const std::string name = GENERATE("HLA-A*01:01", "chrUn_gl000220", "scaffold-7_1");
  store().write("odd.fa", fmt::format(">{}\n{}\n", name, store().chr20.substr(0, 300)));
  store().write("odd.tsv", fmt::format("ID\n{0}:100:T:G\n{0}_100_T_G\n", name));
  store().write("odd.vcf", fmt::format("{}{}\t100\t.\tT\tG\t.\t.\t.\n", SmallStore::kHeader, name));
  store().output("cisdex build -r odd.fa --model svm.model -o odd --force");
  const std::string score =
      rows_of(store().output("cisdex query odd '" + name + ":100:T:G'"))[0][6];
  CHECK(rows_of(store().output("cisdex annotate odd odd.vcf")).at(0).at(7) ==
        "CISDEX_svm=" + score);
  const std::vector<Row> rows = rows_of(store().output("cisdex annotate odd odd.tsv"));
  CHECK(rows.at(1).at(3) == score);
  CHECK(rows.at(2).at(3) == score);
}

TEST_CASE("a table whose IDs name another assembly is refused, however short") {
  store().output("cisdex build -r ref.fa --model svm.model --assembly hg19 -o hg19");
  store().write("gtex.tsv", "variant_id\nchr20_100_T_G_b37\nchr20_100_T_G_b38\n");
  CHECK_THAT(store().run("cisdex annotate hg19 gtex.tsv").err,
             mentions("gtex.tsv:3: chr20_100_T_G_b38 belongs to GRCh38"));
  store().write("gtex.tsv", "ID chr pos\nchr20_99_T_G_b38 20 100\nchr20_100_T_G_b38 20 100\n");
  CHECK_THAT(store().run("cisdex annotate hg19 gtex.tsv").err, mentions("gtex.tsv:3:"));
}

TEST_CASE("annotate ends quietly when its reader does") {
  store().output("cisdex query s chr20 > many.tsv; cisdex query s chr20 --format vcf > many.vcf");
  for (const std::string input : {"many.tsv", "many.vcf", "many.vcf -Oz", "many.vcf -Ob"}) {
    CAPTURE(input);
    const Result result = store().run("cisdex annotate --quiet s " + input + " | head -c 10");
    CHECK(result.out.size() == 10);
    CHECK(result.err.empty());
  }
}

TEST_CASE("a deletion with a wrong REF is not taken for an insertion") {
  CHECK(appended("CHROM POS REF ALT\n20 101 AT A\n20 101 A AT\n", 4) ==
        Row{". . . wrong_ref", "A AT " + store().score("20:101:A:AT") + " ."});
}

TEST_CASE("an indel's ID gives its direction, unless the known variants say otherwise") {
  const std::string insertion = "G GT ALT " + store().score("20:107:G:GT") + " .";
  const std::string deletion = "CG C REF " + store().score("20:102:CG:C") + " .";
  CHECK(appended("SNP A1 A2\n20:107:G:GT GT G\n20:107:G:GT GT\n20:102:CG:C CG C\n"
                 "20:102:C:CG CG C\n20:102:C:CG CG\n20:101:AT:A A AT\n",
                 3) == Row{insertion, insertion, deletion, ". . . . ambiguous", ". . . . ambiguous",
                           ". . . . wrong_ref"});
}

TEST_CASE("an ID may list several variants, or join an rsID to alleles") {
  const std::string found = "A T ALT " + store().score("20:101:A:T") + " .";
  CHECK(appended("SNP A1 A2\n20:101:A:C;20:101:A:T T\n20:101:A:T;rs3 T\n20:101:A:C,T T\n"
                 "20:101:SNP T A\n20:101_A/T T A\nrs3:101:A:T T\n20:101:A:T G\n20:101:A:C,T A\n",
                 3) == Row{found, found, found, found, found, found, ". . . . allele_mismatch",
                           ". . . . no_variant"});
}

TEST_CASE("an AF that is not one per ALT is given to none") {
  write_vcf(
      "20 100 . T A,G . . AF=0.1\n20 101 . A C . . AF=0.8,0.2\n20 102 . C A,G . . AF=0.1,0.2\n");
  const std::string expected = tabbed("AF . . . 0.1 0.2\n");
  CHECK(store().output("cisdex score -r ref.fa --model svm.model in.vcf | cut -f6 | paste -s") ==
        expected);
  CHECK(store().output("cisdex build -r ref.fa --model svm.model --variants in.vcf -o af\n"
                       "cisdex query af chr20 --known | cut -f6 | paste -s") == expected);
}

TEST_CASE("--by rsid takes no position from an ID") {
  CHECK(appended("SNP p\n20:100:T:G 1\nrs1 1\n", 2, "--by rsid") ==
        Row{". . . no_variant", "T G " + store().score("rs1") + " ."});
}

TEST_CASE("compressed output that is cut short lacks its end marker") {
  std::string records;
  for (int i = 0; i < 40'000; ++i) records += "20 100 . T G . . .\n";
  write_vcf(records);
  for (const std::string type : {"z", "b"}) {
    CAPTURE(type);
    const std::string command = " | cisdex annotate s - -O" + type + " > out";
    store().output("sed '1a##contig=<ID=20>' in.vcf > whole.vcf; cat whole.vcf" + command);
    const std::string whole = store().read("out");
    const std::string marker = whole.substr(whole.size() - 28);
    CHECK(store().run("(cat whole.vcf; echo broken)" + command).status == 1);
    CHECK_FALSE(store().read("out").ends_with(marker));
  }
}

TEST_CASE("a table keeps its own text, and annotating it twice equals once") {
  store().write("in.csv", "A study\nrsid,note,p\n rs1 ,\"a, b\",1.0E-8\n\n# end\nrs9,c\n");
  const std::string once = store().output("cisdex annotate s in.csv");
  CHECK(once ==
        "A study\nrsid,note,p,CISDEX_REF,CISDEX_ALT,CISDEX_svm,CISDEX_REASON\n"
        " rs1 ,\"a, b\",1.0E-8,T,G," +
            store().score("rs1") + ",.\n\n# end\nrs9,c,,.,.,.,unknown_rsid\n");
  CHECK(store().output("cisdex annotate s in.csv | cisdex annotate s -") == once);
}

TEST_CASE("a large shuffled table gets the scores that query gives") {
  CHECK(store().output(R"(
    cisdex query s chr20 > all.tsv
    (head -1 all.tsv; for i in 1 2 3; do tail -n+2 all.tsv | shuf --random-source=all.tsv; done) |
      cisdex annotate s - | awk 'NR > 1 && $7 == $10 && $3 == $8 {n++} END {print NR - 1 - n, (n > 2e5)}')") ==
        "0 1\n");
}

}  // namespace
}  // namespace cisdex::test
