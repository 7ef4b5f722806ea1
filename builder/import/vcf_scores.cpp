#include <fmt/format.h>

#include "builder/import/score_file.hpp"
#include "builder/io/decimal_cell.hpp"
#include "builder/io/vcf_alleles.hpp"

namespace cisdex {
namespace {

class VcfScores final : public ScoreFile {
 public:
  VcfScores(OwnedStream stream, const std::string& path, const FieldChoice& choice)
      : file_(std::move(stream), path) {
    std::vector<std::string> numeric;
    for (const std::string& line : file_.header()) {
      const std::string_view number = header_attribute(line, "Number");
      if (line.starts_with("##INFO=") && header_attribute(line, "Type") == "Float" &&
          (number == "A" || number == "R" || number == "1")) {
        numeric.emplace_back(header_attribute(line, "ID"));
      }
    }
    fields_ = at_line(file_.path(), 0, [&] { return choice.resolve(numeric); });
    for (const ScoreField& field : fields_) {
      numbers_.push_back(header_attribute(file_.info_line(field.name), "Number"));
    }
  }

  void read(Staging& staging) override {
    file_.check_assembly(staging.contigs());
    file_.use_threads();
    staging.read<Lines>([&](Lines& lines) { return file_.next(lines); },
                        [&](const Lines& lines, RowBatch& batch) {
                          std::vector<std::optional<Decimal>> values(fields_.size());
                          lines.for_each(file_.path(), [&](std::string_view line) {
                            if (const auto record = VcfRecord::parse(line))
                              parse(*record, values, batch);
                          });
                        });
  }

 private:
  void parse(const VcfRecord& record, std::span<std::optional<Decimal>> values,
             RowBatch& batch) const {
    std::size_t index = 0;
    for (std::string_view alts = record.alts; !alts.empty(); ++index) {
      for (std::size_t i = 0; i < values.size(); ++i) {
        const std::string& key = fields_[i].name;
        const std::string_view value = record.info_value(key).value_or(".");
        // A track holds one number per allele, so that is the only way to read a list.
        const bool is_list = numbers_[i] == "." && value.find(',') != std::string_view::npos;
        const std::string_view cell =
            allele_value(record, value, index, is_list ? "A" : numbers_[i]);
        if (cell.find(',') != std::string_view::npos) {
          throw InputError(fmt::format("{} {} is not one value per ALT", key, quote(cell)));
        }
        values[i] = decimal_cell(cell, key, '\t');
      }
      batch.add(record.contig, record.position, record.ref, take_until(alts, ','), values);
    }
  }

  VcfFile file_;
  std::vector<std::string_view> numbers_;  ///< Each field's Number, if the header has one.
};

}  // namespace

std::unique_ptr<ScoreFile> open_vcf_scores(OwnedStream stream, const std::string& path,
                                           const FieldChoice& choice) {
  return std::make_unique<VcfScores>(std::move(stream), path, choice);
}

}  // namespace cisdex
