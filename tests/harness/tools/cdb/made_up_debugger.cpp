#include "tests/harness/tools/cdb/made_up_debugger.h"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

#include "decoders/io/text.h"

namespace acreplay::test {
namespace {

// Registers and pointers are widened so. That dwo() is too is the harder case for a script.
std::uint64_t sign_extended(std::uint64_t value) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(static_cast<std::int32_t>(value)));
}

}  // namespace

MadeUpDebugger::MadeUpDebugger(std::string_view script) {
  for (const std::string_view line : split(script, '\n')) {
    if (line.size() > 4096) throw std::runtime_error("the line is too long for cdb");
    log_ += fmt::format("0:017> {}\r\n", line);
    if (line == "g") return;
    set_up(line);
  }
  throw std::runtime_error("the script never lets the client run");
}

void MadeUpDebugger::set_up(std::string_view line) {
  rest_ = line;
  if (take("*") || line == ".expr /s masm" || line == "sxd av" || line == "bl") return;
  if (take(".echo ")) {
    log_ += fmt::format("{}\r\n", rest_.substr(0, rest_.find(';')));
  } else if (take("bp ")) {
    const auto address = static_cast<std::uint32_t>(term());
    if (!breakpoints_.emplace(address, quoted()).second) throw std::runtime_error("breakpoint redefined");
  } else {
    run_commands();
  }
}

bool MadeUpDebugger::reach(std::uint32_t address) {
  const auto commands = breakpoints_.find(address);
  if (commands == breakpoints_.end()) return true;
  rest_ = commands->second;
  resumed_ = false;
  run_commands();
  if (!resumed_) expect("");
  return resumed_;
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
  if (take("gc")) {
    resumed_ = true;
  } else if (take("r $t")) {
    std::uint64_t& variable = variables_.at(number(10));
    expect("=");
    variable = comparison();
  } else if (take(".printf")) {
    print();
  } else {
    expect(".if");
    const bool holds = term() != 0;
    expect("{");
    if (holds) {
      run_commands();
      return expect("}");
    }
    for (int depth = 1; depth > 0; rest_.remove_prefix(1))
      depth += (rest_.at(0) == '{') - (rest_.at(0) == '}');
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
  if (cell == memory.end()) throw std::runtime_error(fmt::format("Memory access error at {:#x}", address));
  return cell->second;
}

}  // namespace acreplay::test
