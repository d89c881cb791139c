#include "decoders/platform/shell.h"

#include <algorithm>

namespace acreplay::inline platform {
namespace {

std::string quoted_within(char quote, std::string_view text) {
  if (quote == 0) return shell_word(text);
  return quote + shell_word(text) + quote;  // Step out of the quotes, and back in.
}

}  // namespace

std::string shell_word(std::string_view text) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:@%";
  if (!text.empty() && text.find_first_not_of(kPlain) == std::string_view::npos) return std::string(text);
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

std::string fill_in_command(std::string_view command,
                            const std::vector<std::pair<std::string_view, std::string>>& values) {
  std::string filled;
  char quote = 0;
  while (!command.empty()) {
    const auto value =
        std::ranges::find_if(values, [&](const auto& each) { return command.starts_with(each.first); });
    if (value != values.end()) {
      filled += quoted_within(quote, value->second);
      command.remove_prefix(value->first.size());
      continue;
    }
    const char c = command.front();
    if ((c == '\'' || c == '"') && (quote == 0 || quote == c)) quote = quote == 0 ? c : '\0';
    const std::string_view taken = command.substr(0, c == '\\' && quote != '\'' ? 2 : 1);
    filled += taken;
    command.remove_prefix(taken.size());
  }
  return filled;
}

}  // namespace acreplay::inline platform
