#include "tools/cli/command.hpp"

namespace cisdex::cli {

// Each is defined in the file of its name under commands/.
std::unique_ptr<Command> build_command();
std::unique_ptr<Command> query_command();
std::unique_ptr<Command> annotate_command();
std::unique_ptr<Command> explain_command();
std::unique_ptr<Command> info_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> add_command();
std::unique_ptr<Command> remove_command();
std::unique_ptr<Command> merge_command();
std::unique_ptr<Command> import_command();
std::unique_ptr<Command> export_command();
std::unique_ptr<Command> train_command();
std::unique_ptr<Command> score_command();
std::unique_ptr<Command> evaluate_windows_command();
std::unique_ptr<Command> evaluate_networks_command();
std::unique_ptr<Command> evaluate_variants_command();
std::unique_ptr<Command> evaluate_effects_command();
std::unique_ptr<Command> evaluate_sets_command();
std::unique_ptr<Command> footprint_command();
std::unique_ptr<Command> cobind_command();

Commands all_commands() {
  Commands commands;
  commands.push_back(build_command());
  commands.push_back(query_command());
  commands.push_back(annotate_command());
  commands.push_back(explain_command());
  commands.push_back(info_command());
  commands.push_back(verify_command());
  commands.push_back(add_command());
  commands.push_back(remove_command());
  commands.push_back(merge_command());
  commands.push_back(import_command());
  commands.push_back(export_command());
  commands.push_back(train_command());
  commands.push_back(score_command());
  commands.push_back(evaluate_windows_command());
  commands.push_back(evaluate_networks_command());
  commands.push_back(evaluate_variants_command());
  commands.push_back(evaluate_effects_command());
  commands.push_back(evaluate_sets_command());
  commands.push_back(footprint_command());
  commands.push_back(cobind_command());
  return commands;
}

}  // namespace cisdex::cli
