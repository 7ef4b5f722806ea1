#include <filesystem>
#include <utility>

#include "tools/cli/command.hpp"
#include "tools/cli/query_runner.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

Format format_of(std::string name, std::filesystem::path output) {
  if (output.extension() == ".gz" || output.extension() == ".bgz") output.replace_extension();
  if (name.empty() && output.has_extension()) name = output.extension().string().substr(1);
  if (name == "bcf") throw UsageError("query writes no BCF; name the output .vcf or .vcf.gz");
  return name == "vcf"              ? Format::kVcf
         : name.starts_with("json") ? Format::kJsonLines
                                    : Format::kTsv;
}

std::string built_contigs(const Store& store) {
  std::string names;
  std::optional<ContigId> last;
  for (const Region& region : store.built()) {
    if (std::exchange(last, region.contig) != region.contig) {
      names += store.contigs()[region.contig].name + '\n';
    }
  }
  return names;
}

class Query final : public Command {
 public:
  Usage usage() const override {
    return {"query", "Print the scores of regions, rsIDs and variants",
            "cisdex query gm12878.cisdex rs376678365 chr20:1,000,000-1,000,100 20:1000341:C:A"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, store_);
    arguments.add("targets", "TARGET", targets_, "chr20:1,000-2,000, rs123 or 20:1000226:A:T");
    arguments.add("-R,--regions", "BED", region_file_, "Regions from a file");
    arguments.add("--ids", "FILE", id_file_, "rsIDs or variants, one a line; - for standard input");
    arguments.flag("-l,--list", list_, "List the contigs that were built");
    declare_filter(arguments, known_, filter_);
    arguments.add("--motif", "FACTOR", filter_.factors, "Only rows that disturb this factor")
        .commas();
    declare_columns(arguments, tracks_, columns_);
    arguments.add("--info", "A,B", columns_.info, "Add these stored INFO fields").commas();
    arguments.add("--format", "NAME", format_, "Output format (default: by the name of -o, or tsv)")
        .choices({"tsv", "vcf", "jsonl", "json"});
    arguments.flag("--no-header", no_header_, "Leave out the header");
    output_.declare(arguments);
  }

  void run(Reporter& reporter) override {
    const OpenStore open(store_);
    if (!list_ && targets_.empty() && region_file_.empty() && id_file_.empty()) {
      throw UsageError("give a region, rsID or variant, or -R, --ids or -l");
    }
    const Contigs& contigs = open.store().contigs();
    Output output(output_.path, output_.force);
    if (list_) {
      output.write(built_contigs(open.store()));
      return output.commit();
    }
    columns_.tracks = open.store().tracks(tracks_);
    filter_.rows = known_ ? Rows::kKnown : Rows::kAll;
    const Format format = format_of(format_, output_.path);
    const RowWriter writer(open.store(), format, columns_, filter_);
    std::vector<Target> targets;
    for (const std::string& text : targets_) {
      parse_target(text, contigs, targets);
      const auto* region = std::get_if<Region>(&targets.back());
      if (region != nullptr && region->size() == 0)
        reporter.note(text + " lies past its contig's end");
    }
    if (!region_file_.empty()) read_region_file(region_file_, contigs, targets, reporter);
    std::optional<TextFile> ids;
    if (!id_file_.empty()) ids.emplace(id_file_);

    if (!no_header_) output.write(writer.header());
    QueryRunner runner(open, writer, output);
    runner.answer(targets);
    if (ids) runner.answer(*ids);
    output.commit();
    runner.summarize(reporter);
  }

 private:
  std::string store_;
  std::vector<std::string> targets_;
  std::string region_file_;
  std::string id_file_;
  std::vector<std::string> tracks_;
  std::string format_;
  bool list_ = false;
  bool known_ = false;
  bool no_header_ = false;
  ColumnOptions columns_;
  Filter filter_;
  OutputOptions output_;
};

}  // namespace

std::unique_ptr<Command> query_command() { return std::make_unique<Query>(); }

}  // namespace cisdex::cli
