#include "builder/io/output.hpp"
#include "builder/io/vcf.hpp"
#include "tools/cli/annotate/annotate_table.hpp"
#include "tools/cli/annotate/annotate_vcf.hpp"
#include "tools/cli/annotate/site_annotator.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/shared_options.hpp"

namespace cisdex::cli {
namespace {

class Annotate final : public Command {
 public:
  Usage usage() const override {
    return {"annotate", "Add scores to a VCF, a BCF or a table of summary statistics",
            "cisdex annotate gm12878.cisdex sample.vcf.gz --percentiles -o scored.vcf.gz"};
  }

  void declare(Arguments& arguments) override {
    declare_store(arguments, store_);
    arguments.add("input", "INPUT", input_, "VCF, BCF, TSV or CSV; - for standard input")
        .required();
    output_.declare(arguments);
    arguments
        .add("-O,--output-type", "TYPE", type_,
             "v for text, z for bgzipped text, b for BCF; otherwise the output's name tells")
        .choices({"v", "z", "b"});
    declare_columns(arguments, tracks_, columns_);
    arguments.flag("--ids", ids_, "Add the rsIDs of known variants");
    arguments.flag("--af", frequencies_, "Add the ALT frequencies of known variants");
    const auto column = [&](const std::string& role, std::string& name, const std::string& what) {
      arguments.add("--" + role + "-column", "NAME", name, "The column of " + what).group("Tables");
    };
    column("chrom", table_.chrom, "chromosomes");
    column("pos", table_.pos, "1-based positions");
    column("rsid", table_.rsid, "rsIDs");
    column("effect", table_.effect, "effect alleles");
    column("other", table_.other, "other alleles");
    column("ref", table_.ref, "REF alleles");
    column("alt", table_.alt, "ALT alleles");
    arguments.add("--by", "KEY", table_.by, "Match rows only by position, or only by rsid")
        .choices({"position", "rsid"})
        .group("Tables");
  }

  void run(Reporter& reporter) override {
    const OpenStore open(store_);
    columns_.tracks = open.store().tracks(tracks_);
    AnnotateRequest request{open,
                            make_columns(open.store(), columns_),
                            input_,
                            output_.path,
                            output_type(),
                            output_.force,
                            {}};
    if (ids_) request.columns.push_back(id_column());
    if (frequencies_) request.columns.push_back(frequency_column());
    for (const Column& column : info_columns(request)) request.replaced.push_back(column.info_key);
    ColumnOptions derived = columns_;
    derived.percentiles = derived.motifs = true;
    for (const Column& column : make_columns(open.store(), derived)) {
      request.replaced.push_back(column.info_key);
    }

    OwnedStream stream = open_stream(input_);
    switch (variant_format(*stream, input_)) {
      case VariantFormat::kVcf:
        return reporter.note(annotate_vcf(request, std::move(stream)).summary());
      case VariantFormat::kBcf:
        return reporter.note(annotate_bcf(request, std::move(stream)).summary());
      case VariantFormat::kOther:
        return annotate_table(request, table_, std::move(stream), reporter);
    }
  }

 private:
  OutputType output_type() const {
    if (type_.empty() ? output_.path.ends_with(".bcf") : type_ == "b") return OutputType::kBcf;
    const bool compressed = type_.empty() ? names_bgzf(output_.path) : type_ == "z";
    return compressed ? OutputType::kBgzf : OutputType::kText;
  }

  std::string store_;
  std::string input_;
  OutputOptions output_;
  std::string type_;
  std::vector<std::string> tracks_;
  ColumnOptions columns_;
  bool ids_ = false;
  bool frequencies_ = false;
  TableOptions table_;
};

}  // namespace

std::unique_ptr<Command> annotate_command() { return std::make_unique<Annotate>(); }

}  // namespace cisdex::cli
