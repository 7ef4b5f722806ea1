#include "tools/cli/annotate/annotate_vcf.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>

#include "builder/util/pipeline.hpp"
#include "tools/cli/annotate/declarations.hpp"
#include "tools/cli/annotate/hts_writer.hpp"
#include "tools/cli/annotate/site_annotator.hpp"

namespace cisdex::cli {
namespace {

/// How much text is read before the header is written.
constexpr std::size_t kLookAhead = std::size_t{32} << 20;

/// A VCF whose top has been read ahead, to learn which names its records use.
class Input {
 public:
  Input(const AnnotateRequest& request, OwnedStream stream)
      : file(std::move(stream), request.input), used(file.header()) {
    file.check_assembly(request.contigs());
    std::size_t size = 0;
    for (Lines lines; size < kLookAhead && file.next(lines);) {
      size += lines.text.size();
      used.scan(lines);
      ahead_.push_back(std::move(lines));
    }
    if (size < kLookAhead) return;
    file.use_threads();
    if (request.input != "-" && std::filesystem::is_regular_file(request.input)) {
      scan_whole_file(request.input);
    } else {
      used.expect(request.contigs(), file.header());
    }
  }

  bool next(Lines& lines) {
    if (ahead_.empty()) return file.next(lines);
    lines = std::move(ahead_.front());
    ahead_.pop_front();
    return true;
  }

  VcfFile file;
  Declarations used;

 private:
  void scan_whole_file(const std::string& path) {
    struct Job {
      Lines lines;
      std::optional<Declarations> used;
    };
    VcfFile again(path);
    again.use_threads();
    run_pipeline<Job>([&](Job& job) { return again.next(job.lines); },
                      [&](Job& job) {
                        if (!job.used) job.used.emplace(file.header());
                        job.used->scan(job.lines);
                      },
                      [&](Job& job) { used.take(*job.used); });
  }

  std::deque<Lines> ahead_;
};

/// Appends the entries of `info` that are not `replaced`, each followed by a semicolon.
void append_other_entries(std::string_view info, std::span<const std::string> replaced,
                          std::string& out) {
  if (info == ".") return;
  while (!info.empty()) {
    const std::string_view entry = take_until(info, ';');
    const bool ours = entry.starts_with("CISDEX_") &&
                      std::ranges::count(replaced, entry.substr(0, entry.find('='))) > 0;
    if (!ours && !entry.empty()) (out += entry) += ';';
  }
}

void append_record(std::string_view line, Position position, std::span<const std::string> replaced,
                   std::span<const Column> columns, const std::vector<std::string>& values,
                   std::string& out) {
  (out += take_until(line, '\t')) += '\t';
  // Other programs would read a POS of 1e+06 as 1.
  take_until(line, '\t');
  const fmt::format_int digits(position + 1);
  out.append(digits.data(), digits.size()) += '\t';
  for (int column = 2; column < 7; ++column) {
    (out += line.empty() ? "." : take_until(line, '\t')) += '\t';
  }
  const std::size_t info_end = std::min(line.find('\t'), line.size());
  const std::size_t start = out.size();
  append_other_entries(line.substr(0, info_end), replaced, out);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (!values[i].empty()) (((out += columns[i].info_key) += '=') += values[i]) += ';';
  }
  if (out.size() == start) {
    out += '.';
  } else {
    out.pop_back();
  }
  (out += line.substr(info_end)) += '\n';
}

/// `Sink` is Output or BcfEncoder. `held` goes before the first record.
template <typename Sink>
Tally annotate_records(const AnnotateRequest& request, std::span<const Column> columns,
                       Input& input, std::string held, Sink&& sink) {
  struct Job {
    Lines lines;
    std::optional<SiteAnnotator> annotator;
    std::string text;
    Tally tally;
  };
  const auto annotate = [&](Job& job) {
    if (!job.annotator) job.annotator.emplace(request.store, columns);
    job.text.clear();
    job.lines.for_each(input.file.path(), [&](std::string_view line) {
      if (const auto record = VcfRecord::parse(line)) {
        append_record(line, record->position, request.replaced, columns,
                      job.annotator->values(*record, job.tally), job.text);
      }
    });
  };
  AssemblyCheck check(input.file.path(), request.contigs());
  const auto write = [&](Job& job) {
    check.add(std::exchange(job.tally, {}));
    if (check.settled()) {
      sink.write(std::exchange(held, {}));
      sink.write(job.text);
    } else {
      held += job.text;
    }
  };
  run_pipeline<Job>([&](Job& job) { return input.next(job.lines); }, annotate, write);
  const Tally tally = check.finish();
  sink.write(held);
  sink.commit();
  return tally;
}

}  // namespace

Tally annotate_vcf(const AnnotateRequest& request, OwnedStream stream) {
  std::optional<Output> text;  // opened first, so that an existing file is refused at once
  if (request.type != OutputType::kBcf) {
    text.emplace(request.output, request.force, request.type == OutputType::kBgzf);
  }
  Input input(request, std::move(stream));
  const std::vector<Column> columns = info_columns(request);
  std::string header = input.used.complete(input.file.header(), columns);
  if (text) return annotate_records(request, columns, input, std::move(header), *text);
  return annotate_records(request, columns, input, {}, BcfEncoder(request, std::move(header)));
}

}  // namespace cisdex::cli
