#include "harness/sources/capture/numbering_clues.h"

namespace acreplay::from_capture {
namespace {

constexpr std::int64_t kMicrosecondsAt1999 = 915'148'800'000'000;
constexpr std::int64_t kMicrosecondsAt2014 = 1'388'534'400'000'000;

// 1 if `index` has the class only in the late numbering, -1 if only in 2013's.
int lateness(std::uint16_t index, MotionClass wanted) {
  const auto fits = [&](Numbering numbering) {
    return has_class(motion_from_index(index, numbering).value_or(Motion::None), wanted) ? 1 : 0;
  };
  return fits(Numbering::Late) - fits(Numbering::Of2013);
}

Numbering favoured_by(std::int64_t votes) { return votes > 0 ? Numbering::Late : Numbering::Of2013; }

}  // namespace

void NumberingClues::see(const wire::Movement& movement) {
  late_styles_ += lateness(movement.state.style.value_or(movement.style), MotionClass::Style);
  for (const wire::Action& action : movement.state.actions) {
    late_actions_ += lateness(action.command, MotionClass::Action);
  }
}

NumberingChoice NumberingClues::decide(const wire::Visit& visit) const {
  if (late_styles_ != 0) return {favoured_by(late_styles_), "the styles that were sent fit only that one"};
  if (visit.server == wire::ServerKind::Ace) return {Numbering::Late, "the server is ACE"};
  if (visit.server == wire::ServerKind::Gdle) return {Numbering::Late, "the server is GDLE"};
  if (late_actions_ != 0) return {favoured_by(late_actions_), "the actions that were sent fit only that one"};
  // A date before the game's release is that of an unset clock.
  if (visit.first_time_us >= kMicrosecondsAt1999 && visit.first_time_us < kMicrosecondsAt2014) {
    return {Numbering::Of2013, "the capture dates from before 2014"};
  }
  return {Numbering::Late, "nothing points to the older one"};
}

}  // namespace acreplay::from_capture
