#include "cli/outline.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <stdexcept>

#include "decoders/io/text.h"

namespace acreplay::cli {
namespace {

struct Job {
  std::string_view title, commands;
};

constexpr auto kJobs = std::to_array<Job>({
    {"Judge what a client or a server sends", "record audit"},
    {"Compare motion code with retail", "check diff explain view"},
    {"Test your own port, here or in CI", "run fuzz shrink init bless report"},
    {"Look into a capture or a log", "inspect timeline decode replay convert"},
    {"Make evidence, or share it", "cdb-script cases scrub"},
    {"Other", "hits port manual"},
});

constexpr const char* kHelpEnd = R"(
'acreplay COMMAND --help' gives a command's options. 'acreplay --version' gives the version.
Exit status: 0 match, 1 diverged, 2 could not run, 3 inconclusive.
)";

constexpr const char* kManualEnd = R"(.SH EXIT STATUS
.TP
0
match: something was compared, and nothing differs
.TP
1
diverged
.TP
2
it could not run: bad input or usage
.TP
3
inconclusive: nothing could be compared
.SH ENVIRONMENT
.TP
.BR ACREPLAY_DATA ", " ACDREAM_DAT_DIR
The default of \fB\-\-data\fR.
.TP
.BR NO_COLOR ", " FORCE_COLOR
Turn colour off on a terminal, or on for a pipe.
.TP
.B CI
While it is set, \fBbless\fR does not run.
.SH FILES
.TP
.I .acreplay/reports.db
The stored runs, regressions and sign\-offs.
.TP
.I share/acreplay
The built\-in suite and the examples, beside the program's \fIbin\fR.
.TP
.I share/doc/acreplay
The manual, with a page for each job and format.
)";

// Where no word is offered, `-o default` offers files.
constexpr const char* kCompletion = R"sh(# bash completion for acreplay, as `acreplay manual bash` writes it.
_acreplay() {{
  local -A subcommands=(
{}  ) options=(
{}  ) values=(
{}  )
  local command=acreplay word offered current=${{COMP_WORDS[COMP_CWORD]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ " ${{subcommands[$command]-}} " == *" $word "* ]] && command+=" $word"
  done
  local option="$command ${{COMP_WORDS[COMP_CWORD-1]}}"
  if [[ ${{values[$option]+set}} ]]; then
    offered=${{values[$option]}}
  elif [[ $current == -* ]]; then
    offered=${{options[$command]-}}
  else
    offered=${{subcommands[$command]-}}
  fi
  mapfile -t COMPREPLY < <(compgen -W "$offered" -- "$current")
}}
complete -o default -F _acreplay acreplay
)sh";

// One line of text that roff takes as it is.
std::string roff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text) {
    if (c == '\\' || c == '-' || c == '\'') {
      escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : "\\(aq";
    } else {
      escaped += c == '\n' ? ' ' : c;
    }
  }
  return escaped;
}

std::string manual_section(const CommandOutline& command) {
  std::string usage = command.words, options;
  for (const OptionOutline& option : command.options) {
    const std::string names = fmt::format("{}", fmt::join(option.names, ", "));
    if (option.is_positional) usage += option.is_required ? ' ' + names : " [" + names + ']';
    const std::string value =
        option.choices.empty() ? option.value : fmt::format("{}", fmt::join(option.choices, "|"));
    options += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(names), roff(value), roff(option.help));
  }
  std::string examples;
  for (const std::string& example : command.examples) examples += roff(example) + '\n';
  return fmt::format(".SS {}\n{}\n{}.PP\n.EX\n{}.EE\n", roff(usage), roff(command.summary), options,
                     examples);
}

}  // namespace

std::string program_help(const ProgramOutline& program) {
  std::string help = program.front().summary + "\n\nUsage: acreplay COMMAND [OPTIONS]\n";
  std::size_t listed = 0;
  for (const Job& job : kJobs) {
    help += fmt::format("\n{}:\n", job.title);
    for (const std::string_view name : split(job.commands, ' ')) {
      const auto command =
          std::ranges::find(program, "acreplay " + std::string(name), &CommandOutline::words);
      if (command == program.end()) continue;
      help += fmt::format("  {:<12}{}\n  {:<14}{}\n", name, command->summary, "", command->examples.front());
      ++listed;
    }
  }
  if (listed != program.front().subcommands.size())
    throw std::logic_error("a command is in none of the help's jobs");
  return help + kHelpEnd;
}

std::string manual_page(const ProgramOutline& program) {
  std::string page = fmt::format(
      ".TH ACREPLAY 1 \"\" \"acreplay {}\"\n.SH NAME\n"
      "acreplay \\- conformance harness and trace differ for Asheron's Call's motion system\n"
      ".SH SYNOPSIS\n.B acreplay\n.I COMMAND\n.RI [ OPTION ]...\n.SH DESCRIPTION\n{}\n"
      "An input's kind is told from its content, and \\- is standard input.\n.SH COMMANDS\n",
      ACREPLAY_VERSION, roff(program.front().summary));
  for (const CommandOutline& command : std::span(program).subspan(1)) page += manual_section(command);
  return page + kManualEnd;
}

std::string bash_completion(const ProgramOutline& program) {
  const auto row = [](const std::string& key, const std::vector<std::string>& words) {
    return fmt::format("    ['{}']='{}'\n", key, fmt::join(words, " "));
  };
  std::string subcommands, options, values;
  for (const CommandOutline& command : program) {
    std::vector<std::string> names{"--help"};
    for (const OptionOutline& option : command.options) {
      if (option.is_positional) {
        if (!option.choices.empty()) subcommands += row(command.words, option.choices);
        continue;
      }
      for (const std::string& name : option.names) {
        names.push_back(name);
        if (!option.value.empty()) values += row(command.words + ' ' + name, option.choices);
      }
    }
    options += row(command.words, names);
    if (!command.subcommands.empty()) subcommands += row(command.words, command.subcommands);
  }
  return fmt::format(fmt::runtime(kCompletion), subcommands, options, values);
}

}  // namespace acreplay::cli
