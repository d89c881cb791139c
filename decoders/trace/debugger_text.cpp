#include "decoders/trace/debugger_text.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::inline trace {
namespace {

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string_view what_follows(std::string_view text, std::string_view part) {
  return holds(text, part) ? text.substr(text.find(part) + part.size()) : std::string_view();
}

// The name after the `[%d]` of a breakpoint's format; or nothing.
std::string printed_name(std::string_view command) {
  for (std::size_t at = command.find(']'); at != std::string_view::npos; at = command.find(']', at + 1)) {
    const std::optional<ScannedName> name = scan_name(command.substr(at + 1));
    if (name && name->has_colon) return name->plain;
  }
  return "";
}

// `0x0051bfe0`, `0051bfe0,` and 00000000`0051bfe0 are one address.
std::optional<std::uint32_t> address_in(std::string_view word) {
  word.remove_prefix(word.find('`') + 1);
  return parse_hex32(word.substr(0, word.find(',')));
}

bool shows_registers(std::string_view head) {
  return std::ranges::any_of(
             std::array{"eax=", "eip=", "cs=", "rax=", "rdx=", "rip=", "r8=", "r11=", "r14=", "iopl="},
             [&](std::string_view first) { return head.starts_with(first); }) ||
         holds(head, " ds:00") || holds(head, " ss:00") || holds(head, " fs:00");
}

}  // namespace

std::string_view without_prompts(std::string_view text) {
  for (;;) {
    text = trim(text);
    const std::size_t end = text.find_first_not_of("0123456789:x");
    if (end == 0 || end == std::string_view::npos || text[end] != '>') return text;
    text.remove_prefix(end + 1);
  }
}

bool DebuggerText::read(std::string_view text, std::string_view command, std::uint32_t line,
                        bool follows_hits) {
  const std::string folded = lowered(text.substr(0, text.size() - command.size()));
  const std::string_view head = without_prompts(folded);
  if (read_trouble(head, text, command, line) || read_event(head, without_prompts(text), line) ||
      read_breakpoint(head, command, line))
    return true;
  if ((head == "bc *" || head == "bc*") && !follows_hits) {
    breakpoints_.clear();
    next_id_ = 0;
  }
  if (head.starts_with("breakpoint ") && head.ends_with(" hit")) ++stops_;
  const bool is_typed = head.size() < trim(folded).size() && !head.starts_with('[');
  return !command.empty() || is_typed || shows_registers(head) || holds(head, "modload:") ||
         holds(head, "windows debugger");
}

// `bp ADDRESS`, `bu0 SYMBOL`, either inside `.if (...) { }`, or a row of `bl` for an enabled one: `3 e
// 0051bfe0`.
bool DebuggerText::read_breakpoint(std::string_view head, std::string_view command, std::uint32_t line) {
  if (head.starts_with(".if")) head = what_follows(head, "{");
  const std::string_view word = take_word(head);
  std::optional<std::uint32_t> id = parse_u32(word);
  if (id) {
    if (take_word(head) != "e") return false;
  } else {
    if (word.size() < 2 || word[0] != 'b' || !holds("puma", word.substr(1, 1))) return false;
    id = word.size() == 2 ? next_id_++ : parse_u32(word.substr(2));
    if (!id) return false;
  }
  breakpoints_.push_back({*id, line, std::string(take_word(head)), printed_name(command)});
  return true;
}

bool DebuggerText::read_trouble(std::string_view head, std::string_view text, std::string_view command,
                                std::uint32_t line) {
  if (holds(head, "memory access error")) {
    excuse(line, "a breakpoint's command failed with a memory access error, so that hit was lost");
  } else if (holds(head, "could not be resolved") || holds(head, "couldn't resolve error at")) {
    read_unresolved(text, line);
  } else if (holds(head, "unable to insert breakpoint")) {
    read_not_inserted(head, line);
  } else if (holds(head, " error in '") || holds(head, " error at '")) {
    read_bad_command(head, command, line);
  } else if (holds(head, "waitforevent failed")) {
    excuse(line, fatal_ = "the debugger could not let the client go on (WaitForEvent failed)");
  } else if (holds(head, "cannot debug pid")) {
    excuse(line, fatal_ =
                     "the debugger could not attach to the client; start it as the same user, with no other "
                     "debugger on it");
  } else {
    return false;
  }
  return true;
}

// "(1a2c.1f30): Access violation - code c0000005 (first chance)", or what `.lastevent` prints.
bool DebuggerText::read_event(std::string_view head, std::string_view text, std::uint32_t line) {
  const bool is_last = head.starts_with("last event:");
  const std::size_t code = head.find(" - code ");
  if (code == head.npos || !holds(head, "chance")) {
    if (is_last && holds(head, "exit process")) excuse(line, "the client exited, which ended the recording");
    if (is_last) exception_.reset();
    return is_last;
  }
  const std::size_t start = head.rfind(": ", code);
  const std::size_t from = start == head.npos ? 0 : start + 2;
  const std::string what = printable(text.substr(from, std::min(head.find(" (", code), head.size()) - from));
  exception_.reset();
  if (holds(head, "!!! second chance")) {
    if (fatal_ != "the client crashed: " + what) excuse(line, fatal_ = "the client crashed: " + what);
  } else if (!holds(head, "code 80000003") && !holds(head, "code 40010005") &&
             !holds(head, "code 4000001f")) {
    // Attaching and Ctrl+C give those three.
    exception_ = {line, 1, "the recording ends at an exception: " + what, Remark::Kind::Excused};
  }
  return true;
}

// A misspelt symbol may print a well-spelt name, so the breakpoint just echoed counts too.
void DebuggerText::read_unresolved(std::string_view text, std::uint32_t line) {
  const std::vector<std::string_view> parts = split(text, '\'');
  std::string_view quoted = parts.size() > 2 ? parts[parts.size() - 2] : std::string_view();
  const std::string_view symbol = take_word(quoted);
  failed_.insert(lowered(plain_name(symbol)));
  if (!breakpoints_.empty() && holds(breakpoints_.back().place, lowered(symbol)))
    failed_.insert(lowered(breakpoints_.back().function));
  fatal_ = "its breakpoints could not be resolved; set them by address";
  remarks_.push_back({.line = line,
                      .text = "the debugger could not resolve " + in_quotes(symbol) +
                              ", so that breakpoint never fired and its absence proves nothing"});
}

// "Unable to insert breakpoint 3 at 0051bfe0, Win32 error 0n998".
void DebuggerText::read_not_inserted(std::string_view head, std::uint32_t line) {
  std::string_view rest = what_follows(head, "unable to insert breakpoint");
  const std::optional<std::uint32_t> id = parse_u32(take_word(rest));
  const std::optional<std::uint32_t> address =
      take_word(rest) == "at" ? address_in(take_word(rest)) : std::nullopt;
  std::string by_address, by_id;
  for (const Breakpoint& each : breakpoints_) {
    const std::optional<std::uint32_t> its_address = address_in(each.place);
    if (address && its_address == address && !each.function.empty()) by_address = each.function;
    if (each.id == id && (!address || !its_address)) by_id = each.function;
  }
  fail(by_address.empty() ? by_id : by_address, "the debugger could not insert the breakpoint", line);
}

// "^ Syntax error in 'bp ...'" as a breakpoint is set, or "Bad register error at '...'" as its command runs.
void DebuggerText::read_bad_command(std::string_view head, std::string_view command, std::uint32_t line) {
  std::string_view kind = head.substr(0, head.find(" error "));
  kind = trim(kind.substr(kind.find('^') + 1));
  std::string function = printed_name(command);
  if (function.empty() && !breakpoints_.empty() && breakpoints_.back().line + 1 == line)
    function = breakpoints_.back().function;
  fail(function, "the debugger reports a " + printable(kind.substr(0, 40)) + " error in the script", line);
}

void DebuggerText::fail(const std::string& function, const std::string& what, std::uint32_t line) {
  failed_.insert(lowered(function));
  some_failed_ = some_failed_ || function.empty();
  fatal_ = what;
  excuse(line, function.empty()
                   ? what + ", so a function that has no hit does not count as traced"
                   : what + " for " + printable(function) + ", so its absence from the log proves nothing");
}

void DebuggerText::excuse(std::uint32_t line, std::string text) {
  remarks_.push_back({line, 1, std::move(text), Remark::Kind::Excused});
}

std::optional<Remark> DebuggerText::last_stop(std::uint32_t last_hit_line) const {
  return exception_ && exception_->line > last_hit_line ? exception_ : std::nullopt;
}

std::string DebuggerText::why_no_hits() const {
  if (stops_ > 0) {
    return "the debugger stopped " + counted(stops_, "time") +
           " at breakpoints without commands; record with the script of 'acreplay cdb-script'";
  }
  if (!fatal_.empty() || armed().empty()) return fatal_;
  return "breakpoints were set, but none printed; did the client run?";
}

std::set<std::string> DebuggerText::armed() const {
  std::set<std::string> names;
  for (const Breakpoint& each : breakpoints_) {
    if (!each.function.empty()) names.insert(each.function);
  }
  return names;
}

bool DebuggerText::may_have_failed(std::string_view function) const {
  return some_failed_ || failed_.contains(lowered(function));
}

}  // namespace acreplay::inline trace
