#include "tools/cli/shared_options.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "cisdex/row_writer.hpp"

namespace cisdex::cli {

Option declare_reference(Arguments& arguments, std::string& path) {
  return arguments.add("-r,--reference", "FASTA", path, "Reference genome: plain, gzip or bgzip");
}

void declare_context(Arguments& arguments, ContextFiles& files, Lists lists) {
  const std::string group = "Cell type";
  arguments.add("--peaks", "BED", files.peaks, "Its open chromatin: BED or narrowPeak")
      .group(group);
  for (const Option option :
       {arguments.add("--open", "BED", files.open,
                      "Open regions of many tissues, where circuit looks"),
        arguments.add("--footprints", "BED", files.footprints, "Footprints, for circuit")}) {
    option.group(group);
    if (lists == Lists::kGreedy) option.many();
  }
  arguments.add("--tissues", "A,B", files.tissues, "Use only these tissues' footprints")
      .commas()
      .group(group);
  arguments
      .add("--conservation", "FILE", files.conservation,
           "MAF, bigWig or bedGraph; turns kmerforest into kmsaForest")
      .group(group);
}

void declare_training(Arguments& arguments, TrainingRequest& request) {
  const std::string group = "Training";
  arguments.add("--motifs", "FILE", request.motifs, "JASPAR, MEME or TRANSFAC motifs").group(group);
  arguments.add("--holdout", "A,B", request.held_out, "Contigs not to train on")
      .commas()
      .group(group);
  arguments.add("--window", "BASES", request.window_size, "Size of training windows")
      .range(20, 10'000)
      .group(group);
  arguments.add("--seed", "N", request.seed, "Seed of all random choices").group(group);
  for (const ModelKind& kind : model_kinds()) {
    for (const ModelOption& option : kind.options) {
      const auto take = [&](const std::string& value) { request.options[option.name] = value; };
      const std::string value = option.is_file ? "FILE" : "VALUE";
      arguments
          .add_callback((option.name.size() == 1 ? "-" : "--") + option.name,
                        option.default_value.empty() ? value : value + "=" + option.default_value,
                        take, option.help)
          .group(fmt::format("Training {}", kind.name));
    }
  }
}

void declare_fasta_sets(Arguments& arguments, TrainingRequest& request) {
  arguments.add("--positives", "FASTA", request.positives, "Open sequences, instead of peaks");
  arguments.add("--negatives", "FASTA", request.negatives, "Closed sequences to go with them");
}

Option declare_models(Arguments& arguments, std::vector<std::string>& paths) {
  return arguments.add("--model", "FILE", paths, "Trained models; each file's stem names its track")
      .many();
}

void declare_tracks(Arguments& arguments, TrackRequest& request) {
  declare_models(arguments, request.models);
  arguments.add("--tracks", "A,B", request.names, "Only these kinds, or these of the models")
      .commas();
  arguments.add("--prefix", "TEXT", request.prefix, "Put this before each track's name");
  declare_fasta_sets(arguments, request.training);
  declare_context(arguments, request.context, Lists::kGreedy);
  declare_training(arguments, request.training);
}

Option declare_store(Arguments& arguments, std::string& path) {
  return arguments.add("store", "STORE", path, "The store's directory").required();
}

void declare_columns(Arguments& arguments, std::vector<std::string>& tracks,
                     ColumnOptions& columns) {
  arguments.add("--tracks", "A,B", tracks, "Only these tracks").commas();
  arguments.flag("--percentiles", columns.percentiles, "Add each score's percentile");
  arguments.flag("--motifs", columns.motifs, "Add the factors that each variant disturbs");
}

void declare_filter(Arguments& arguments, bool& known, Filter& filter) {
  arguments.flag("--known", known, "Only the known variants");
  arguments
      .add("--min-percentile", "P", filter.min_percentile,
           "Only rows with a score at this percentile or above")
      .range(0, 100);
}

Option OutputOptions::declare(Arguments& arguments, const std::string& value,
                              const std::string& help) {
  const Option option = arguments.add("-o,--output", value, path, help);
  arguments.flag("-f,--force", force, "Replace the output if it exists");
  return option;
}

void OutputOptions::require_apart(const std::string& option, const std::string& second) const {
  const auto plain = [](const std::string& name) {
    return std::filesystem::absolute(name).lexically_normal();
  };
  if (!second.empty() && plain(second) == plain(path.empty() ? "-" : path)) {
    throw UsageError(option + " and the main output need different files");
  }
}

}  // namespace cisdex::cli
