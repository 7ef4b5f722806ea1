#include "builder/build/provenance.hpp"

#include <htslib/hts.h>
#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include <array>
#include <filesystem>

#include "builder/io/hts.hpp"
#include "cisdex/error.hpp"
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

/// For each contig whose first built base is in the plan, the MD5 of all its upper-case letters.
/// Empty for the others.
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

}  // namespace

InputFile describe_input(std::string role, const std::string& path) {
  const std::filesystem::path file(path);
  const bool pipe = path == "-" || std::filesystem::is_other(file);
  return {std::move(role), file.filename(), pipe ? "" : hex(file_checksum(path))};
}

std::uint64_t scan_reference(const Reference& reference, const std::string& path, const Plan& plan,
                             Catalog& catalog, StoreWriter& writer,
                             const std::function<void()>& scan) {
  std::vector<std::string> md5s;
  const Catalog frozen = catalog;
  // The scan stays outside the group: a failure there would cancel it without a word, and half a
  // piece would be checkpointed as whole.
  tbb::task_group hashing;
  hashing.run([&] { md5s = contig_md5s(reference, frozen, plan); });
  scan();
  hashing.wait();

  std::uint64_t snvs = 0;
  for (std::size_t i = 0; i < md5s.size(); ++i) {
    catalog.summaries[i].md5 = md5s[i];
    snvs += catalog.summaries[i].snvs;
  }
  if (snvs == 0 && catalog.shard_count == 1) {
    writer.discard_checkpoint();
    throw InputError(path + ": has no A, C, G or T in the regions to build");
  }
  return snvs;
}

}  // namespace cisdex
