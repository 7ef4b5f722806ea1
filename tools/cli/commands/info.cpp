#include <fmt/format.h>

#include "builder/io/output.hpp"
#include "schema/distribution.hpp"
#include "store/snapshot.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

template <typename Keep>
std::uint64_t bytes_of(const Catalog& catalog, Keep keep) {
  std::uint64_t bytes = 0;
  for (const FileRecord& file : catalog.files) bytes += keep(file.space) ? file.size : 0;
  return bytes;
}

std::string line(std::string_view label, std::string_view value) {
  return fmt::format("{:<16}{}\n", label, value);
}

std::string overview(const Catalog& catalog) {
  std::uint64_t snvs = 0;
  std::uint64_t known = 0;
  for (const ContigSummary& summary : catalog.summaries) {
    snvs += summary.snvs;
    known += summary.known;
  }
  std::string regions;
  for (const Region& r : catalog.built.list()) {
    regions += fmt::format("{}:{}-{} ", catalog.contigs[r.contig].name, r.begin + 1, r.end);
  }
  const std::string& assembly = catalog.contigs.assembly();
  const auto is_known = [](Space space) {
    return space.content == Content::kKnown || space.content == Content::kRsIds;
  };
  std::string text =
      line("Format", fmt::format("{}, written by {}", kStoreFormat, catalog.writer)) +
      line("Assembly", assembly.empty() ? "unknown" : assembly) +
      line("Regions", catalog.built == RegionSet::whole(catalog.contigs) ? "all" : regions) +
      line("Size", fmt::format("{} bytes", bytes_of(catalog, [](Space) { return true; }))) +
      line("SNVs", std::to_string(snvs)) +
      line("Known variants", fmt::format("{} in {} bytes", known, bytes_of(catalog, is_known)));
  if (catalog.shard_count > 1) {
    text += line("Shard", fmt::format("{}/{}", catalog.shard, catalog.shard_count));
  }
  for (const InfoField& field : catalog.info_fields) {
    text += line("INFO field", fmt::format("{} ({}) {}", field.key, field.type, field.description));
  }
  return text;
}

std::string describe(const Catalog& catalog, const TrackRecord& track) {
  const Distribution scores = Distribution::decode(track.distribution);
  const std::uint64_t bytes = bytes_of(catalog, [&](Space space) {
    return space == track.space(Content::kScores) || space == track.space(Content::kMotifs);
  });
  const double per_snv =
      static_cast<double>(bytes) / std::max(1.0, static_cast<double>(scores.count()));
  std::string text =
      '\n' + line("Track", track.name) + line("  Kind", track.kind) +
      line("  Meaning", track.meaning) +
      line("  Range", fmt::format("{} to {}; mean {:.3g}, standard deviation {:.3g}", scores.min(),
                                  scores.max(), scores.mean(), scores.deviation())) +
      line("  Precision", track.imported() ? "exact to the source's decimals"
                                           : fmt::format("within 1% or {:g}, whichever is larger",
                                                         track.step.value() / 2)) +
      line("  Size", fmt::format("{} bytes, {:.3f} per SNV", bytes, per_snv));
  if (!track.imported()) text += line("  Model", "checksum " + track.model_checksum);
  for (const auto& [name, value] : track.parameters) {
    text += line("", fmt::format("{} = {}", name, value));
  }
  return text;
}

std::string contig_table(const Catalog& catalog) {
  constexpr std::string_view kRow = "{:<15} {:>11} {:>11} {:>10}  {}\n";
  std::string text = '\n' + fmt::format(kRow, "Contig", "Length", "SNVs", "Known", "MD5");
  for (ContigId id = 0; id < catalog.contigs.size(); ++id) {
    const ContigSummary& summary = catalog.summaries[id];
    text += fmt::format(kRow, catalog.contigs[id].name, catalog.contigs[id].length, summary.snvs,
                        summary.known, summary.md5.empty() ? "." : summary.md5);
  }
  return text;
}

std::string input_table(const Catalog& catalog) {
  constexpr std::string_view kRow = "{:<15} {:<16}  {}\n";
  std::string text = '\n' + fmt::format(kRow, "Input", "Checksum (XXH3)", "File");
  for (const InputFile& input : catalog.inputs) {
    text +=
        fmt::format(kRow, input.role, input.checksum.empty() ? "." : input.checksum, input.name);
  }
  return text;
}

class Info final : public Command {
 public:
  Usage usage() const override {
    return {"info", "Describe a store: tracks, contigs and inputs", "cisdex info gm12878.cisdex"};
  }

  void declare(Arguments& arguments) override { declare_store(arguments, store_); }

  void run(Reporter& /*reporter*/) override {
    const auto snapshot = Snapshot::open(store_, Access::kStreamed);
    const Catalog& catalog = snapshot->catalog();
    std::string text = overview(catalog);
    for (const TrackRecord& track : catalog.tracks) text += describe(catalog, track);
    Output().write(text + contig_table(catalog) + input_table(catalog));
  }

 private:
  std::string store_;
};

}  // namespace

std::unique_ptr<Command> info_command() { return std::make_unique<Info>(); }

}  // namespace cisdex::cli
