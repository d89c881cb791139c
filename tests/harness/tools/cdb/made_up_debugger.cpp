#include "tests/harness/tools/cdb/made_up_debugger.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "decoders/io/text.h"

namespace acreplay::test {
namespace {

struct MemoryAccessError : std::exception {};

// Registers and pointers are widened so. That dwo() is too is the harder case for a script.
std::uint64_t sign_extended(std::uint64_t value) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(static_cast<std::int32_t>(value)));
}

}  // namespace

void MadeUpDebugger::stop(std::string_view event) {
  last_event_ = event;
  if (!event.starts_with("Hit")) log_ += fmt::format("(1a2c.1f30): {}\r\n", event);
  for (resumed_ = false; !resumed_ && !has_detached_;) {
    if (unread_.empty()) throw std::runtime_error("the script leaves the client stopped");
    const std::string_view line = unread_.substr(0, unread_.find('\n'));
    unread_.remove_prefix(line.size() + 1);
    if (line.size() > 4096) throw std::runtime_error("the line is too long for cdb");
    log_ += fmt::format("0:017> {}\r\n", line);
    if (!line.starts_with('*')) run_line(line);
  }
  if (!resumed_ || !breakpoints_.contains(unwritable)) return;
  log_ += fmt::format("Unable to insert breakpoint {} at {:08x}, Win32 error 0n998\r\n",
                      std::distance(breakpoints_.begin(), breakpoints_.find(unwritable)), unwritable);
  breakpoints_.erase(unwritable);
}

// An error ends the whole line.
void MadeUpDebugger::run_line(std::string_view line) {
  rest_ = line;
  try {
    run_commands();
    if (!resumed_) expect("");
  } catch (const MemoryAccessError&) {
    log_ += fmt::format("Memory access error at '{}'\r\n", rest_);
  }
}

bool MadeUpDebugger::reach(std::uint32_t address) {
  const auto commands = breakpoints_.find(address);
  if (commands != breakpoints_.end()) {
    resumed_ = false;
    run_line(commands->second);
    if (!resumed_) stop("Hit breakpoint 0");
  }
  return !has_detached_;
}

bool MadeUpDebugger::raise(std::string_view exception, std::string_view description) {
  const std::string event = fmt::format("{} (first chance)", description);
  if (passed_exceptions_.contains(exception)) {
    log_ += fmt::format("(1a2c.1f30): {}\r\n", event);
  } else {
    stop(event);
  }
  return !has_detached_;
}

// The empty token is the end.
bool MadeUpDebugger::take(std::string_view token) {
  rest_ = trim(rest_);
  if (token.empty() ? !rest_.empty() : !rest_.starts_with(token)) return false;
  rest_.remove_prefix(token.size());
  return true;
}

void MadeUpDebugger::expect(std::string_view token) {
  if (!take(token)) throw std::runtime_error(fmt::format("expected '{}' at '{}'", token, rest_));
}

// Undoes one level of escapes.
std::string MadeUpDebugger::quoted() {
  expect("\"");
  std::string text;
  for (; rest_.at(0) != '"'; rest_.remove_prefix(1)) {
    const bool is_escape = rest_[0] == '\\';
    if (is_escape) rest_.remove_prefix(1);
    text += is_escape && rest_.at(0) == 'n' ? '\n' : rest_.at(0);
  }
  rest_.remove_prefix(1);
  return text;
}

void MadeUpDebugger::run_commands() {
  do {
    run_command();
  } while (!resumed_ && take(";"));
}

void MadeUpDebugger::run_command() {
  if (take("gc") || take("g")) {
    resumed_ = true;
  } else if (take("r $t")) {
    std::uint64_t& variable = variables_.at(number(10));
    expect("=");
    variable = comparison();
  } else if (take(".printf")) {
    print();
  } else if (take(".if")) {
    run_block(term() != 0);
  } else if (take(".catch")) {
    const std::string_view block = rest_;
    try {
      run_block(true);
    } catch (const MemoryAccessError&) {
      log_ += fmt::format("Memory access error at '{}'\r\n", rest_);
      rest_ = block;
      run_block(false);
    }
  } else {
    set_up();
  }
}

void MadeUpDebugger::run_block(bool runs) {
  expect("{");
  if (runs) {
    run_commands();
    return expect("}");
  }
  for (int depth = 1; depth > 0; rest_.remove_prefix(1)) depth += (rest_.at(0) == '{') - (rest_.at(0) == '}');
}

void MadeUpDebugger::set_up() {
  if (take(".expr /s masm") || take("bl") || take("sxe hc")) return;
  if (take(".echo ")) {
    const std::string_view text = rest_.substr(0, rest_.find(';'));
    log_ += fmt::format("{}\r\n", text);
    rest_.remove_prefix(text.size());
  } else if (take("sxd ") || take("sxn ")) {
    passed_exceptions_.emplace(take_word(rest_));
  } else if (take("bp ")) {
    const auto address = static_cast<std::uint32_t>(term());
    if (!breakpoints_.emplace(address, quoted()).second) throw std::runtime_error("breakpoint redefined");
    most_breakpoints_ = std::max(most_breakpoints_, breakpoints_.size());
  } else if (take(".lastevent")) {
    log_ += fmt::format("Last event: 1a2c.1f30: {}\r\n", last_event_);
  } else if (take("bc *")) {
    breakpoints_.clear();
  } else {
    expect("qd");
    has_detached_ = true;
  }
}

void MadeUpDebugger::print() {
  const std::string format = quoted();
  for (std::string_view left = format; !left.empty();) {
    if (left[0] != '%') {
      log_ += left[0] == '\n' ? "\r\n" : left.substr(0, 1);
      left.remove_prefix(1);
      continue;
    }
    expect(",");
    const std::uint64_t value = comparison();
    const std::string_view spec = left.substr(0, left.find_first_of("dx") + 1);
    left.remove_prefix(spec.size());
    const std::map<std::string_view, std::string> texts{
        {"%d", std::to_string(static_cast<std::int32_t>(value))},
        {"%08x", fmt::format("{:08x}", static_cast<std::uint32_t>(value))},
        {"%I64x", fmt::format("{:x}", value)}};
    log_ += texts.at(spec);
  }
}

// In MASM, `&` binds less tightly than the comparisons.
std::uint64_t MadeUpDebugger::comparison() {
  std::uint64_t value = sum();
  if (take("!=")) value = value != sum() ? 1 : 0;
  if (take("==")) value = value == sum() ? 1 : 0;
  if (take(">=")) value = value >= sum() ? 1 : 0;
  if (take("<=")) value = value <= sum() ? 1 : 0;
  if (take("<")) value = value < sum() ? 1 : 0;
  return take("&") ? value & comparison() : value;
}

std::uint64_t MadeUpDebugger::sum() {
  std::uint64_t value = term();
  while (take("+")) value += term();
  return value;
}

std::uint64_t MadeUpDebugger::term() {
  if (take("@ecx")) return sign_extended(ecx);
  if (take("@esp")) return sign_extended(esp);
  if (take("@$ptrsize")) return pointer_size;
  if (take("@$t")) return variables_.at(number(10));
  if (take("poi") || take("dwo")) return sign_extended(read(term()));
  if (take("qwo")) {
    const std::uint64_t address = term();
    return read(address) | read(address + 4) << 32;
  }
  if (take("(")) {
    const std::uint64_t value = comparison();
    expect(")");
    return value;
  }
  if (take("0n")) return number(10);
  take("0x");
  return number(16);
}

std::uint64_t MadeUpDebugger::number(int base) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value, base);
  if (error != std::errc()) throw std::runtime_error(fmt::format("no number at '{}'", rest_));
  rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
  return value;
}

std::uint64_t MadeUpDebugger::read(std::uint64_t address) const {
  const auto cell = memory.find(static_cast<std::uint32_t>(address));
  if (cell == memory.end()) throw MemoryAccessError();
  return cell->second;
}

}  // namespace acreplay::test
