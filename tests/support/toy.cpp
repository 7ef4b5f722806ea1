#include "tests/support/toy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "builder/util/random.hpp"
#include "schema/bases.hpp"

namespace cisdex::test {
namespace {

constexpr long kWord = 5;

std::string known_records(const std::string& letters) {
  std::string records;
  Random random(5);
  for (std::size_t at = 1; at + 20 < letters.size(); at += 30 + random.below(100)) {
    if (at % 1024 > 940)
      at = std::min(at / 1024 * 1024 + 1022 + random.below(3), letters.size() - 20);
    const std::size_t kind = random.below(6);
    const std::string ref = letters.substr(at, kind == 0 ? 2 + random.below(6) : kind == 1 ? 2 : 1);
    if (ref.find_first_not_of("ACGT") != std::string::npos) continue;
    std::string alt = ref.substr(0, 1);
    if (kind == 2) alt += random_letters(1 + random.below(4), at);
    if (kind == 1 || kind > 2) {
      alt = ref;
      for (char& letter : alt) letter = letter_of(complement(base_of(letter)));
    }
    records += fmt::format("chr1 {} rs{} {} {} . . AF=0.{:03}\n", at + 1,
                           1000 + at * 7919 % 1000003, ref, alt, random.below(1000));
  }
  return records;
}

}  // namespace

Toy::Toy(std::size_t length) {
  std::string& chr1 = contigs_["chr1"] = random_letters(length, 1);
  chr1.replace(500, 1, "R").replace(1020, 3, "NNN").replace(4000, 2200, 2200, 'N');
  chr1.replace(2000, 22, "GCACACACACACACACACACAT");
  contigs_["chr2"] = random_letters(1500, 2);
  std::string fasta;
  for (const auto& [name, letters] : contigs_) {
    fasta += '>' + name + " a description\n";
    for (std::size_t at = 0; at < letters.size(); at += 70) {
      for (const char c : letters.substr(at, 70)) fasta += at % 350 == 0 ? std::tolower(c) : c;
      fasta += '\n';
    }
  }
  write("ref.fa", fasta);
  write_vcf("known.vcf", known_records(chr1));

  Random random(3);
  for (int model = 0; model < 2; ++model) {
    std::string table;
    for (unsigned code = 0; code < 1U << (2 * kWord); ++code) {
      std::string word;
      for (int i = 0; i < kWord; ++i) word += letter_of(code >> (2 * i) & 3);
      if (weights_.at(model).contains(word)) continue;
      // Model b has a heavy tail, far past the reach of the quick tables.
      const double weight = random.normal() * (model == 0 ? 1 : code == 77 ? 30 : 0.003);
      weights_.at(model)[word] = weights_.at(model)[reverse_complement(word)] = weight;
      table += fmt::format("{}\t{}\n", word, weight);
    }
    write(model == 0 ? "a.txt" : "b.txt", table);
  }
  output("for m in a b; do cisdex train deltasvm --weights $m.txt -o $m.model; done");
}

double Toy::naive_score(int model, const std::string& contig, long position, const std::string& ref,
                        const std::string& alt) const {
  const std::string& all = letters(contig);
  const long begin = std::max(position - 1 - kWord, 0L);
  const auto sum = [&](const std::string& allele) {
    const std::string text = all.substr(begin, position - 1 - begin) + allele +
                             all.substr(position - 1 + ref.size(), kWord);
    double total = 0;
    for (std::size_t at = 0; at + kWord <= text.size(); ++at) {
      const auto found = weights_.at(model).find(text.substr(at, kWord));
      if (found != weights_.at(model).end()) total += found->second;
    }
    return total;
  };
  return sum(alt) - sum(ref);
}

std::string Toy::build(const std::string& store, const std::string& more) const {
  output(fmt::format("cisdex build -r ref.fa --model a.model b.model -o {} {}", store, more));
  return path(store);
}

void Toy::write_vcf(const std::string& name, const std::string& records) const {
  std::string body = "#CHROM POS ID REF ALT QUAL FILTER INFO\n" + records;
  std::ranges::replace(body, ' ', '\t');
  write(name,
        "##fileformat=VCFv4.2\n##INFO=<ID=AF,Number=A,Type=Float,Description=\"Frequency\">\n" +
            body);
}

}  // namespace cisdex::test
