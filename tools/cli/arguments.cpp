#include "tools/cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cisdex/error.hpp"
#include "schema/text.hpp"
#include "tools/cli/command.hpp"

namespace cisdex::cli {
namespace {

/// The subcommand called `name`, inside its group if the name has two words.
CLI::App* add_command(CLI::App& app, const Usage& usage) {
  const auto words = split(usage.name, ' ');
  CLI::App* parent = &app;
  if (words.size() > 1) {
    const std::string group(words[0]);
    const auto found = app.get_subcommands([&](CLI::App* a) { return a->get_name() == group; });
    parent = found.empty() ? app.add_subcommand(group) : found.front();
    const std::string before = parent->get_description();
    parent->description(fmt::format("{}{}", before.empty() ? "One of: " : before + ", ", words[1]));
    if (found.empty()) parent->footer("Example:\n  " + usage.example);
  }
  return parent->add_subcommand(std::string(words.back()), usage.summary)
      ->footer("Example:\n  " + usage.example);
}

/// The innermost subcommand that the command line reached.
const CLI::App& reached(const CLI::App& app) {
  const auto below = app.get_subcommands();
  return below.empty() ? app : reached(*below.front());
}

/// A complaint about the first word that was not understood, or empty.
std::string unknown_word(const CLI::App& root) {
  const CLI::App& app = reached(root);
  const std::vector<std::string> left = root.remaining(true);
  if (left.empty()) return {};
  const std::string& word = left.front();
  std::vector<std::string> names;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : app.get_options()) {
      for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
    }
    const std::string flag = word.substr(0, word.find('='));
    return fmt::format("no option {}; {}", quote(flag), suggest(flag, names));
  }
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (names.empty()) return "unexpected argument " + quote(word);
  return fmt::format("no command {}; {}", quote(word), suggest(word, names));
}

/// Text as roff reads it literally.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\n' ? "\n\\&" : std::string{c};
  }
  return escaped;
}

std::string man_page(const Commands& commands) {
  std::string page = R"(.TH CISDEX 1 "" "cisdex )" CISDEX_VERSION R"("
.SH NAME
cisdex \- precomputed effects of every SNV on open chromatin
.SH SYNOPSIS
.B cisdex
.I command
.RI [ options ]
.SH DESCRIPTION
Data goes to standard output and messages to standard error.
Every command takes \fB\-t\fR, \fB\-\-threads\fR \fIN\fR and \fB\-q\fR, \fB\-\-quiet\fR.
.SH EXIT STATUS
0 on success, 1 on bad input or a failed read or write, 2 on bad usage.
.SH COMMANDS
)";
  for (const auto& command : commands) {
    const Usage usage = command->usage();
    CLI::App app;
    app.set_help_flag();
    Arguments arguments(&app);
    command->declare(arguments);
    page += fmt::format(".SS cisdex {}\n{}.\n.PP\n.EX\n{}\n.EE\n", usage.name, roff(usage.summary),
                        roff(usage.example));
    for (const CLI::Option* option : app.get_options()) {
      const std::string name = option->get_positional() ? "" : option->get_name(false, true);
      const std::string value =
          option->get_items_expected_max() == 0 ? "" : option->get_type_name();
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(name), roff(value),
                          roff(option->get_description()));
    }
  }
  return page;
}

}  // namespace

Option Option::required() const { return Option(option_->required()); }
Option Option::commas() const { return Option(option_->delimiter(',')); }
Option Option::many() const { return Option(option_->allow_extra_args()); }
Option Option::group(const std::string& heading) const { return Option(option_->group(heading)); }

Option Option::choices(const std::vector<std::string>& values) const {
  return Option(option_->transform(CLI::IsMember(values, CLI::ignore_case)));
}

Option Option::range(double low, double high) const {
  return Option(option_->check([low, high](const std::string& text) {
    const auto value = parse_number(text);
    return value && *value >= low && *value <= high
               ? std::string()
               : fmt::format("takes a number from {} to {}", low, high);
  }));
}

template <typename T>
Option Arguments::add(const std::string& names, const std::string& value, T& target,
                      const std::string& help) {
  CLI::Option* option = app_->add_option(names, target, help)->type_name(value);
  if constexpr (std::is_same_v<T, std::vector<std::string>>) {
    option->allow_extra_args(option->get_positional());
  } else if constexpr (!std::is_same_v<T, std::optional<double>>) {
    if (target != T{}) option->default_str(fmt::format("{}", target));
  }
  return Option(option);
}

using Text = const std::string&;
template Option Arguments::add(Text, Text, std::string&, Text);
template Option Arguments::add(Text, Text, int&, Text);
template Option Arguments::add(Text, Text, std::int64_t&, Text);
template Option Arguments::add(Text, Text, std::uint64_t&, Text);
template Option Arguments::add(Text, Text, double&, Text);
template Option Arguments::add(Text, Text, std::optional<double>&, Text);
template Option Arguments::add(Text, Text, std::vector<std::string>&, Text);

Option Arguments::add_callback(const std::string& names, const std::string& value,
                               const std::function<void(const std::string&)>& take,
                               const std::string& help) {
  return Option(app_->add_option_function<std::string>(names, take, help)->type_name(value));
}

Option Arguments::flag(const std::string& names, bool& target, const std::string& help) {
  return Option(app_->add_flag(names, target, help));
}

Invocation parse_command_line(const Commands& commands, int argc, char** argv) {
  CLI::App app("Precomputed effects of every SNV on open chromatin", "cisdex");
  app.set_version_flag("--version", "cisdex " CISDEX_VERSION);
  app.add_flag_callback(
      "--man", [&] { throw CLI::CallForVersion(man_page(commands), 0); }, "Print the man page");
  app.require_subcommand(0, 1);
  Invocation invocation;
  for (const auto& command : commands) {
    const Usage usage = command->usage();
    CLI::App* subcommand = add_command(app, usage);
    subcommand->callback([&] { invocation.command = command.get(); });
    // Declaring every command's options would add to the start of each.
    if (argc < 2 || split(usage.name, ' ')[0] != argv[1]) continue;
    Arguments arguments(subcommand);
    command->declare(arguments);
    arguments.add("-t,--threads", "N", invocation.threads, "Threads to use (default: all cores)")
        .range(1, 4096);
    arguments.flag("-q,--quiet", invocation.quiet, "Print no notes or progress");
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return {};
  } catch (const CLI::ParseError& error) {
    const std::string unknown = unknown_word(app);
    throw UsageError(unknown.empty() ? error.what() : unknown);
  }
  if (invocation.command == nullptr) throw UsageError("a command is needed\n" + app.help());
  return invocation;
}

}  // namespace cisdex::cli
