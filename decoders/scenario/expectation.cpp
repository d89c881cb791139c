#include "decoders/scenario/expectation.h"

#include <fmt/format.h>

#include <array>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/scenario/keys.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/function_set.h"

namespace acreplay::inline scenario {
namespace {

Function read_function(std::string_view word) {
  if (word.empty()) throw BadLine("nothing is expected", "name a function, or State, Hook, Result or Interp");
  const std::string name(word);
  try {
    const FunctionSet named = parse_functions({&name, 1}, "");
    if (named.size() == 1) return named.list().front();
    throw BadLine(in_quotes(word) + " could be several functions",
                  "write " + join_words(named.names(), "or"));
  } catch (const InputError& error) {
    throw BadLine(error.problem(), error.cure());
  }
}

// Through read_keys(), so that a value is spelt and refused just as it is after a verb.
template <class Value>
Value read_value(std::string_view name, std::string_view text, Numbering numbering) {
  Value value{};
  const Key key{name, &value, KeyRole::Positional};
  read_keys(name, text, {&key, 1}, numbering);
  return value;
}

FieldValue read_field(Function function, std::size_t field, std::string_view text, Numbering numbering) {
  const std::string_view name = field_name(function, field);
  if (is_float_field(function, field)) return FieldValue::of(read_value<float>(name, text, numbering));
  if (is_motion_field(function, field)) return FieldValue::of(read_value<Motion>(name, text, numbering));
  if (text.size() == 8 && text.front() == '0' && lower(text[1]) != 'x') {
    throw BadLine(fmt::format("{} could be hex or decimal", in_quotes(text)), "put 0x before hex");
  }
  const bool negative = text.starts_with('-');
  const auto size = read_value<std::uint32_t>(name, text.substr(negative ? 1 : 0), numbering);
  return FieldValue::of(negative ? 0 - size : size);
}

Condition read_condition(Function function, std::string_view word, Numbering numbering) {
  constexpr std::array<std::string_view, 4> kSigns{"=", "!=", "<", ">"};
  const std::size_t sign_at = word.find_first_of("=!<>");
  const std::string_view name = word.substr(0, sign_at);
  const auto field = find_field(function, name);
  if (!field || *field == kObjectField) {
    throw BadLine(fmt::format("{} has no field {}", info(function).name, in_quotes(name)),
                  suggest(name, field_names(function, catalogue_fields(function) | field_bit(kTickField))));
  }
  for (std::size_t sign = 0; sign < kSigns.size(); ++sign) {
    const std::string_view rest = word.substr(sign_at);
    if (!rest.starts_with(kSigns[sign]) || rest.substr(kSigns[sign].size()).starts_with('=')) continue;
    return {*field, static_cast<Condition::Test>(sign),
            read_field(function, *field, rest.substr(kSigns[sign].size()), numbering)};
  }
  throw BadLine("cannot read the test in " + in_quotes(word), "use =, !=, < or >");
}

}  // namespace

std::optional<Verb> Expectation::probe() const {
  switch (function) {
    case Function::State:
    case Function::Land_Position: return verb::Probe{};
    case Function::Interp: return verb::ProbeInterp{};
    case Function::BodyState: return verb::ProbeBody{};
    default: return std::nullopt;
  }
}

bool is_expectation(const Directive& directive) {
  return directive.verb == "expect" || directive.verb == "forbid";
}

Expectation read_expectation(const Directive& directive, Numbering numbering) {
  constexpr std::string_view kTimes = "times=";
  std::string_view rest = directive.rest;
  Expectation expectation{.forbids = directive.verb == "forbid", .function = read_function(take_word(rest))};
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (starts_ignoring_case(word, kTimes)) {
      expectation.times = read_value<std::uint32_t>("times", word.substr(kTimes.size()), numbering);
    } else if (word.find_first_of("=!<>") != std::string_view::npos) {
      expectation.conditions.push_back(read_condition(expectation.function, word, numbering));
    } else if (!expectation.object && expectation.conditions.empty()) {
      expectation.object = read_guid(word);
    } else {
      throw BadLine(fmt::format("{} does not expect {} here", directive.verb, in_quotes(word)),
                    "write field=value, with no spaces");
    }
  }
  if (expectation.is_about_state() && !expectation.object) {
    throw BadLine("it does not say whose state is meant",
                  fmt::format("write the object's guid after {}", info(expectation.function).name));
  }
  if (expectation.times && (expectation.forbids || expectation.is_about_state())) {
    throw BadLine("times= goes only with expect, and with a call", "leave it out");
  }
  return expectation;
}

}  // namespace acreplay::inline scenario
