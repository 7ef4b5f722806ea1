#include "tools/cli/command.hpp"

namespace cisdex::cli {

// Each is defined in the file of its name under commands/.
std::unique_ptr<Command> train_command();
std::unique_ptr<Command> score_command();

Commands all_commands() {
  Commands commands;
  commands.push_back(train_command());
  commands.push_back(score_command());
  return commands;
}

}  // namespace cisdex::cli
