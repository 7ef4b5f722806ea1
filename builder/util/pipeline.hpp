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
/// `work(job)` on all threads, and `drain(job)` one at a time in the order filled. More pairs of
/// `work` and `drain` may follow. A few Job objects are reused, with whatever they hold, which
/// bounds memory and keeps buffers warm.
template <typename Job, typename Fill, typename... Steps>
void run_pipeline(Fill fill, Steps... steps) {
  static_assert(sizeof...(steps) % 2 == 0);
  using tbb::filter_mode;
  std::vector<Job> jobs(2 * thread_count());
  std::size_t filled = 0;
  auto chain =
      tbb::make_filter<void, Job*>(filter_mode::serial_in_order, [&](tbb::flow_control& control) {
        Job* job = &jobs[filled++ % jobs.size()];
        if (!fill(*job)) control.stop();
        return job;
      });
  bool parallel = false;
  const auto append = [&](auto& step) {
    parallel = !parallel;
    const auto mode = parallel ? filter_mode::parallel : filter_mode::serial_in_order;
    chain = chain & tbb::make_filter<Job*, Job*>(mode, [&step](Job* job) {
              step(*job);
              return job;
            });
  };
  (append(steps), ...);
  tbb::parallel_pipeline(jobs.size(),
                         chain & tbb::make_filter<Job*, void>(filter_mode::parallel, [](Job*) {}));
}

}  // namespace cisdex
