#include "decoders/platform/shell.h"

#include <algorithm>

namespace acreplay::inline platform {
namespace {

bool is_plain(std::string_view text, std::string_view harmless_marks) {
  return !text.empty() && std::ranges::all_of(text, [&](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           harmless_marks.find(c) != std::string_view::npos;
  });
}

// A Windows program takes backslashes as they are, unless a quote follows them.
void double_last_backslashes(std::string& text) {
  text.append(text.size() - (text.find_last_not_of('\\') + 1), '\\');
}

// Quotes cannot hold a quote, so that stands outside them, behind a caret. Nor do they keep cmd from
// expanding %NAME%, so each of several % is followed by an empty piece of a variable.
std::string quoted_for_cmd(std::string_view text, bool stands_in_quotes) {
  std::string word;
  bool is_open = stands_in_quotes;
  const bool may_name_variable = std::ranges::count(text, '%') > 1;
  const auto set_open = [&](bool open) {
    if (open == is_open) return;
    double_last_backslashes(word);
    word += '"';
    is_open = open;
  };
  for (const char c : text) {
    set_open(c != '"');
    word += c == '%' && may_name_variable ? "%%cd:~,%" : c == '"' ? R"(\^")" : std::string(1, c);
  }
  set_open(stands_in_quotes);
  return word.empty() && !stands_in_quotes ? R"("")" : word;
}

std::string quoted_within(char quote, std::string_view text, Shell shell) {
  if (quote == 0) return shell_word(text, shell);
  if (shell == Shell::Cmd) return quoted_for_cmd(text, true);
  return quote + shell_word(text, shell) + quote;  // Step out of the quotes, and back in.
}

}  // namespace

std::string shell_word(std::string_view text, Shell shell) {
  if (is_plain(text, shell == Shell::Sh ? "_-+=.,/:@%" : R"(_-+./:\)")) return std::string(text);
  if (shell == Shell::Cmd) return quoted_for_cmd(text, false);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string fill_in_command(std::string_view command,
                            const std::vector<std::pair<std::string_view, std::string>>& values,
                            Shell shell) {
  std::string filled;
  char quote = 0;
  while (!command.empty()) {
    const auto value =
        std::ranges::find_if(values, [&](const auto& each) { return command.starts_with(each.first); });
    if (value != values.end()) {
      filled += quoted_within(quote, value->second, shell);
      command.remove_prefix(value->first.size());
      continue;
    }
    const char c = command.front();
    const bool is_quote = c == '"' || (c == '\'' && shell == Shell::Sh);
    if (is_quote && (quote == 0 || quote == c)) quote = quote == 0 ? c : '\0';
    const bool escapes = shell == Shell::Sh ? c == '\\' && quote != '\'' : c == '^' && quote == 0;
    const std::string_view taken = command.substr(0, escapes ? 2 : 1);
    filled += taken;
    command.remove_prefix(taken.size());
  }
  return filled;
}

std::string windows_argument(std::string_view text) {
  std::string word = "\"";
  for (const char c : text) {
    if (c == '"') {
      double_last_backslashes(word);
      word += '\\';
    }
    word += c;
  }
  double_last_backslashes(word);
  return word + '"';
}

std::string first_word_for_cmd(std::string_view command) {
  command.remove_prefix(std::min(command.find_first_not_of(" \t"), command.size()));
  bool is_quoted = false;
  const auto end = std::ranges::find_if(command, [&](char c) {
    is_quoted = is_quoted != (c == '"');
    return !is_quoted && std::string_view(" \t&|<>").find(c) != std::string_view::npos;
  });
  return {command.begin(), end};
}

std::string with_program_for_cmd(std::string command) {
  const std::string program = first_word_for_cmd(command);
  const auto start = command.begin() + static_cast<std::ptrdiff_t>(command.find(program));
  std::replace(start, start + std::ssize(program), '/', '\\');
  return command;
}

}  // namespace acreplay::inline platform
