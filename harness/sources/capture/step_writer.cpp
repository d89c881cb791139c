#include "harness/sources/capture/step_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/motion_data.h"
#include "harness/sources/capture/replay_clock.h"

namespace acreplay::from_capture {
namespace {

ObjectKind kind_in(const wire::WeenieDesc& weenie) {
  return weenie.is_creature() ? ObjectKind::Creature : ObjectKind::Object;
}

}  // namespace

StepWriter::StepWriter(const VisitPreview& preview, const LookAhead& ahead, ScenarioSink& sink,
                       const ScenarioHeader& header, GameData data)
    : preview_(preview),
      ahead_(ahead),
      sink_(sink),
      data_(std::move(data)),
      player_(preview.visit().player),
      values_(header.numbering),
      keys_(header.numbering, [this](Verb verb) { emit(player_, std::move(verb)); }),
      rehearsal_(preview, data_.library_for(header), header.numbering) {}

void StepWriter::write(const LookAhead::Due& due) {
  if (keys_.may_hold_keys()) resume_held_keys(due);
  ticks_due_ = ticks_in(due.played_us);
  if (const auto* event = std::get_if<ObjectEvent>(&due.what)) {
    frame_ = event->frame;
    std::visit([&](const auto& what) { write(event->object, what); }, event->what);
  } else {
    write(std::get<ClientAction>(due.what));
  }
}

// At the first tick before `due` in which the player is free.
void StepWriter::resume_held_keys(const LookAhead::Due& due) {
  const auto* action = std::get_if<ClientAction>(&due.what);
  const wire::MoveToState* next = action != nullptr ? std::get_if<wire::MoveToState>(&action->what) : nullptr;
  if (next == nullptr) next = ahead_.next_keys();
  const Keys held = next != nullptr ? keys_.held_until(*next) : Keys();
  if (!held.shows_command()) return;
  for (; ticks_rehearsed_ < ticks_in(due.played_us); ++ticks_rehearsed_) {
    if (ticks_rehearsed_ >= ticks_due_ && rehearsal_.player_is_free()) {
      ticks_due_ = ticks_rehearsed_;
      update_run_rate();
      return keys_.resume(held);
    }
    rehearsal_.follow({.verb = verb::Tick{}});
  }
}

// Retail ticks first, and then handles the messages that are waiting.
void StepWriter::emit(ObjectId id, Verb verb) {
  tick_until(ticks_due_, frame_);
  const Step step{Input{id, std::move(verb)}, frame_};
  rehearsal_.follow(std::get<Input>(step.statement));
  sink_.step(step);
}

void StepWriter::tick_until(std::int64_t tick, std::uint32_t frame) {
  constexpr std::int64_t kMostInOneStep = 100'000;
  for (; ticks_rehearsed_ < tick; ++ticks_rehearsed_) rehearsal_.follow({.verb = verb::Tick{}});
  while (ticks_written_ < tick) {
    const std::int64_t count = std::min(tick - ticks_written_, kMostInOneStep);
    sink_.step({Input{.verb = verb::Tick{static_cast<std::uint32_t>(count)}}, frame});
    ticks_written_ += count;
  }
}

void StepWriter::assume(std::uint32_t frame, std::string text, ObjectId object) {
  tick_until(ticks_due_, frame);
  sink_.step({Comment{"assumed: " + text}, frame});
  assumptions_.push_back({frame, std::move(text), object});
}

// The server's messages.

verb::Spawn StepWriter::spawn_of(ObjectId id, const gated::Created& created,
                                 const std::optional<Place>& place) {
  const wire::PhysicsDesc& physics = created.physics;
  const float scale = values_.number(physics.scale.value_or(1), 1);
  verb::Spawn spawn{.table = physics.motion_table.value_or(TableId::None),
                    .kind = id == player_ ? ObjectKind::Player : kind_in(created.weenie),
                    .scale = scale > 0 ? scale : 1,
                    .pos = place ? place->pos : Vec3{},
                    .heading = place ? place->heading.value_or(0) : 0,
                    // One whose place nobody knows must not fall asleep for being far away.
                    .sleeps = id != player_ && (place || !created.assumed),
                    .placed = false,
                    .setup = physics.setup.value_or(SetupId::None)};
  if (id == player_) spawn.run_rate = run_rate_ = preview_.run_rate_at(frame_).value_or(1);
  if (const Setup* size =
          data_.dat() != nullptr && physics.setup ? data_.dat()->setup(*physics.setup) : nullptr) {
    spawn.radius = std::max(values_.number(size->radius, spawn.radius), 0.0F);
    spawn.height = std::max(values_.number(size->height, spawn.height), 0.0F);
  }
  if (!data_.land()) return spawn;
  spawn.cell = place ? place->cell : CellId::None;
  spawn.status = created.weenie.is_player() ? PlayerStatus::Peaceful : PlayerStatus::NoPlayer;
  spawn.friction =
      std::clamp(values_.number(physics.friction.value_or(spawn.friction), spawn.friction), 0.0F, 1.0F);
  spawn.elasticity = values_.number(physics.elasticity.value_or(spawn.elasticity), spawn.elasticity);
  spawn.exact = created.weenie.is_corpse();
  return spawn;
}

// In retail's order. The movement comes while there is no cell, so the object appears in its cycle.
void StepWriter::write(ObjectId id, const gated::Created& created) {
  const wire::PhysicsDesc& physics = created.physics;
  const std::optional<Place> place = physics.position ? place_of(*physics.position) : std::nullopt;
  const ObjectId parent = physics.parent.value_or(ObjectId::None);
  if (created.assumed) {
    assume(frame_,
           fmt::format("0x{:08X} is never created; it is taken for {} that stands in NonCombat", raw(id),
                       id == player_ ? "a player" : "a creature"),
           id);
  }
  const verb::Spawn spawn = spawn_of(id, created, place);
  objects_[id] = {spawn.table != TableId::None, {.gravity = spawn.kind != ObjectKind::Object}, parent};
  emit(id, spawn);
  if (id == player_) {
    const auto stamp = [&](wire::Seq which) { return created.assumed ? Stamp() : Stamp(physics.seq(which)); };
    keys_.start(stamp(wire::Seq::ServerControl));
    player_teleport_ = stamp(wire::Seq::Teleport);
  }
  if (physics.movement) write_movement(id, *physics.movement, physics.autonomous.value_or(0) != 0, {});
  write(id, gated::StateSet{physics.state});
  if (!created.assumed && (!place || parent != ObjectId::None)) return;
  emit(id, verb::EnterWorld{});
  if (physics.velocity || physics.omega) {
    write(id, gated::VectorSet{physics.velocity.value_or(wire::Vector{}),
                               physics.omega.value_or(wire::Vector{})});
  }
}

void StepWriter::write(ObjectId id, const gated::Deleted& /*deleted*/) {
  objects_.erase(id);
  emit(id, verb::Despawn{});
}

void StepWriter::write(ObjectId id, const gated::Moved& moved) {
  if (!moved.echo) write_movement(id, moved.movement, moved.autonomous != 0, moved.server_control_seq);
}

void StepWriter::write_movement(ObjectId id, const wire::Movement& movement, bool autonomous,
                                std::optional<std::uint16_t> server_control) {
  if (!objects_.at(id).has_table) return;
  std::optional<Verb> verb = values_.movement(movement, autonomous);
  if (!verb) {
    ++unusable_;
    return;
  }
  // One sticks to whoever holds the target.
  if (auto* update = std::get_if<verb::UpdateMotion>(&*verb)) {
    const Spawned* target = find_in(objects_, update->stick_to);
    if (target != nullptr && target->parent != ObjectId::None) update->stick_to = target->parent;
  }
  if (id == player_) keys_.obey(*verb, server_control);
  emit(id, std::move(*verb));
}

void StepWriter::write(ObjectId id, const gated::Positioned& report) {
  const std::optional<Place> place = place_of(report.position);
  if (id == player_) player_teleport_.pass(report.teleport_seq);
  if (!place) {
    ++unusable_;
    return;
  }
  objects_.at(id).parent = ObjectId::None;
  emit(id, verb::UpdatePosition{place->pos, place->heading, report.contact, report.teleport, report.force,
                                place->indoors, cell_of(*place)});
}

void StepWriter::write(ObjectId id, const gated::LeftWorld& left) {
  objects_.at(id).parent = left.parent;
  emit(id, verb::LeaveWorld{});
}

void StepWriter::write(ObjectId id, const gated::StateSet& set) {
  verb::SetState state{(set.state & wire::kStateGravity) != 0, (set.state & wire::kStateHidden) != 0,
                       (set.state & wire::kStateFrozen) != 0};
  if (data_.land()) state.flags = PhysicsState{set.state};
  const verb::SetState old = std::exchange(objects_.at(id).state, state);
  // The same flags again may undo what a hook has done.
  if (state.flags ||
      std::tie(old.gravity, old.hidden, old.frozen) != std::tie(state.gravity, state.hidden, state.frozen)) {
    emit(id, state);
  }
}

void StepWriter::write(ObjectId id, const gated::VectorSet& set) {
  if (id == player_) return;
  const Vec3 velocity = values_.vector(set.velocity);
  emit(id, verb::VectorUpdate{velocity, values_.vector(set.omega),
                              velocity.is_tiny() ? std::nullopt : ahead_.landing_of(id)});
}

void StepWriter::write(ObjectId id, const gated::MayBeNew& /*doubt*/) {
  if (!objects_.at(id).has_table) return;
  tick_until(ticks_due_, frame_);
  sink_.step({Comment{fmt::format(
                  "0x{:08X} is described again; retail may have forgotten it, and made it anew", raw(id))},
              frame_});
  possible_creations_.push_back({id, frame_, static_cast<std::uint32_t>(ticks_due_)});
}

// The client's messages.

void StepWriter::write(const ClientAction& action) {
  frame_ = action.frame;
  const wire::StampedPosition* report = action.position();
  const Spawned* player = find_in(objects_, player_);
  if (report == nullptr || player == nullptr) return;

  // One made before a teleport would drag the player back.
  if (!player_teleport_.is_ahead_of(report->teleport_seq)) {
    if (const std::optional<Place> place = place_of(report->position)) {
      emit(player_, verb::ReportPosition{place->pos, place->heading, action.has_contact(), place->indoors,
                                         cell_of(*place)});
    } else {
      ++unusable_;
    }
  }
  if (!player->has_table) return;
  if (const auto* keys = std::get_if<wire::MoveToState>(&action.what)) write_keys(*keys);
  if (const auto* jump = std::get_if<wire::Jump>(&action.what)) write_jump(*jump);
}

void StepWriter::write_keys(const wire::MoveToState& message) {
  if (!keys_.is_stale(message)) {
    update_run_rate();
    if (const Motion style = keys_of(message.state).style; style != keys_.style() && is_style(style)) {
      assume(frame_,
             fmt::format("the player takes the style 0x{:08X}, which its keys show and no message gave",
                         raw(style)),
             player_);
      keys_.assume_style(style);
    }
  }
  keys_.take(message, next_from_client(message));
}

void StepWriter::write_jump(const wire::Jump& jump) {
  update_run_rate();
  emit(player_, verb::SetRates{.jump_vz = full_jump_speed(jump)});
  keys_.jump({values_.number(jump.extent, 1), ahead_.landing_of_player(jump.teleport_seq)});
}

void StepWriter::update_run_rate() {
  const float rate = preview_.run_rate_at(frame_).value_or(1);
  if (std::exchange(run_rate_, rate) != rate) emit(player_, verb::SetRates{.run_rate = rate});
}

NextFromClient StepWriter::next_from_client(const wire::MoveToState& message) const {
  const ClientAction* next = ahead_.next_input();
  if (next == nullptr) return NextFromClient::Other;
  if (std::holds_alternative<ClientAction::Cast>(next->what)) return NextFromClient::Cast;
  if (std::holds_alternative<wire::Jump>(next->what)) return NextFromClient::Jump;
  const auto* keys = std::get_if<wire::MoveToState>(&next->what);
  const bool adds_action =
      keys != nullptr && keys_.has_new_action(keys->state) && !keys_.has_new_action(message.state);
  return adds_action ? NextFromClient::Action : NextFromClient::Other;
}

}  // namespace acreplay::from_capture
