#include "decoders/trace/log_context.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "decoders/io/hash.h"
#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::inline trace {
namespace {

// Removes "word:" from the start of `text`, if it is there.
bool take_heading(std::string_view& text, std::string_view word) {
  if (!starts_ignoring_case(text, word) || !trim(text.substr(word.size())).starts_with(':')) return false;
  text = trim(text.substr(text.find(':') + 1));
  return true;
}

}  // namespace

void LogContext::remark(Remark given) {
  if (remark_index_.size() >= kMostRemarks &&
      !remark_index_.contains({given.kind, given.function, given.text})) {
    given.text = "more of the same kinds, which are not listed";
    if (!given.unknown.empty()) given.text = "more unknown names, which are not listed";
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
  if (!is_traced && !take_heading(text, "origin")) return read_scripts_word(text, line);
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
    const std::string name = plain_name(word.starts_with("::") ? word.substr(2) : word);
    try {
      declared = declared | parse_functions({&name, 1}, "");
    } catch (const InputError& unknown) {
      declared_foreign_.insert(name);
      remark({.line = line,
              .text = unknown.problem() + " in '# traced:' is not compared; " + unknown.cure(),
              .unknown = name});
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

// The lines that the script of `acreplay cdb-script` prints.
void LogContext::read_scripts_word(std::string_view text, std::uint32_t line) {
  if (!take_heading(text, "acreplay")) return;
  const std::string_view word = take_word(text);
  text = trim(text);
  if (word == "recording") awaits_end_ = true;
  if (word == "refused:") refusal_ = "the script set no breakpoint: " + printable(text);
  if (word == "doubt:") remark(line, printable(text));
  if (word != "ended" || !std::exchange(awaits_end_, false) || take_word(text) != "after") return;
  std::uint32_t last = trace_->empty() ? 0 : trace_->entries().back().counter;
  if (!trace_->foreign_hits.empty()) last = std::max(last, trace_->foreign_hits.back().counter.value_or(0));
  if (const std::uint32_t hits = parse_u32(take_word(text)).value_or(0); hits > last)
    remark({line, 1, "the log lacks the last " + counted(hits - last, "hit") + " that the script counted",
            Remark::Kind::Excused});
}

bool LogContext::read_noise(std::string_view text, std::string_view command, std::uint32_t line) {
  const bool is_debuggers = debugger_.read(text, command, line, trace_->has_hits());
  for (Remark& found : debugger_.take_remarks()) remark(std::move(found));
  trace_->has_debugger_text |= is_debuggers || without_prompts(text).size() < trim(text).size();
  return is_debuggers;
}

void LogContext::read_unknown_shape(std::string_view text, std::uint32_t line) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == text.npos || !is_name_letter(text[equals - 1])) return;
  if (trace_->unread.count++ == 0) first_unread_line_ = line;
  trace_->unread.hash = hash_of(trace_->unread.hash + lowered(text));
}

void LogContext::remark_on_counters() {
  if (trace_->is_whole_run()) return;
  std::uint64_t jumps = 0;
  std::uint64_t lost = 0;
  std::uint32_t first_line = 0;
  for (const CounterBreak& gap : trace_->counter_breaks()) {
    const std::uint32_t line = trace_->entries()[gap.next_call].line;
    if (!gap.lost) remark(line, "the counter goes back: a new recording begins here");
    if (gap.lost && jumps++ == 0) first_line = line;
    lost += gap.lost.value_or(0);
  }
  if (jumps == 0) return;
  const std::string gaps = jumps == 1 ? "a gap here" : counted(jumps, "gap") + ", the first here";
  remark(first_line, fmt::format("the counter has {}: it skips {}", gaps, counted(lost, "hit")));
}

std::string LogContext::why_no_hits() const {
  if (!refusal_.empty()) return refusal_;
  if (std::string reason = debugger_.why_no_hits(); !reason.empty()) return reason;
  const std::string shape = "a hit reads '[COUNTER] Class::function: key=value ...'";
  if (trace_->unread.count == 0) return "no line has the shape of one; " + shape;
  return "either it is no log, or it has " + counted(trace_->unread.count, "line") + " in another dialect; " +
         shape;
}

// A function whose breakpoint failed was not traced, whatever the script meant to do.
void LogContext::settle_traced() {
  FunctionSet failed;
  for (const Function function : (FunctionSet::all() - trace_->occurring()).list()) {
    if (debugger_.may_have_failed(info(function).name)) failed.add(function);
  }
  std::set<std::string> foreign = declared_foreign_;
  for (const std::string& name : debugger_.armed()) {
    const std::optional<Function> function = find_function(name);
    if (function) trace_->breakpoints.add(*function);
    if (!function) trace_->traces_foreign = true;
    if (!function && !trace_->declared) foreign.insert(name);
  }
  trace_->traces_foreign |= !foreign.empty();
  std::erase_if(foreign, [&](const std::string& name) { return debugger_.may_have_failed(name); });
  trace_->foreign_traced = std::move(foreign);
  trace_->breakpoints = trace_->breakpoints - failed;
  if (trace_->declared) trace_->declared = *trace_->declared - failed;
}

void LogContext::remark_on_end() {
  std::uint32_t last_line = trace_->empty() ? 0 : trace_->entries().back().line;
  if (!trace_->foreign_hits.empty()) last_line = std::max(last_line, trace_->foreign_hits.back().line);
  if (const std::optional<Remark> stop = debugger_.last_stop(last_line)) remark(*stop);
  if (awaits_end_) {
    remark({last_line, 1,
            "the script's last line is missing, so the log is cut short or the debugger was closed",
            Remark::Kind::Excused, "if it was closed, restart the client, which may still hold breakpoints"});
  }
}

void LogContext::finish() {
  settle_traced();
  remark_on_counters();
  remark_on_end();
  // A program's trace may have any chatter between its calls.
  if (trace_->has_ticks()) trace_->unread = {};
  if (trace_->unread.count > 0 && trace_->has_hits()) {
    remark({first_unread_line_, trace_->unread.count, "a line with values, in a shape that is not read",
            Remark::Kind::Excused, "describe it with --patterns"});
  }
  std::ranges::stable_sort(trace_->remarks, {}, &Remark::line);
  if (!trace_->has_hits()) trace_->remarks.push_back({0, 1, "no hits: " + why_no_hits()});
}

}  // namespace acreplay::inline trace
