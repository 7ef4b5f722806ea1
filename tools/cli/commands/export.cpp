#include "tools/cli/export/export.hpp"

#include "builder/io/output.hpp"
#include "schema/text.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

/// The built parts of the regions named, or of the whole store.
std::vector<Region> chosen_regions(const Store& store, const std::vector<std::string>& names) {
  if (names.empty()) return store.built();
  std::vector<Region> parts;
  for (const std::string& name : names) {
    const std::vector<Region> built = store.state().catalog().built.within(store.region(name));
    if (built.empty()) throw InputError(quote(name) + " is outside the regions that were built");
    parts.insert(parts.end(), built.begin(), built.end());
  }
  return RegionSet(std::move(parts)).list();
}

class Export final : public Command {
 public:
  Usage usage() const override {
    return {"export", "Write a tabix-indexed table or VCF, or a bigWig, for other tools",
            "cisdex export gm12878.cisdex --tracks impact --region chr20 -o impact.vcf.gz"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, store_);
    output_.declare(arguments, "FILE", "Its name gives the format: .tsv.gz, .vcf.gz or .bw")
        .required();
    arguments.add("--region", "REGION", regions_, "Only this part").many();
    declare_filter(arguments, known_, filter_);
    declare_columns(arguments, tracks_, columns_);
  }

  void run(Reporter& /*reporter*/) override {
    const std::string name = lower(output_.path);
    const bool bigwig = name.ends_with(".bw") || name.ends_with(".bigwig");
    if (!bigwig && !names_bgzf(name)) {
      throw UsageError("the output's name must end in .tsv.gz, .vcf.gz or .bw");
    }
    const OpenStore open(store_);
    columns_.tracks = open.store().tracks(tracks_);
    const ExportRequest request{open, chosen_regions(open.store(), regions_), output_.path,
                                output_.force};
    if (bigwig) return export_bigwig(request, only_track());
    filter_.rows = known_ ? Rows::kKnown : Rows::kAll;
    const bool vcf = name.ends_with(".vcf.gz") || name.ends_with(".vcf.bgz");
    const Format format = vcf ? Format::kVcf : Format::kTsv;
    export_rows(request, RowWriter(open.store(), format, columns_, filter_), format);
  }

 private:
  Track only_track() const {
    if (known_ || filter_.min_percentile || columns_.percentiles || columns_.motifs) {
      throw UsageError("a bigWig takes only --tracks and --region");
    }
    if (columns_.tracks.size() != 1)
      throw UsageError("choose the bigWig's one track with --tracks");
    return columns_.tracks.front();
  }

  std::string store_;
  OutputOptions output_;
  std::vector<std::string> regions_;
  std::vector<std::string> tracks_;
  bool known_ = false;
  ColumnOptions columns_;
  Filter filter_;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<Export>(); }

}  // namespace cisdex::cli
