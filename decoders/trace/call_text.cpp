#include "decoders/trace/call_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "decoders/io/text.h"

namespace acreplay::inline trace {
namespace {

std::string float_field_text(FieldValue value, FloatForm floats) {
  return floats == FloatForm::Bits ? fmt::format("{:08x}", value.bits) : float_text(value.as_float());
}

void append_context(std::string& text, const LoggedCall& call, FloatForm floats) {
  const auto out = std::back_inserter(text);
  if (call.before.table) fmt::format_to(out, " table={:08x}", *call.before.table);
  if (call.before.style) fmt::format_to(out, " in_style={:08x}", *call.before.style);
  if (call.before.substate) fmt::format_to(out, " in_substate={:08x}", *call.before.substate);
  if (call.before.speed) text += " in_speed=" + float_field_text(FieldValue::of(*call.before.speed), floats);
  if (call.time) fmt::format_to(out, " time={:x}", *call.time);
}

// Among lines that have counters, only a tag marks one without as a hit. Elsewhere a tagged hit keeps its
// tag too, or it might be read back as a call.
std::string foreign_line(const ForeignHit& hit, bool has_counters) {
  if (hit.counter) return fmt::format("[{}] {}:{}\n", *hit.counter, hit.name, hit.fields);
  return has_counters || hit.is_tagged ? fmt::format("[{}]{}\n", hit.name, hit.fields)
                                       : fmt::format("{}:{}\n", hit.name, hit.fields);
}

std::string header_text(const Trace& trace) {
  std::string text;
  if (trace.origin != Origin::Unstated) text += fmt::format("# origin: {}\n", name_of(trace.origin));
  if (!trace.declared) return text;
  text += "# traced:";
  for (const std::string_view name : trace.declared->names()) text.append(" ").append(name);
  for (const std::string& name : trace.foreign_traced) text.append(" ").append(printable(name));
  return text + '\n';
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

std::string_view enumerator_name(Function function, std::string_view field, std::uint32_t value) {
  constexpr std::array<std::string_view, 10> kMovements{"",
                                                        "raw do",
                                                        "do",
                                                        "raw stop",
                                                        "stop",
                                                        "stop completely",
                                                        "move to object",
                                                        "move to position",
                                                        "turn to object",
                                                        "turn to heading"};
  constexpr std::array<std::string_view, 3> kHoldKeys{"invalid", "none", "run"};
  const bool is_movement = field == "moving_to" || function == Function::MotionTableManager_PerformMovement;
  if (is_movement && value < kMovements.size()) return kMovements[value];
  return field == "hold_key" && value < kHoldKeys.size() ? kHoldKeys[value] : std::string_view();
}

}  // namespace

bool is_float_field(Function function, std::size_t field) {
  return field < kObjectField && info(function).fields[field].type == FieldType::Float;
}

bool is_float_field(Function function, const OwnLayout* own, std::size_t field) {
  const OwnLayout::Field* added = own_field(own, field);
  return added != nullptr ? added->type == OwnLayout::Type::Float : is_float_field(function, field);
}

bool is_motion_field(Function function, std::size_t field) {
  return is_one_of(field_name(function, field),
                   {"motion", "style", "substate", "forward", "sidestep", "turn", "mod1", "mod2"});
}

std::string value_text(Function function, std::size_t field, FieldValue value, FloatForm floats) {
  if (field == kTickField) return std::to_string(value.bits);
  return is_float_field(function, field) ? float_field_text(value, floats)
                                         : fmt::format("{:08x}", value.bits);
}

std::string call_text(const LoggedCall& call, FloatForm floats) {
  std::string text = call_line(call, floats);
  if (call.own) {
    const std::string_view stand_in = info(call.function).name;
    text.replace(text.find(stand_in), stand_in.size(), call.name());
    for (const std::size_t field : fields_in(call.present & ~catalogue_fields(call.function)))
      text += fmt::format(" {}={}", call.field_name(field), value_text(call, field));
  }
  append_context(text, call, floats);
  return text;
}

void write_canonical(const Trace& trace, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 16;
  const FloatForm floats = trace.is_whole_run() ? FloatForm::Decimal : FloatForm::Bits;
  std::string text = header_text(trace);
  const bool has_counters =
      trace.empty() ? std::ranges::any_of(trace.foreign_hits,
                                          [](const ForeignHit& hit) { return hit.counter.has_value(); })
                    : trace.shapes()[0].has_counter;
  auto foreign = trace.foreign_hits.begin();
  for (std::size_t index = 0; index <= trace.size(); ++index) {
    for (; foreign != trace.foreign_hits.end() && foreign->next_call == index; ++foreign) {
      text += foreign_line(*foreign, has_counters);
    }
    if (index < trace.size()) text.append(call_text(trace[index], floats)).push_back('\n');
    if (index < trace.size() && text.size() < kPieceBytes) continue;
    write(text);
    text.clear();
  }
}

std::string canonical_text(const Trace& trace) {
  std::string text;
  write_canonical(trace, [&](std::string_view piece) { text += piece; });
  return text;
}

std::string value_in_words(Function function, std::size_t field, FieldValue value, Numbering numbering) {
  if (is_float_field(function, field)) return fmt::format("{:.7g}", value.as_float() + 0.0);
  if (field >= kObjectField) return value_text(function, field, value);
  const std::string_view name = field_name(function, field);
  if (is_motion_field(function, field)) {
    if (value.bits == 0) return "none";
    const std::string_view motion = motion_name(Motion{value.bits}, numbering);
    return motion.empty() ? fmt::format("0x{:08x}", value.bits) : std::string(motion);
  }
  if (const auto word = enumerator_name(function, name, value.bits); !word.empty()) return std::string(word);
  if (value.bits != 0 &&
      is_one_of(name, {"anim", "target", "cell", "to_cell", "plane_cell", "setup", "obstacle", "object"}))
    return fmt::format("0x{:08x}", value.bits);
  if (value.bits != 0 && is_one_of(name, {"flags", "code", "jump_error", "state", "transient"}))
    return fmt::format("0x{:x}", value.bits);
  return std::to_string(static_cast<std::int32_t>(value.bits));
}

std::string value_text(const LoggedCall& call, std::size_t field) {
  const FieldValue value = call.field(field).value();
  const OwnLayout::Field* added = own_field(call.own.get(), field);
  if (added == nullptr) return value_text(call.function, field, value);
  if (added->type == OwnLayout::Type::Text) return call.own->texts[value.bits];
  return added->type == OwnLayout::Type::Float ? float_text(value.as_float())
                                               : fmt::format("{:08x}", value.bits);
}

std::string value_in_words(const LoggedCall& call, std::size_t field, Numbering numbering) {
  const FieldValue value = call.field(field).value();
  const OwnLayout::Field* added = own_field(call.own.get(), field);
  if (added == nullptr) return value_in_words(call.function, field, value, numbering);
  if (added->type == OwnLayout::Type::Float) return fmt::format("{:.7g}", value.as_float() + 0.0);
  if (added->type == OwnLayout::Type::Text) return in_quotes(call.own->texts[value.bits]);
  return value.bits < 10 ? std::to_string(value.bits) : fmt::format("{:#x}", value.bits);
}

}  // namespace acreplay::inline trace
