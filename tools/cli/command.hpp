#pragma once

#include <memory>
#include <string>
#include <vector>

#include "builder/util/reporter.hpp"
#include "tools/cli/arguments.hpp"

namespace cisdex::cli {

struct Usage {
  std::string name;  ///< Two words make a subcommand of a group: "evaluate windows".
  std::string summary;
  std::string example;  ///< One or more whole command lines.
};

/// One subcommand. It reports failure by throwing: UsageError exits with 2, anything else with 1.
class Command {
 public:
  virtual ~Command() = default;

  virtual Usage usage() const = 0;
  virtual void declare(Arguments& arguments) = 0;
  virtual void run(Reporter& reporter) = 0;
};

using Commands = std::vector<std::unique_ptr<Command>>;

/// Every command, in the order of --help.
Commands all_commands();

/// What the command line asked for.
struct Invocation {
  Command* command = nullptr;  ///< Null once help or the version has been printed.
  int threads = 0;             ///< 0 for all that the process may use.
  bool quiet = false;
};

/// Throws UsageError.
Invocation parse_command_line(const Commands& commands, int argc, char** argv);

}  // namespace cisdex::cli
