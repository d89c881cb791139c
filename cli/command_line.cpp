#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <utility>

#include "cli/console.h"
#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/io/wildcards.h"
#include "decoders/platform/interruption.h"
#include "decoders/platform/system.h"
#include "decoders/platform/terminal.h"

namespace acreplay::cli {

#define ACREPLAY_COMMAND(name) void define_##name(Command& command);
#include "command_list.inc"
#undef ACREPLAY_COMMAND

namespace {

void define_commands(Command& program) {
  const auto define = [&](std::string name, void (*definition)(Command&)) {
    std::ranges::replace(name, '_', '-');
    Command command = program.subcommand(name);
    definition(command);
  };
#define ACREPLAY_COMMAND(name) define(#name, define_##name);
#include "command_list.inc"
#undef ACREPLAY_COMMAND
}

template <class App>
void set_manners(App& app) {
  app.allow_windows_style_options(false);  // Or /logs/walk.log would be one.
  // Newer versions of CLI11 would break the lines of the examples.
  if constexpr (requires { app.get_formatter()->enable_footer_formatting(false); }) {
    app.get_formatter()->enable_footer_formatting(false);
    app.get_formatter()->enable_description_formatting(false);
  }
}

// CLI11 would only say that a subcommand is required.
void refuse_unknown_command(CLI::App& app, std::string_view word) {
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
  if (word.starts_with('-') || std::ranges::find(names, word) != names.end()) return;
  throw InputError("", "unknown command " + in_quotes(word), suggest(word, names));
}

std::string help_command(const CLI::App& app) {
  const std::vector<CLI::App*> chosen = app.get_subcommands();
  return app.get_name() + ' ' + (chosen.empty() ? "--help" : help_command(*chosen.front()));
}

// Windows' shells leave wildcards to the program. Those in a value such as that of --only are not for files.
std::vector<std::string> with_wildcards_expanded(const CLI::App& program,
                                                 std::span<const char* const> words) {
  std::vector<std::string> expanded;
  const CLI::App* command = &program;
  bool may_be_files = true;
  for (const std::string word : words) {
    const bool is_option = word.starts_with('-');
    for (std::string& each : may_be_files && !is_option ? expand_wildcards(word) : std::vector{word})
      expanded.push_back(std::move(each));
    for (const CLI::App* inner : command->get_subcommands({})) {
      if (inner->get_name() == word) command = inner;
    }
    const CLI::Option* option = is_option ? command->get_option_no_throw(word) : nullptr;
    const std::string value =
        option != nullptr && option->get_items_expected_max() > 0 ? option->get_type_name() : "FILE";
    may_be_files = value.starts_with("FILE") || value.starts_with("DIR") || value.starts_with("TRACE");
  }
  return expanded;
}

[[noreturn]] void refuse_extra_arguments(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining(true);
  const std::string help = "see '" + help_command(app) + "'";
  const auto option =
      std::ranges::find_if(extras, [](const std::string& word) { return word.starts_with("--"); });
  if (option == extras.end()) {
    throw InputError("",
                     fmt::format("these arguments were not expected: {}",
                                 printable(fmt::to_string(fmt::join(extras, " ")))),
                     "for several captures, name their folder; put a --port command in quotes; " + help);
  }
  const CLI::App* command = &app;
  while (!command->get_subcommands().empty()) command = command->get_subcommands().front();
  std::vector<std::string_view> names;
  for (const CLI::Option* known : command->get_options())
    names.insert(names.end(), known->get_lnames().begin(), known->get_lnames().end());
  const std::string typed = option->substr(0, option->find('='));
  const std::optional<std::string_view> near = nearest_word(std::string_view(typed).substr(2), names);
  const CLI::Option* port = command->get_option_no_throw("--port");
  const std::string on_quotes = port != nullptr && port->count() > 0
                                    ? "if it is your port's, put the whole --port command in quotes; "
                                    : "";
  throw InputError("", "there is no option " + in_quotes(typed),
                   near ? fmt::format("did you mean --{}?", *near) : on_quotes + help);
}

void parse_and_dispatch(CLI::App& app, int argc, const char* const* argv) {
  const std::span given(argv + 1, argv + argc);
  std::vector<std::string> words =
      kOnWindows ? with_wildcards_expanded(app, given) : std::vector<std::string>(given.begin(), given.end());
  std::ranges::reverse(words);  // As CLI11 wants them.
  try {
    app.parse(words);
  } catch (const CLI::ExtrasError&) {
    refuse_extra_arguments(app);
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0) throw InputError("", error.what(), "see '" + help_command(app) + "'");
    app.exit(error);
  }
  finish_output();
}

ExitCode parse_and_run(int argc, const char* const* argv) {
  CLI::App app(
      "acreplay shows where your Asheron's Call motion code departs from the retail client, and why.",
      "acreplay");
  set_manners(app);
  app.set_version_flag("--version", "acreplay " ACREPLAY_VERSION);
  ExitCode result = ExitCode::Ok;
  Command program(&app, &result);
  define_commands(program);
  // Only now, or the commands would inherit it.
  app.formatter_fn([&program](const CLI::App*, const std::string&, CLI::AppFormatMode) {
    return program_help(program.program_outline());
  });
  if (argc < 2) {
    print_error_text(app.help());
    return ExitCode::CouldNotRun;
  }
  refuse_unknown_command(app, argv[1]);
  parse_and_dispatch(app, argc, argv);
  return result;
}

ExitCode reporting_errors(const std::function<ExitCode()>& run) {
  survive_failed_writes();
  const std::shared_ptr<void> streams = prepare_standard_streams();
  try {
    return run();
  } catch (const ClosedPipe&) {
    return ExitCode{ClosedPipe::kExitStatus};
  } catch (const InputError& error) {
    print_error(error.what());
  } catch (const std::bad_alloc&) {
    print_error("out of memory; try a smaller input");
  } catch (const std::exception& error) {
    print_error(std::string("unexpected failure: ") + error.what());
  }
  return ExitCode::CouldNotRun;
}

OptionOutline outline_of(const CLI::Option& option) {
  OptionOutline outline{.is_positional = !option.nonpositional(),
                        .is_required = option.get_required(),
                        .help = option.get_description()};
  outline.names = outline.is_positional ? std::vector{option.get_name(true)}
                                        : CLI::detail::split(option.get_name(false, true), ',');
  // CLI11 tells a list of choices only as "TYPE:{a,b}".
  const std::string type = option.get_type_name();
  if (const std::size_t open = type.find('{'); open != std::string::npos) {
    outline.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
  }
  const bool takes_value = !outline.is_positional && option.get_items_expected_max() > 0;
  if (takes_value) outline.value = outline.choices.empty() ? type.substr(0, type.find(':')) : "CHOICE";
  return outline;
}

void add_outlines(const CLI::App& app, const std::string& words, ProgramOutline& program) {
  CommandOutline command{words, app.get_description()};
  const std::string footer = app.get_footer();
  for (const std::string_view line : split(footer, '\n')) {
    if (line.starts_with("  ")) command.examples.emplace_back(line.substr(2));
  }
  for (const CLI::Option* option : app.get_options()) {
    if (option != app.get_help_ptr()) command.options.push_back(outline_of(*option));
  }
  const std::vector<const CLI::App*> subcommands = app.get_subcommands({});
  for (const CLI::App* each : subcommands) command.subcommands.push_back(each->get_name());
  program.push_back(std::move(command));
  for (const CLI::App* each : subcommands) add_outlines(*each, words + ' ' + each->get_name(), program);
}

}  // namespace

ExitCode exit_code(Verdict verdict) {
  if (verdict == Verdict::Inconclusive) return ExitCode::Inconclusive;
  return verdict == Verdict::Match ? ExitCode::Ok : ExitCode::Diverged;
}

Option Option::required() const { return Option(option_->required()); }
Option Option::value_name(const std::string& name) const { return Option(option_->type_name(name)); }
Option Option::comma_separated() const { return Option(option_->delimiter(',')); }
Option Option::excludes(Option other) const { return Option(option_->excludes(other.option_)); }
Option Option::needs(Option other) const { return Option(option_->needs(other.option_)); }

Option Option::checked_by(std::function<void(const std::string& value)> check) const {
  return Option(option_->each(std::move(check)));
}

Option Option::one_of(const std::vector<std::string>& choices) const {
  return Option(option_->type_name("")->transform(CLI::IsMember(choices, CLI::ignore_case)));
}

Option Option::between(double least, double most) const {
  const auto complaint = [least, most](const std::string& text) {
    const std::optional<double> value = parse_double(text);
    if (value && *value >= least && *value <= most) return std::string();
    return in_quotes(text) + " is not a number from " + CLI::detail::to_string(least) + " to " +
           CLI::detail::to_string(most);
  };
  return Option(option_->check(complaint));
}

void Command::describe(const std::string& summary, const std::string& example) {
  app_->description(summary);
  app_->footer("Example:\n  " + CLI::detail::find_and_replace(example, "\n", "\n  "));
}

Command Command::subcommand(const std::string& name) {
  app_->require_subcommand(1);
  return {app_->add_subcommand(name)->require_subcommand(0), result_};
}

Option Command::flag(const std::string& names, bool& value, const std::string& help) {
  return Option(app_->add_flag(names, value, help));
}

template <class Value>
Option Command::option(const std::string& names, Value& value, const std::string& help) {
  CLI::Option* option = app_->add_option(names, value, help);
  // A list takes one value each time it is named, so that it cannot swallow a positional argument.
  if (option->nonpositional()) option->allow_extra_args(false);
  return Option(option->type_name(option->nonpositional() ? "VALUE" : ""));
}

template Option Command::option(const std::string&, std::string&, const std::string&);
template Option Command::option(const std::string&, std::uint32_t&, const std::string&);
template Option Command::option(const std::string&, std::uint64_t&, const std::string&);
template Option Command::option(const std::string&, double&, const std::string&);
template Option Command::option(const std::string&, std::optional<std::string>&, const std::string&);
template Option Command::option(const std::string&, std::optional<std::uint32_t>&, const std::string&);
template Option Command::option(const std::string&, std::optional<std::uint64_t>&, const std::string&);
template Option Command::option(const std::string&, std::optional<double>&, const std::string&);
template Option Command::option(const std::string&, std::vector<std::string>&, const std::string&);

Option Command::find(const std::string& name) const { return Option(app_->get_option(name)); }

void Command::on_run(std::function<ExitCode()> run) {
  app_->callback([result = result_, run = std::move(run)] { *result = run(); });
}

ProgramOutline Command::program_outline() const {
  const CLI::App* root = app_;
  while (root->get_parent() != nullptr) root = root->get_parent();
  ProgramOutline program;
  add_outlines(*root, root->get_name(), program);
  return program;
}

std::vector<std::string> Command::arguments() const {
  std::vector<std::string> named, positional{"--"};
  for (const CLI::Option* option : app_->get_options()) {
    for (const std::string& value : option->results()) {
      if (!option->nonpositional()) {
        positional.push_back(value);
      } else if (value.empty()) {
        named.insert(named.end(), {option->get_name(), value});
      } else {
        named.push_back(option->get_name() + '=' + value);
      }
    }
  }
  named.insert(named.end(), positional.begin(), positional.end());
  return named;
}

ExitCode run_command_line(int argc, const char* const* argv) {
  const ExitCode code = reporting_errors([&] { return parse_and_run(argc, argv); });
  // `git bisect run` would take a mistyped option for a bad commit. This status stops it.
  constexpr ExitCode kStopBisecting{128};
  const bool is_bisecting =
      std::ranges::count(std::span(argv, argv + argc), std::string_view("--bisect")) > 0;
  return is_bisecting && code == ExitCode::CouldNotRun ? kStopBisecting : code;
}

ExitCode run_single_command(int argc, const char* const* argv, const std::string& name,
                            void (*define)(Command&)) {
  return reporting_errors([&] {
    CLI::App app("", name);
    set_manners(app);
    ExitCode result = ExitCode::Ok;
    Command command(&app, &result);
    define(command);
    parse_and_dispatch(app, argc, argv);
    return result;
  });
}

}  // namespace acreplay::cli
