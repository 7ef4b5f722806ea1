#include "tools/cli/query_runner.hpp"

#include <fmt/format.h>

#include "builder/util/pipeline.hpp"

namespace cisdex::cli {
namespace {

/// A job's text then fits a core's cache, and is written before it has left.
constexpr Position kPositionsPerJob = 4 * kBlockSize;
/// A lookup takes about as long as printing this many positions.
constexpr Position kLookupCost = 32;

/// Deals targets out in jobs of even size, cutting regions as it must.
class Dealer {
 public:
  Dealer(std::span<const Target> targets, const RegionSet& built)
      : targets_(targets), built_(built) {}

  bool deal(std::vector<Target>& job) {
    job.clear();
    for (Position cost = 0; cost < kPositionsPerJob && !(parts_.empty() && targets_.empty());) {
      if (parts_.empty()) {
        take_target(job);
        cost += kLookupCost;
        continue;
      }
      Region part = parts_.back();
      part.end = std::min(part.end, round_down(part.begin, kPositionsPerJob) + kPositionsPerJob);
      parts_.back().begin = part.end;
      if (parts_.back().size() == 0) parts_.pop_back();
      job.emplace_back(part);
      cost += part.size();
    }
    return !job.empty() || !done();
  }

  bool done() const { return parts_.empty() && targets_.empty(); }

  Position unbuilt_positions = 0;

 private:
  void take_target(std::vector<Target>& job) {
    if (const Region* region = std::get_if<Region>(&targets_.front())) {
      parts_ = built_.within(*region);
      std::ranges::reverse(parts_);
      unbuilt_positions += region->size();
      for (const Region& part : parts_) unbuilt_positions -= part.size();
    } else {
      job.push_back(targets_.front());
    }
    targets_ = targets_.subspan(1);
  }

  std::span<const Target> targets_;
  const RegionSet& built_;
  std::vector<Region> parts_;  // of the current region, last first
};

}  // namespace

struct QueryRunner::Job {
  Lines lines;
  std::vector<Target> targets;
  std::optional<Cursor> cursor;
  std::string text;
  Misses misses;
};

void QueryRunner::append_unknown(const std::string& id, Job& job) const {
  writer_.append_unknown(id, job.text);
  if (job.misses.unknown_ids++ == 0) job.misses.one_unknown_id = id;
}

void QueryRunner::work(Job& job) const {
  if (!job.cursor) job.cursor = store_.cursor();
  Cursor& cursor = *job.cursor;
  for (const Target& target : job.targets) {
    if (const auto* region = std::get_if<Region>(&target)) {
      writer_.append(cursor, *region, job.text);
    } else if (const auto* variant = std::get_if<Variant>(&target)) {
      const Hit hit = cursor.find(*variant);
      job.misses.variants.add(hit.status());
      writer_.append(hit, job.text);
    } else if (const auto* id = std::get_if<RsId>(&target)) {
      const std::vector<Hit> hits = cursor.find(*id);
      if (hits.empty()) append_unknown(id->text(), job);
      for (const Hit& hit : hits) {
        job.misses.variants.add(hit.status());
        writer_.append(hit, job.text);
      }
    } else {
      append_unknown(std::get<Unknown>(target).text, job);
    }
  }
}

void QueryRunner::finish(Job& job) {
  output_.write(job.text);
  job.text.clear();
  const Misses found = std::exchange(job.misses, {});
  misses_.variants += found.variants;
  if (misses_.unknown_ids == 0) misses_.one_unknown_id = found.one_unknown_id;
  misses_.unknown_ids += found.unknown_ids;
}

void QueryRunner::answer(std::span<const Target> targets) {
  Dealer dealer(targets, store_.store().state().catalog().built);
  // The first job runs here, so that a small query never waits for threads to start.
  Job first;
  dealer.deal(first.targets);
  work(first);
  finish(first);
  if (!dealer.done()) {
    run_pipeline<Job>([&](Job& job) { return dealer.deal(job.targets); },
                      [&](Job& job) { work(job); }, [&](Job& job) { finish(job); });
  }
  misses_.unbuilt_positions += dealer.unbuilt_positions;
}

void QueryRunner::answer(TextFile& list) {
  const auto parse_and_work = [&](Job& job) {
    job.targets.clear();
    job.lines.for_each(list.path(), [&](std::string_view line) {
      parse_id_line(line, store_.store().contigs(), job.targets);
    });
    work(job);
  };
  run_pipeline<Job>([&](Job& job) { return list.next(job.lines); }, parse_and_work,
                    [&](Job& job) { finish(job); });
}

void QueryRunner::summarize(Reporter& reporter) const {
  const Tally& variants = misses_.variants;
  if (variants[Status::kOk] < variants.total()) reporter.note(variants.summary());
  if (misses_.unknown_ids > 0) {
    const bool is_contig = store_.store().contigs().find(misses_.one_unknown_id).has_value();
    reporter.note(fmt::format("the store lacks {}, such as {}{}",
                              counted(misses_.unknown_ids, "identifier"),
                              quote(misses_.one_unknown_id),
                              is_contig ? "; a file of regions or positions goes to -R" : ""));
  }
  if (misses_.unbuilt_positions > 0) {
    reporter.note(
        fmt::format("{} of the positions asked for are outside the regions that were built",
                    misses_.unbuilt_positions));
  }
}

}  // namespace cisdex::cli
