#pragma once

#include <tbb/global_control.h>
#include <tbb/parallel_pipeline.h>

#include <cstddef>
#include <vector>

namespace cisdex {

/// The number of threads that parallel work may use.
inline std::size_t thread_count() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
}

/// Streams jobs through three steps: `fill(job)` one at a time until it returns false,
/// `work(job)` on all threads, and `drain(job)` one at a time in the order filled. A few Job
/// objects are reused, with whatever they hold, which bounds memory and keeps buffers warm.
template <typename Job, typename Fill, typename Work, typename Drain>
void run_pipeline(Fill fill, Work work, Drain drain) {
  std::vector<Job> jobs(2 * thread_count());
  std::size_t filled = 0;
  const auto first = [&](tbb::flow_control& control) {
    Job* job = &jobs[filled++ % jobs.size()];
    if (!fill(*job)) control.stop();
    return job;
  };
  const auto second = [&](Job* job) {
    work(*job);
    return job;
  };
  const auto third = [&](Job* job) { drain(*job); };
  tbb::parallel_pipeline(
      jobs.size(), tbb::make_filter<void, Job*>(tbb::filter_mode::serial_in_order, first) &
                       tbb::make_filter<Job*, Job*>(tbb::filter_mode::parallel, second) &
                       tbb::make_filter<Job*, void>(tbb::filter_mode::serial_in_order, third));
}

}  // namespace cisdex
