#include <array>

#include "decoders/io/text.h"
#include "harness/diff/compare.h"

namespace acreplay {

std::string_view name_of(Level level) {
  constexpr std::array<std::string_view, 3> kNames{"calls", "behaviour", "cycles"};
  return kNames[raw(level)];
}

std::optional<Level> find_level(std::string_view name) {
  for (const Level level : {Level::Calls, Level::Behaviour, Level::Cycles}) {
    if (equal_ignoring_case(name, name_of(level))) return level;
  }
  return std::nullopt;
}

std::string_view SideSummary::description() const {
  switch (origin) {
    case Origin::Retail: return "a retail recording";
    case Origin::Reference: return "the reference";
    case Origin::Blessed: return "a blessed run";
    case Origin::Unstated: break;
  }
  if (is_program_output) return "a replay";
  return is_debugger_log ? "a debugger log" : "a trace";
}

const LoggedCall& Divergence::subject() const {
  return kind == Kind::Extra || !expected ? actual->call : expected->call;
}

std::vector<std::string_view> Divergence::field_names() const {
  return acreplay::field_names(subject().function, fields);
}

std::string Divergence::signature() const {
  const std::string name(info(subject().function).name);
  switch (kind) {
    case Kind::Missing: return "missing " + name;
    case Kind::Extra: return "extra " + name;
    case Kind::Replaced: return std::string(info(actual->call.function).name) + " instead of " + name;
    case Kind::Cut: return (cut_excess > 0 ? "more calls before " : "fewer calls before ") + name;
    case Kind::Changed: break;
  }
  // In a snapshot one fault spreads to many fields, and to others in each scenario. Causes come first in it.
  const bool is_snapshot = subject().function == Function::State || subject().function == Function::Interp;
  std::string text = "changed " + name + ':';
  for (const std::string_view field : field_names()) {
    text.append(text.ends_with(':') ? " " : ",").append(field);
    if (is_snapshot) break;
  }
  return text;
}

}  // namespace acreplay
