#include "harness/sources/gameplay/keyboard.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "harness/sources/gameplay/script.h"

namespace acreplay::gameplay {
namespace {

struct NamedKey {
  std::string_view word;
  Motion command;
};
// The first six go by axis, in the order of Keyboard::held_.
constexpr auto kNamedKeys = std::to_array<NamedKey>({
    {"forward", Motion::WalkForward},
    {"backward", Motion::WalkBackwards},
    {"turn_left", Motion::TurnLeft},
    {"turn_right", Motion::TurnRight},
    {"step_left", Motion::SideStepLeft},
    {"step_right", Motion::SideStepRight},
    {"run", Motion::HoldRun},
    {"autorun", Motion::AutoRun},
    {"jump", Motion::Jump},
});
constexpr std::size_t kForwardKeys = 0, kTurnKeys = 1, kSidestepKeys = 2;

std::optional<std::size_t> axis_of_key(Motion command) {
  const auto axis = static_cast<std::size_t>(std::ranges::find(kNamedKeys, command, &NamedKey::command) -
                                             kNamedKeys.begin()) /
                    2;
  return axis <= kSidestepKeys ? std::optional(axis) : std::nullopt;
}

// A key's word, or the name of a command that a key can be bound to.
Motion key_command(std::string_view word, Numbering numbering) {
  constexpr std::uint32_t kBindable = 0x01000000;
  const std::optional<Motion> named = find_motion(word, numbering);
  const bool is_key = named && !is_style(*named) && (is_substate(*named) || is_action(*named)) &&
                      ((raw(*named) & kBindable) != 0 || has_class(*named, MotionClass::ChatEmote));
  return is_key ? *named : choose_row("a key", word, kNamedKeys).command;
}

}  // namespace

void Keyboard::press(std::string_view words, std::uint32_t line) {
  std::string word;
  const Numbering numbering = stage_.scene().numbering;
  read_keys("press", words, std::array{Key{"key", &word, KeyRole::Positional}}, numbering);
  press_command(key_command(word, numbering), line);
}

void Keyboard::press_command(Motion command, std::uint32_t line) {
  line_ = line;
  if (command == Motion::HoldRun) return send(verb::HoldRun{true});
  if (command == Motion::AutoRun) return set_autorun(!autorun_);
  if (command == Motion::Jump) return send(verb::ChargeJump{});
  if (is_action(command)) return play_action(command);

  take_control();
  const std::optional<std::size_t> axis = axis_of_key(command);
  if (axis) {
    std::erase(held_[*axis], command);
    held_[*axis].push_back(command);
  }
  if (autorun_ && axis.value_or(kForwardKeys) == kForwardKeys) set_autorun(false);
  start(command);
}

void Keyboard::release(std::string_view words, std::uint32_t line) {
  std::string word;
  std::optional<float> extent;
  std::optional<double> land_z;
  const Numbering numbering = stage_.scene().numbering;
  read_keys(
      "release", words,
      std::array{Key{"key", &word, KeyRole::Positional}, Key{"extent", &extent}, Key{"land_z", &land_z}},
      numbering);
  const Motion command = key_command(word, numbering);
  if (command != Motion::Jump && (extent || land_z))
    throw BadLine("only the jump key has an extent or a land_z", "leave it out");

  line_ = line;
  if (command == Motion::HoldRun) return send(verb::HoldRun{false});
  if (command != Motion::Jump) return release_command(command);
  require_between("extent", extent.value_or(1), 0.001F, 1);
  if (player().interp.standing_longjump) send(verb::CancelLongJump{});
  send(verb::Jump{extent.value_or(1), land_z});
}

void Keyboard::release_command(Motion command) {
  const std::optional<std::size_t> axis = axis_of_key(command);
  if (!axis) return;
  std::vector<Motion>& keys = held_[*axis];
  const bool was_newest = !keys.empty() && keys.back() == command;
  std::erase(keys, command);
  if (!was_newest || server_has_control() || holds_pose() || (autorun_ && *axis == kForwardKeys)) return;
  return keys.empty() ? stop(command) : start(keys.back());
}

void Keyboard::play_action(Motion action) {
  if (is_dead()) return;
  take_control();
  stop_all();
  const std::size_t listed = player().interp.raw.actions.size();
  send(verb::DoMotion{{action}, action_stamp_});
  if (player().interp.raw.actions.size() > listed) action_stamp_ = (action_stamp_ + 1) & 0x7FFF;
}

void Keyboard::free_hands(std::uint32_t line) {
  line_ = line;
  if (!server_has_control()) stop_all();
}

void Keyboard::lose_control(std::uint32_t line) {
  autorun_ = false;
  if (player().interp.standing_longjump) stage_.send(player_, verb::CancelLongJump{}, line);
}

void Keyboard::teleported(std::uint32_t line) {
  line_ = line;
  if (autorun_) set_autorun(false);
}

bool Keyboard::wants_control() const {
  const bool holds_key =
      autorun_ || std::ranges::any_of(held_, [](const auto& keys) { return !keys.empty(); });
  return holds_key && server_has_control() && !is_dead();
}

void Keyboard::take_control_if_free() {
  if (!wants_control()) return;
  if (player().interp.pending_motions.empty() && player().move_to.movement_type == MovementType::None)
    take_control();
}

bool Keyboard::holds_pose() const {
  const Motion forward = player().interp.raw.forward.command;
  return forward != Motion::Ready && !has_class(forward, MotionClass::Toggle);
}

void Keyboard::set_autorun(bool on) {
  if (on) take_control();
  autorun_ = on;
  apply_keys();
}

void Keyboard::take_control() {
  if (!server_has_control() || is_dead()) return;
  const bool run = player().interp.raw.current_holdkey == HoldKey::Run;
  send(verb::StopCompletely{.take_control = true});
  send(verb::HoldRun{run});
  apply_keys();
}

void Keyboard::stop_all() {
  held_ = {};
  autorun_ = false;
  send(verb::StopCompletely{});
}

void Keyboard::apply_keys() {
  if (autorun_) {
    send_key(
        verb::DoMotion{{.motion = Motion::WalkForward, .hold_key = HoldKey::Run, .set_hold_key = false}});
  } else if (!held_[kForwardKeys].empty()) {
    start(held_[kForwardKeys].back());
  } else if (!holds_pose()) {
    start(Motion::Ready);
  }
  if (held_[kTurnKeys].empty()) {
    stop(Motion::SideStepRight);
    stop(Motion::TurnRight);
  } else {
    start(held_[kTurnKeys].back());
  }
  return held_[kSidestepKeys].empty() ? stop(Motion::SideStepRight) : start(held_[kSidestepKeys].back());
}

void Keyboard::send_key(Verb verb) {
  if (!is_dead()) send(std::move(verb));
}

}  // namespace acreplay::gameplay
