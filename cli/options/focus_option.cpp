#include "cli/options/focus_option.h"

#include <cmath>

#include "decoders/io/text.h"
#include "decoders/wire/message_words.h"
#include "harness/checks/settings.h"

namespace acreplay::cli::inline options {
namespace {

// "75.5" or "1:15.5".
double seconds_in(const std::string& option, const std::string& text) {
  double seconds = 0;
  for (const std::string_view part : split(trim(text), ':'))
    seconds = seconds * 60 + parse_double(part).value_or(NAN);
  if (seconds >= 0) return seconds;
  throw InputError(option, in_quotes(text) + " is not a time",
                   "write seconds, such as 75.5, or minutes and seconds, such as 1:15");
}

void add_kind_named(const std::string& name, from_capture::Focus& focus) {
  const std::size_t before = focus.messages.size() + focus.movements.size();
  std::vector<std::string_view> known;
  const auto is_named = [&](std::string_view each) {
    return equal_ignoring_case(known.emplace_back(each), trim(name));
  };
  for (const wire::OpcodeInfo& info : wire::all_opcodes()) {
    if (is_named(info.name)) focus.messages.push_back(info.opcode);
  }
  for (const wire::MovementKindName& movement : wire::kMovementKindNames) {
    if (is_named(movement.name)) focus.movements.push_back(movement.kind);
  }
  if (focus.messages.size() + focus.movements.size() > before) return;
  const std::optional<std::string_view> near = nearest_word(name, known);
  throw InputError("--only", "unknown message " + in_quotes(name),
                   near ? "did you mean " + in_quotes(*near) + '?'
                        : "use a name that 'decode --all' prints, or a kind of movement: " +
                              join_words(std::span(known).last(wire::kMovementKindNames.size()), "or"));
}

}  // namespace

void FocusOption::add_all_but_the_end_to(Command& command) {
  command.option("--object", objects, "Only these objects").value_name("GUID,...").comma_separated();
  command.option("--from", from, "Begin at this time, as 'timeline' counts it: seconds, or minutes:seconds")
      .value_name("TIME");
}

void FocusOption::add_to(Command& command) {
  add_all_but_the_end_to(command);
  command.option("--to", to, "End at this time").value_name("TIME");
}

void FocusOption::add_only_to(Command& command) {
  command
      .option("--only", only, "Only these messages (UpdateMotion, Jump) or kinds of movement (MoveToObject)")
      .value_name("NAME,...")
      .comma_separated();
}

from_capture::Focus FocusOption::focus() const {
  from_capture::Focus focus;
  for (const std::string& word : objects) focus.objects.push_back(checks::guid_of(word, "--object"));
  for (const std::string& name : only) add_kind_named(name, focus);
  if (from) focus.from_seconds = seconds_in("--from", *from);
  if (to) focus.to_seconds = seconds_in("--to", *to);
  if (focus.from_seconds > focus.to_seconds) throw InputError("--from", "it is later than --to", "swap them");
  return focus;
}

}  // namespace acreplay::cli::inline options
