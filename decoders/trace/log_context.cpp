#include "decoders/trace/log_context.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::inline trace {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Removes "word:" from the start of `text`, if it is there.
bool take_heading(std::string_view& text, std::string_view word) {
  if (!starts_ignoring_case(text, word) || !trim(text.substr(word.size())).starts_with(':')) return false;
  text = trim(text.substr(text.find(':') + 1));
  return true;
}

std::string_view without_prompts(std::string_view text) {
  for (;;) {
    text = trim(text);
    const std::size_t end = text.find_first_not_of("0123456789:x");
    if (end == 0 || end == std::string_view::npos || text[end] != '>') return text;
    text.remove_prefix(end + 1);
  }
}

// `bp ADDRESS`, `bu0 SYMBOL`, or a row of `bl` for an enabled one: `3 e 0051bfe0`.
bool arms_a_breakpoint(std::string_view head) {
  const std::string_view word = take_word(head);
  if (parse_u32(word)) return take_word(head) == "e";
  const bool is_verb = word.size() >= 2 && word[0] == 'b' && holds("puma", word.substr(1, 1));
  return is_verb && (word.size() == 2 || parse_u32(word.substr(2)));
}

// The name after the `[%d]` of a breakpoint's format.
std::optional<ScannedName> printed_name(std::string_view command) {
  for (std::size_t at = command.find(']'); at != std::string_view::npos; at = command.find(']', at + 1)) {
    std::optional<ScannedName> name = scan_name(command.substr(at + 1));
    if (name && name->has_colon) return name;
  }
  return std::nullopt;
}

}  // namespace

void LogContext::remark(Remark given) {
  if (remark_index_.size() >= kMostRemarks &&
      !remark_index_.contains({given.kind, given.function, given.text})) {
    given.text = "more of the same kinds, which are not listed";
  }
  const auto [known, is_new] =
      remark_index_.try_emplace({given.kind, given.function, given.text}, trace_->remarks.size());
  if (is_new) {
    trace_->remarks.push_back(std::move(given));
  } else {
    ++trace_->remarks[known->second].count;
  }
}

void LogContext::read_comment(std::string_view text, std::uint32_t line) {
  text = trim(text);
  const bool is_traced = take_heading(text, "traced");
  if (!is_traced && !take_heading(text, "origin")) return;
  if (!trace_->empty()) {
    remark(line,
           "a '# traced:' or '# origin:' line after the first call is only a comment; move it to the top");
  } else if (is_traced) {
    read_traced(text, line);
  } else {
    read_origin(text, line);
  }
}

void LogContext::read_traced(std::string_view names, std::uint32_t line) {
  std::string spaced(names);
  std::ranges::replace(spaced, ',', ' ');
  names = spaced;
  FunctionSet& declared = trace_->declared ? *trace_->declared : trace_->declared.emplace();
  for (std::string_view word = take_word(names); !word.empty(); word = take_word(names)) {
    try {
      const std::string name = plain_name(word.starts_with("::") ? word.substr(2) : word);
      declared = declared | parse_functions({&name, 1}, "");
    } catch (const InputError& unknown) {
      trace_->traces_foreign = true;
      remark(line, unknown.problem() + " in '# traced:' is not compared; " + unknown.cure());
    }
  }
}

void LogContext::read_origin(std::string_view text, std::uint32_t line) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t,;.:("));
  for (const Origin origin : {Origin::Retail, Origin::Reference, Origin::Blessed}) {
    if (!equal_ignoring_case(word, name_of(origin))) continue;
    trace_->origin = origin;
    return;
  }
  remark(line, "unknown origin " + in_quotes(word) + "; write retail, reference or blessed");
}

void LogContext::read_noise(std::string_view text, std::string_view command, std::uint32_t line) {
  const std::string folded = lowered(text.substr(0, text.size() - command.size()));
  const std::string_view head = without_prompts(folded);
  trace_->has_debugger_text |= !command.empty() || head.size() < trim(folded).size() ||
                               holds(head, "modload:") || holds(head, "windows debugger");
  if (holds(head, "memory access error")) {
    remark({line, 1, "a breakpoint's command failed with a memory access error, so that hit was lost",
            Remark::Kind::Excused});
  } else if (holds(head, "could not be resolved") || holds(head, "couldn't resolve error at")) {
    read_unresolved(text, line);
  } else if (arms_a_breakpoint(head)) {
    read_breakpoint(head, command);
  } else if ((head == "bc *" || head == "bc*") && trace_->empty()) {
    trace_->breakpoints = {};
  } else if (head.starts_with("breakpoint ") && head.ends_with(" hit")) {
    ++stops_;
  } else if (head.starts_with('[') && holds(head, "=")) {
    ++other_dialect_lines_;
  }
}

void LogContext::read_breakpoint(std::string_view head, std::string_view command) {
  const std::optional<ScannedName> name = printed_name(command);
  last_breakpoint_ = name ? find_function(name->plain) : std::nullopt;
  last_breakpoint_head_ = head;
  if (last_breakpoint_) trace_->breakpoints.add(*last_breakpoint_);
  if (name && !last_breakpoint_) trace_->traces_foreign = true;
}

// A misspelt symbol may print a well-spelt name, so the breakpoint just echoed counts too.
void LogContext::read_unresolved(std::string_view text, std::uint32_t line) {
  const std::vector<std::string_view> parts = split(text, '\'');
  std::string_view quoted = parts.size() > 2 ? parts[parts.size() - 2] : std::string_view();
  const std::string_view symbol = take_word(quoted);
  if (const auto function = find_function(plain_name(symbol))) unresolved_.add(*function);
  if (last_breakpoint_ && holds(last_breakpoint_head_, lowered(symbol))) unresolved_.add(*last_breakpoint_);
  remark(line, "the debugger could not resolve " + in_quotes(symbol) +
                   ", so that breakpoint never fired and its absence proves nothing");
}

void LogContext::remark_on_counters() {
  if (trace_->is_whole_run()) return;
  std::uint64_t jumps = 0;
  std::uint64_t lost = 0;
  std::uint32_t first_line = 0;
  for (const CounterBreak& gap : trace_->counter_breaks()) {
    const std::uint32_t line = trace_->entries()[gap.next_call].line;
    if (!gap.lost) remark(line, "the counter falls: a new recording begins here");
    if (gap.lost && jumps++ == 0) first_line = line;
    lost += gap.lost.value_or(0);
  }
  if (jumps == 0) return;
  const std::string times = jumps == 1 ? "" : " " + counted(jumps, "time") + ", first here";
  remark(first_line, fmt::format("the counter jumps{}: {} cut or lost", times, counted(lost, "hit")));
}

std::string LogContext::why_no_hits() const {
  if (!trace_->foreign_hits.empty()) return "every hit is of a function that acreplay does not know";
  if (stops_ > 0) {
    return "the debugger stopped " + counted(stops_, "time") +
           " at breakpoints without commands; record with the script of 'acreplay cdb-script'";
  }
  if (!unresolved_.empty()) return "its breakpoints could not be resolved; set them by address";
  if (!trace_->breakpoints.empty()) return "breakpoints were set, but none printed; did the client run?";
  const std::string shape = "a hit reads '[COUNTER] Class::function: key=value ...'";
  if (other_dialect_lines_ == 0) return "no line has the shape of one; " + shape;
  return "it has " + counted(other_dialect_lines_, "line") + " in another dialect; " + shape;
}

void LogContext::finish() {
  trace_->breakpoints = trace_->breakpoints - unresolved_;
  if (trace_->declared) trace_->declared = *trace_->declared - (unresolved_ - trace_->occurring());
  remark_on_counters();
  std::ranges::stable_sort(trace_->remarks, {}, &Remark::line);
  if (trace_->empty()) trace_->remarks.push_back({0, 1, "no hits: " + why_no_hits()});
}

}  // namespace acreplay::inline trace
