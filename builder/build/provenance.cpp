#include "builder/build/provenance.hpp"

#include <htslib/hts.h>
#include <tbb/parallel_for.h>

#include <array>
#include <filesystem>

#include "builder/io/hts.hpp"
#include "schema/checksum.hpp"
#include "schema/file.hpp"

namespace cisdex {
namespace {

std::string md5_of(const Reference& reference, ContigId contig) {
  const Owned<hts_md5_context, hts_md5_destroy> md5(hts_md5_init());
  if (!md5) throw std::bad_alloc();
  for (const Region& part : cut({contig, 0, reference.contigs()[contig].length}, 1 << 18)) {
    std::string letters = reference.letters(part);
    for (char& letter : letters) letter &= ~0x20;
    hts_md5_update(md5.get(), letters.data(), letters.size());
  }
  std::array<unsigned char, 16> digest{};
  std::array<char, 33> text{};
  hts_md5_final(digest.data(), md5.get());
  hts_md5_hex(text.data(), digest.data());
  return text.data();
}

}  // namespace

InputFile describe_input(std::string role, const std::string& path) {
  const std::filesystem::path file(path);
  const bool pipe = path == "-" || std::filesystem::is_other(file);
  return {std::move(role), file.filename(), pipe ? "" : hex(file_checksum(path))};
}

std::vector<std::string> contig_md5s(const Reference& reference, const Catalog& catalog,
                                     const Plan& plan) {
  std::vector<ContigId> contigs;
  std::optional<ContigId> previous;
  for (const Region& region : catalog.built.list()) {
    const bool first = std::exchange(previous, region.contig) != region.contig;
    if (first && plan.regions.contains(region.contig, region.begin))
      contigs.push_back(region.contig);
  }
  std::vector<std::string> md5s(catalog.contigs.size());
  tbb::parallel_for(std::size_t{0}, contigs.size(),
                    [&](std::size_t i) { md5s[contigs[i]] = md5_of(reference, contigs[i]); });
  return md5s;
}

}  // namespace cisdex
