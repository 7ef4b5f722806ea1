#include <fmt/format.h>

#include <algorithm>

#include "builder/genome/fasta_reference.hpp"
#include "builder/genome/peaks.hpp"
#include "builder/io/table.hpp"
#include "builder/training/windows.hpp"
#include "builder/util/external_sort.hpp"
#include "builder/util/random.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace cisdex {
namespace {

using test::Workspace;

std::string all_lines(const std::string& path) {
  TextFile file(path);
  std::string text;
  for (std::string_view line; file.next(line);) (text += line) += '\n';
  return text;
}

TEST_CASE("Text reads the same however it is compressed or its lines end") {
  const Workspace here;
  const std::string text = here.output("seq 200000 | tee plain");
  here.output(R"(gzip -c plain > gzip; bgzip -c plain > bgzf
    (head -5 plain | gzip; tail -n +6 plain | gzip) > members
    (printf '\xef\xbb\xbf'; sed 's/$/\r/' plain) > windows; tr '\n' '\r' < plain > mac
    head -c -1 plain > unended)");
  for (const char* name : {"gzip", "bgzf", "members", "windows", "mac", "unended"}) {
    CAPTURE(name);
    CHECK((all_lines(here.path(name)) == text));
  }
}

TEST_CASE("Truncated and binary files are errors") {
  const Workspace here;
  here.output(R"(seq 200000 > plain; gzip -c plain > gzip; bgzip -c plain > bgzf
    head -c 100000 gzip > gzip_cut; head -c -3 gzip > gzip_end
    head -c 100000 bgzf > bgzf_cut; head -c -28 bgzf > bgzf_end; iconv -t UTF-16 plain > wide)");
  for (const char* name : {"gzip_cut", "gzip_end", "bgzf_cut", "bgzf_end"}) {
    CHECK_THROWS_WITH(all_lines(here.path(name)), mentions(name) && mentions("truncated"));
  }
  CHECK_THROWS_WITH(all_lines(here.path("wide")), mentions("UTF-16"));
}

TEST_CASE("A BED file gives the same peaks however it was saved") {
  const Contigs contigs({{"chr20", 63025520}});
  const Workspace here;
  Reporter silent;
  const auto summits = [&](const std::string& text) {
    std::vector<Position> found;
    const auto peaks = read_peaks(here.write("peaks.bed", text), contigs, silent);
    for (const Peak& peak : peaks.on(0)) found.push_back(peak.summit);
    return found;
  };
  const std::vector<Position> middles = {150, 1000050};
  for (const char* text : {
           "chr20\t100\t200\nchr20\t1000000\t1000100\n",
           "track name=\"a, b\"\nbrowser hide all\n# note\n\n20 100  200\n20 1000000 1000100\n\n",
           "\xEF\xBB\xBF"
           "chrom\tstart\tend\r\nchr20\t1e+06\t1000100\r\nchr20\t100\t200\r\nchr9\t1\t5\r\n",
           "My peaks, "
           "2024\n\"chr\",\"start\",\"end\"\n\"chr20\",100,200\n,,\nchr20,\"1,000,000\",1000100",
           "chr20;100;200;a;1,5\nchr20;1000000;1000100;b;2,5\n",
           "chr20\t100\t200\t.\t0\t.\t15\t-1\t-1\t-1\nchr20\t1000000\t1000100\t.\t0\t.\t9\t-1\t-"
           "1\t-1\n",
           "chr20 100 200 a 0 + 100 200 0,0,0 2 5,5 0,95 x\n"
           "chr20 1000000 1000100 b 0 + 1000000 1000100 0,0,0 1 100 0 y\n",
       }) {
    CAPTURE(text);
    CHECK(summits(text) == middles);
  }
  CHECK(summits("chr20\t100\t200\t.\t0\t.\t15\t-1\t-1\t7\n") == std::vector<Position>{107});
  CHECK_THROWS_WITH(summits("chr20\t1\t5\nchr20\t9\tx\n"), mentions("peaks.bed:2: the end 'x'"));
  CHECK_THROWS_WITH(summits("chr20\t1.23E+07\t12300100\n"), mentions("spreadsheet"));
  CHECK_THROWS_WITH(summits("chr20\t64000000\t64000100\n"), mentions("another assembly"));
  CHECK_THROWS_WITH(summits("chr1\t1\t5\n"), mentions("chr1"));
  CHECK_THROWS_WITH(summits(""), mentions("no regions"));
}

TEST_CASE("A table's header is found under a title") {
  const Workspace here;
  here.write("t.csv", "Table S1\n\n#Chrom;\"P-value\"\n1;0,5\n;\n\"a;b\";NA\n");
  TextTable table(
      TextFile(here.path("t.csv")), [](const Header& h) { return h.find({"chrom"}).has_value(); },
      "");
  std::vector<std::optional<double>> values;
  table.for_each([&](const Fields& row) {
    values.push_back(number_cell(row[table.header().at("p_value")], "p", ';'));
  });
  CHECK(values == std::vector<std::optional<double>>{0.5, std::nullopt});
  CHECK_THROWS_WITH(number_cell("1,234", "p", '\t'), mentions("thousands"));
}

TEST_CASE("FASTA reads the same plain, gzipped, bgzipped and indexed") {
  const Workspace here;
  const std::string letters = test::random_letters(200'000, 1);
  here.write("line", letters);
  here.output(R"((echo '>short'; echo acgtN; echo '>long one'; fold -w 61 line; echo) > plain.fa
    gzip -c plain.fa > gzip.fa.gz; bgzip -c plain.fa > bgzf.fa.gz; sed 's/$/\r/' plain.fa > crlf.fa
    cp plain.fa indexed.fa; for f in indexed.fa bgzf.fa.gz crlf.fa; do samtools faidx $f; done)");
  for (const char* name : {"plain.fa", "gzip.fa.gz", "bgzf.fa.gz", "indexed.fa", "crlf.fa"}) {
    CAPTURE(name);
    const auto reference = open_fasta(here.path(name));
    CHECK(reference->letters({0, -2, 7}) == "NNacgtNNN");
    CHECK((reference->letters({1, 60, 200'000}) == letters.substr(60)));
    CHECK(reference->letters({1, 122, 183}) == letters.substr(122, 61));
  }
  here.output(
      "sed -i '1s/short/longer/' indexed.fa; : > empty.fa; cat plain.fa plain.fa > twice.fa");
  CHECK_THROWS_WITH(open_fasta(here.path("indexed.fa")), mentions("out of date"));
  CHECK_THROWS_WITH(open_fasta(here.path("empty.fa")), mentions("no sequence"));
  CHECK_THROWS_WITH(open_fasta(here.path("twice.fa")), mentions("twice"));
}

TEST_CASE("Closed windows match the open ones in GC, clear of peaks and held-out contigs") {
  const Workspace here;
  Random random(1);
  std::string letters;
  std::string bed = "a\t0\t10\nb\t500\t600\n";
  for (int run = 0; run < 600; ++run) {
    const double gc = run % 3 == 0 ? 0.7 : 0.3;
    if (run % 12 == 3)
      bed += fmt::format("a\t{}\t{}\n", letters.size() + 400, letters.size() + 600);
    for (int i = 0; i < 1000; ++i)
      letters += (random.uniform() < gc ? "CG" : "AT")[random.below(2)];
  }
  const Genome genome{open_fasta(here.write("ref.fa", ">a\n" + letters + "\n>b\n" + letters)), {}};
  Reporter silent;
  const auto peaks = read_peaks(here.write("peaks.bed", bed), genome.contigs(), silent);
  const Windows windows = sample_windows(genome, peaks, {300, 2, 1, {1}}, silent);
  REQUIRE(windows.size() == 150);
  for (const Window& window : windows) {
    const auto& bases = window.stretch.bases;
    CHECK(window.stretch.region.contig == 0);
    CHECK(peaks.overlapping(window.stretch.region).empty() != window.open);
    CHECK(std::ranges::count(bases, 1) + std::ranges::count(bases, 2) > 170);
  }
}

TEST_CASE("The external sort is a stable sort") {
  const Workspace here;
  ExternalSorter sorter(here.path("."), 100'000);
  std::vector<std::pair<std::uint64_t, std::string>> expected;
  Random random(1);
  for (int i = 0; i < 60'000; ++i) {
    expected.emplace_back(random.below(5000) << 51, i % 7 == 0 ? "" : std::to_string(i));
    sorter.add(expected.back().first, expected.back().second);
  }
  std::stable_sort(expected.begin(), expected.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  decltype(expected) sorted;
  sorter.drain([&](std::uint64_t key, std::string_view bytes) { sorted.emplace_back(key, bytes); });
  CHECK((sorted == expected));
}

}  // namespace
}  // namespace cisdex
