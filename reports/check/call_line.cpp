#include "reports/check/call_line.h"

#include <fmt/format.h>

#include "decoders/trace/call_text.h"

namespace acreplay::check_report {

CallLine::CallLine(const LoggedCall& call, const Form& form) {
  if (form.counter_columns > 0) {
    words_.push_back({fmt::format("{:>{}}", call.counter ? fmt::format("[{}]", *call.counter) : "",
                                  form.counter_columns)});
  }
  words_.push_back({std::string(call.name()) + ':', form.marks_name});
  const std::size_t first_field = words_.size();
  for (const std::size_t field : fields_in(call.known_fields() & ~form.hidden)) {
    std::string text = fmt::format("{}={}", call.field_name(field), value_text(call, field));
    const std::string word = value_in_words(call, field, form.numbering);
    const bool is_name = field < info(call.function).fields.size() && !is_float_field(call.function, field) &&
                         call.values[field].bits != 0 && word[0] >= 'A';
    if (is_name) text += '(' + word + ')';
    if (form.is_in_words) text = fmt::format("{}={}", call.field_name(field), word);
    words_.push_back({text, (form.marked & field_bit(field)) != 0});
  }
  if (form.is_in_words && words_.size() == first_field) words_.back().text.pop_back();
  shorten(first_field, form.most_columns);
}

void CallLine::shorten(std::size_t first_field, std::size_t most_columns) {
  if (columns() <= most_columns) return;
  words_.push_back({"..."});
  for (const bool marked : {false, true}) {
    const std::size_t kept = first_field + (marked ? 1 : 0);
    for (std::size_t at = words_.size() - 1; at > kept && columns() > most_columns; --at) {
      if (words_[at - 1].is_marked == marked)
        words_.erase(words_.begin() + static_cast<std::ptrdiff_t>(at) - 1);
    }
  }
}

std::string CallLine::text(const TerminalStyle& style, Tone tone) const {
  std::string line;
  for (const Word& word : words_) line += (word.is_marked ? style.paint(tone, word.text) : word.text) + ' ';
  line.pop_back();
  return line;
}

std::string CallLine::marked_text(const TerminalStyle& style, Tone tone) const {
  std::string carets;
  for (const Word& word : words_) carets.append(word.text.size(), word.is_marked ? '^' : ' ').push_back(' ');
  carets.erase(carets.find_last_not_of(' ') + 1);
  return text(style, tone) + (carets.empty() ? "" : '\n' + style.paint(tone, carets));
}

std::size_t CallLine::columns() const {
  std::size_t total = words_.size() - 1;
  for (const Word& word : words_) total += word.text.size();
  return total;
}

}  // namespace acreplay::check_report
