#include "harness/sources/gameplay/stage.h"

#include <fmt/format.h>

#include "decoders/scenario/verbs.h"

namespace acreplay::gameplay {
namespace {

// Past this the world catches up unasked, so that memory does not grow with the scenario.
constexpr std::size_t kMostUnapplied = 32'768;

}  // namespace

void Stage::send(const Step& step) {
  flush_ticks();
  next_.step(step);
  const auto* input = std::get_if<Input>(&step.statement);
  if (input == nullptr || is_probe(input->verb)) return;
  if (unapplied_.size() == kMostUnapplied) scene();
  unapplied_.push_back(*input);
  watcher_(*input, step.line);
}

void Stage::tick_once(double dt, std::uint32_t line) {
  scene();
  static_cast<void>(world_.apply({.verb = verb::Tick{1, dt}}));
  held_ticks_ = {held_ticks_.count + 1, dt};
  held_line_ = line;
}

void Stage::finish_ticks(verb::Tick rest, std::uint32_t line) {
  unapplied_.push_back({.verb = rest});
  held_ticks_ = {held_ticks_.count + rest.count, rest.dt};
  held_line_ = line;
  flush_ticks();
}

void Stage::flush_ticks() {
  if (held_ticks_.count == 0) return;
  next_.step({Input{.verb = held_ticks_}, held_line_});
  held_ticks_.count = 0;
}

// An input that cannot be applied is for whoever replays it to refuse.
const Scene& Stage::scene() {
  for (const Input& input : unapplied_) {
    if (world_.apply(input) != InputStatus::Applied && std::holds_alternative<verb::Spawn>(input.verb))
      unspawned_ = input.object;
  }
  unapplied_.clear();
  return world_.scene();
}

const Object& Stage::object(ObjectId id) {
  if (const Object* found = scene().find(id)) return *found;
  throw BadLine(fmt::format("there is no object 0x{:08X}", raw(id)),
                id == unspawned_
                    ? "the game data lacks the table or deck of its spawn: name another, or give other --data"
                    : "spawn it first");
}

}  // namespace acreplay::gameplay
