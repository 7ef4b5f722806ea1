#include <fmt/format.h>

#include "builder/io/output.hpp"
#include "schema/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/explanation.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

/// The alleles of `target` that have scores; the others are noted. Throws InputError if none has.
std::vector<Hit> find_alleles(const Store& store, Cursor& cursor, const std::string& target,
                              Reporter& reporter) {
  const std::optional<RsId> id = RsId::try_parse(target);
  const std::vector<Hit> hits =
      id ? cursor.find(*id) : std::vector{cursor.find(store.variant(target))};
  if (hits.empty()) {
    throw InputError(fmt::format("{} is not among the store's known variants", quote(target)));
  }
  std::vector<Hit> scored;
  for (const Hit& hit : hits) {
    if (hit.status() == Status::kOk) {
      scored.push_back(hit);
      continue;
    }
    const std::string why = fmt::format("{} has no scores: {}", heading_of(hit, store.contigs()),
                                        name_of(hit.status()));
    if (scored.empty() && &hit == &hits.back()) throw InputError(why);
    reporter.note(why);
  }
  return scored;
}

class Explain final : public Command {
 public:
  Usage usage() const override {
    return {"explain", "Show the motifs and k-mers behind one variant's scores",
            "cisdex explain gm12878.cisdex rs6051827 --plot map.svg"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, store_);
    arguments.add("variant", "VARIANT", target_, "rs123 or 20:1000226:A:T").required();
    arguments.add("--tracks", "A,B", track_names_, "Only these tracks; the first is plotted")
        .commas();
    arguments.add("--top", "N", top_, "Motifs and k-mers to list for each track").range(1, 100'000);
    arguments.add("--plot", "SVG", plot_, "Draw the scores of all SNVs around the variant");
    arguments.add("--flank", "N", flank_, "Bases to draw on each side").range(1, 500);
    output_.declare(arguments);
  }

  void run(Reporter& reporter) override {
    output_.require_apart("--plot", plot_);
    if (plot_.ends_with(".png") || plot_.ends_with(".pdf")) {
      throw UsageError("--plot draws SVG; name the file .svg");
    }
    const OpenStore open(store_);
    const std::vector<Track> tracks = open.store().tracks(track_names_);
    Cursor cursor = open.cursor();
    const std::vector<Hit> hits = find_alleles(open.store(), cursor, target_, reporter);
    Output output(output_.path, output_.force);
    if (!plot_.empty()) {
      if (tracks.empty()) throw InputError(store_ + ": has no track to plot");
      Output plot(plot_, output_.force);
      const MutationMap map = map_around(open, hits[0], tracks, flank_);
      plot.write(map.svg());
      plot.commit();
      if (hits.size() > 1) reporter.note("plotted the first allele, " + map.title);
    }
    for (const Hit& hit : hits) {
      if (&hit != hits.data()) output.write("\n");
      output.write(explanation(open, hit, tracks, top_));
    }
    output.commit();
  }

 private:
  std::string store_;
  std::string target_;
  std::vector<std::string> track_names_;
  std::string plot_;
  int top_ = 5;
  int flank_ = 30;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> explain_command() { return std::make_unique<Explain>(); }

}  // namespace cisdex::cli
