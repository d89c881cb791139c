#include "harness/checks/capture/evidence_kinds.h"

namespace acreplay::capture_check {
namespace {

void write_echo(const Question& question, LoggedCall& line) {
  // An idle axis's speed is left over from before.
  const auto set_axis = [&](std::size_t field, Axis axis) {
    line.set(field, FieldValue::of(axis.command));
    if (axis.command != Motion::None && axis.command != Motion::Ready)
      line.set(field + 1, FieldValue::of(axis.speed));
  };
  line.set(interp_field("style"), FieldValue::of(question.echoed.style));
  set_axis(interp_field("forward"), question.echoed.forward);
  set_axis(interp_field("sidestep"), question.echoed.sidestep);
  set_axis(interp_field("turn"), question.echoed.turn);
  line.set(interp_field("long_jump"), FieldValue::of(question.sent.long_jump));
}

void write_take_off(const Question& question, LoggedCall& line) {
  line.set(interp_field("airborne"), FieldValue::of(true));
  for (std::size_t part = 0; part < 3; ++part)
    line.set(interp_field("vx") + part, FieldValue::of(question.take_off[part]));
}

}  // namespace

const std::array<EvidenceRow, kEvidenceKindCount> kEvidenceRows{{
    {EvidenceKind::Echo, "echo", "echoes", write_echo},
    {EvidenceKind::Jump, "jump", "jumps", write_take_off},
}};

}  // namespace acreplay::capture_check
