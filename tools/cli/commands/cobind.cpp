#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "builder/cobind/heat_map.hpp"
#include "builder/io/output.hpp"
#include "schema/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/cli/store_source.hpp"

namespace cisdex::cli {
namespace {

class Cobind final : public Command {
 public:
  Usage usage() const override {
    return {"cobind", "Find the motif pairs that high scores and validated QTLs disturb together",
            "cisdex cobind gm12878.cisdex dsqtls.tsv --plot pairs.svg"};
  }

  void declare(Arguments& arguments) override {
    arguments.add("store", "STORE", store_, "A store with a circuit track").required();
    arguments
        .add("labels", "LABELS", labels_, "TSV or CSV of variants and labels; - for standard input")
        .required();
    arguments.add("--label", "COLUMN", label_, "1 for a QTL, 0 or -1 for a control");
    arguments
        .add("--positive", "A,B", positive_, "That column's values for a QTL, if they are not 1")
        .commas();
    arguments
        .add("--columns", "CHROM,POS,REF,ALT", place_,
             "The table's names for these, or for its rsIDs")
        .commas();
    arguments.add("--track", "NAME", track_, "The track to use (default: the circuit track)");
    arguments.add("--min-score", "X", options_.min_score, "The least absolute score that is high")
        .range(0, 1e9);
    arguments
        .add("--min-count", "N", options_.min_count, "The fewest variants for a pair to be tested")
        .range(1, 1e9);
    arguments.add("--fdr", "Q", options_.fdr, "False discovery rate").range(0, 1);
    output_.declare(arguments);
    arguments.add("--plot", "SVG", plot_, "Also draw a heat map");
    arguments.add("--plot-motifs", "N", plot_motifs_, "The most motifs in it").range(2, 1000);
  }

  void run(Reporter& reporter) override {
    output_.require_apart("--plot", plot_);
    Output output(output_.path, output_.force);
    std::optional<Output> plot;
    if (!plot_.empty()) plot.emplace(plot_, output_.force);
    const OpenStore opened(store_);
    const Track track = chosen_track(opened.store());
    const std::vector<LabelledVariant> variants = read_variants(opened, track, reporter);
    const Cobinding result = test_pairs(variants, options_);
    summarize(result, variants, reporter);
    if (plot) {
      plot->write(pair_heat_map(result.pairs, track.motifs(), plot_motifs_, options_.fdr));
      plot->commit();
    }
    output.write(pair_table(result.pairs, track.motifs()));
    output.commit();
  }

 private:
  Track chosen_track(const Store& store) const {
    if (!track_.empty()) {
      if (store.track(track_).motifs().empty())
        throw InputError(quote(track_) + " names no motifs");
      return store.track(track_);
    }
    std::vector<Track> tracks = store.tracks();
    std::erase_if(tracks, [](Track track) { return track.kind() != "circuit"; });
    if (tracks.size() == 1) return tracks[0];
    throw InputError(
        fmt::format("{} has {} circuit tracks; name a track that has motifs with --track", store_,
                    tracks.size()));
  }

  /// The rows that have a label and a score.
  std::vector<LabelledVariant> read_variants(const OpenStore& opened, Track track,
                                             Reporter& reporter) const {
    const VariantTable table(labels_, label_);
    const std::vector<std::optional<bool>> labels = table.labels(label_, positive_);
    ScoreSource source = store_source(opened, {track});
    for (MotifName& name : source.columns[0].motifs) name.factor.clear();  // keys them by id
    ScoreColumn column = std::move(score_table(table, place_, source, reporter).at(0));

    std::vector<std::vector<std::uint32_t>> motifs(table.size());
    for (std::uint32_t motif = 0; motif < track.motifs().size(); ++motif) {
      for (const MotifScore& hit : column.motifs[track.motifs()[motif].id])
        motifs[hit.row].push_back(motif);
    }
    std::vector<LabelledVariant> variants;
    for (std::size_t row = 0; row < table.size(); ++row) {
      if (!labels[row] || std::isnan(column.values[row])) continue;
      variants.push_back({column.values[row], labels[row] == true, std::move(motifs[row])});
    }
    if (const auto unlabelled = std::ranges::count(labels, std::optional<bool>()); unlabelled > 0) {
      reporter.note(fmt::format("left out {} without a label", counted(unlabelled, "row")));
    }
    return variants;
  }

  void summarize(const Cobinding& result, std::span<const LabelledVariant> variants,
                 Reporter& reporter) const {
    const Fourfold& cells = result.cells;
    if (cells.a + cells.c == 0 || cells.b + cells.d == 0) {
      fail_at(
          labels_, 0,
          fmt::format("both QTLs and controls must disturb motifs, but {} QTLs and {} controls do",
                      cells.a + cells.c, cells.b + cells.d));
    }
    const auto pairs = [&](std::string_view agreement) {
      return std::ranges::count(result.pairs, agreement, &MotifPair::agreement);
    };
    reporter.note(
        fmt::format("{} QTLs and {} controls disturb a motif, and {} of them score high. Of {} "
                    "pairs tested, {} are "
                    "significant in both tests and agree, and {} disagree",
                    cells.a + cells.c, cells.b + cells.d, cells.a + cells.b, result.pairs.size(),
                    pairs("yes"), pairs("no")));
    if (cells.a + cells.b > 0) return;
    std::vector<double> sizes;
    for (const LabelledVariant& variant : variants) {
      if (!variant.motifs.empty()) sizes.push_back(std::abs(variant.score));
    }
    std::ranges::sort(sizes);
    reporter.note(fmt::format(
        "no score reaches {}, so nothing is predicted; --min-score {:.2g} would take the top tenth",
        options_.min_score, sizes[sizes.size() * 9 / 10]));
  }

  std::string store_;
  std::string labels_;
  std::string label_ = "label";
  std::vector<std::string> positive_;
  std::vector<std::string> place_;
  std::string track_;
  CobindOptions options_;
  OutputOptions output_;
  std::string plot_;
  int plot_motifs_ = 40;
};

}  // namespace

std::unique_ptr<Command> cobind_command() { return std::make_unique<Cobind>(); }

}  // namespace cisdex::cli
