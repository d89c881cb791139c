#include "viewer/playback/seekable_replay.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace acreplay::viewer::inline playback {
namespace {

constexpr Tick kTicksBetweenCheckpoints = 512;

}  // namespace

SeekableReplay::SeekableReplay(World empty, std::vector<Input> inputs, std::map<ObjectId, Guise> guises)
    : inputs_(std::move(inputs)), guises_(std::move(guises)), now_{std::move(empty)} {
  for (const Input& input : inputs_) {
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) last_tick_ += tick->count;
  }
  apply_up_to_next_tick();
  checkpoints_.push_back(now_);
}

void SeekableReplay::apply_up_to_next_tick() {
  for (; now_.next_input < inputs_.size(); ++now_.next_input) {
    const Input& input = inputs_[now_.next_input];
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) {
      if (now_.ticks_into_input < tick->count) return;
      now_.ticks_into_input = 0;
    } else {
      std::ignore = now_.world.apply(input);
    }
  }
}

void SeekableReplay::advance() {
  std::ignore =
      now_.world.apply({.verb = verb::Tick{1, std::get<verb::Tick>(inputs_[now_.next_input].verb).dt}});
  ++now_.ticks_into_input;
  apply_up_to_next_tick();
  if (now_.world.ticks() == checkpoints_.size() * kTicksBetweenCheckpoints) checkpoints_.push_back(now_);
}

World& SeekableReplay::at(Tick tick) {
  tick = std::min(tick, last_tick_);
  const Position& nearest =
      checkpoints_[std::min<std::size_t>(tick / kTicksBetweenCheckpoints, checkpoints_.size() - 1)];
  if (now_.world.ticks() > tick || now_.world.ticks() < nearest.world.ticks()) now_ = nearest;
  while (now_.world.ticks() < tick) advance();
  return now_.world;
}

Moment SeekableReplay::moment_at(Tick tick) {
  World& world = at(tick);
  Moment moment{world.ticks(), world.scene().clock};
  moment.objects.reserve(world.scene().objects().size());
  for (const Object& object : world.scene().objects()) {
    moment.objects.push_back(state_of(object));
    if (const auto guise = guises_.find(object.id); guise != guises_.end())
      moment.objects.back().guise = guise->second;
  }
  return moment;
}

}  // namespace acreplay::viewer::inline playback
