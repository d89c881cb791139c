#include "harness/checks/signs/difference_site.h"

#include <cmath>

#include "harness/diff/tolerance.h"

namespace acreplay::signs {

CallCursor::CallCursor(const Trace& trace, std::size_t index, std::optional<ObjectId> object)
    : trace_(&trace), index_(index), object_(trace.has_objects() ? object : std::nullopt) {
  while (index_ < trace.size() && !is_own(index_)) ++index_;
  if (index_ < trace.size()) call_ = trace[index_];
}

bool CallCursor::is_own(std::size_t index) const {
  return !object_ || trace_->entries()[index].object == raw(*object_);
}

CallCursor CallCursor::seek(FunctionSet functions, bool forwards) const {
  constexpr std::size_t kFurthestCalls = 20'000;
  // Where nothing was found, nothing more is: that spot lies past the end.
  std::size_t at = index_;
  for (std::size_t looked = 0; looked < kFurthestCalls && index_ <= trace_->size(); ++looked) {
    if (forwards ? ++at >= trace_->size() : at-- == 0) break;
    if (is_own(at) && functions.has(trace_->function(at))) return {*trace_, at, object_};
  }
  return {*trace_, trace_->size() + 1, object_};
}

std::uint32_t CallCursor::bits(std::string_view field) const {
  return call_ ? call_->field(field).value_or(FieldValue()).bits : 0;
}

Motion CallCursor::motion(std::string_view field) const { return Motion{bits(field)}; }

float CallCursor::number(std::string_view field) const {
  const std::optional<FieldValue> value = call_ ? call_->field(field) : std::nullopt;
  return value ? value->as_float() : NAN;
}

ObjectContext context_of(std::optional<ObjectId> object, const Scenario* scenario,
                         const MotionLibrary& library) {
  ObjectContext context{&library};
  if (scenario == nullptr) return context;
  std::vector<verb::UpdatePosition> reports;
  for (const Step& step : scenario->steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (input != nullptr && std::holds_alternative<verb::Tick>(input->verb)) reports.clear();
    if (input == nullptr || input->object != object) continue;
    if (const auto* report = std::get_if<verb::UpdatePosition>(&input->verb)) {
      for (; !reports.empty() && distance(reports.back().pos, report->pos) < 0.05; reports.pop_back()) {
        if (reports.back().heading) context.stale_headings.push_back(*reports.back().heading);
      }
      reports.push_back(*report);
    }
    if (const auto* spawn = std::get_if<verb::Spawn>(&input->verb))
      context.is_player = spawn->kind == ObjectKind::Player;
    context.has_skills = context.has_skills || std::holds_alternative<verb::SetSkills>(input->verb);
  }
  return context;
}

FieldMask DifferenceSite::changed() const {
  return expected && actual.is(expected.call().function) ? differing_fields(expected.call(), actual.call())
                                                         : 0;
}

bool DifferenceSite::changes_only(Function function, std::initializer_list<std::string_view> fields) const {
  if (!expected.is(function) || changed() == 0) return false;
  FieldMask others = changed();
  for (const std::string_view name : fields) others &= ~field_bit(find_field(function, name).value());
  return others == 0;
}

}  // namespace acreplay::signs
