#include <htslib/hts_log.h>
#include <tbb/global_control.h>

#include <csignal>
#include <cstdio>
#include <optional>

#include "cisdex/error.hpp"
#include "tools/cli/command.hpp"
#include "tools/cli/terminal.hpp"

namespace cisdex::cli {
namespace {

void run(int argc, char** argv) {
  const Commands commands = all_commands();
  const Invocation invocation = parse_command_line(commands, argc, argv);
  if (invocation.command == nullptr) return;
  std::optional<tbb::global_control> threads;
  if (invocation.threads > 0) {
    threads.emplace(tbb::global_control::max_allowed_parallelism, invocation.threads);
  }
  Reporter silent;
  Terminal terminal;
  invocation.command->run(invocation.quiet ? silent : terminal);
}

}  // namespace
}  // namespace cisdex::cli

int main(int argc, char** argv) {
  hts_set_log_level(HTS_LOG_OFF);  // failures are reported once, as exceptions
  std::signal(SIGPIPE, SIG_DFL);   // `| head` ends us quietly, whatever the parent had set
  std::signal(SIGXFSZ, SIG_IGN);   // a file size limit is then an ordinary write error
  try {
    cisdex::cli::run(argc, argv);
    return 0;
  } catch (const cisdex::UsageError& error) {
    std::fprintf(stderr, "cisdex: %s\nRun with --help for usage.\n", error.what());
    return 2;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cisdex: error: %s\n", error.what());
    return 1;
  }
}
