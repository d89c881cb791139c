#include "harness/sources/capture/preview.h"

#include <algorithm>
#include <cmath>
#include <concepts>

#include "core/motion_data.h"

namespace acreplay::from_capture {

std::optional<float> sighted_run_rate(const wire::StampedMovement& of_player) {
  const wire::Movement& movement = of_player.movement;
  std::optional<float> rate;
  if (movement.type == wire::MovementKind::MoveToObject ||
      movement.type == wire::MovementKind::MoveToPosition) {
    rate = movement.run_rate;
  } else if (of_player.autonomous != 0 && movement.state.forward_command == wire_index(Motion::RunForward)) {
    rate = movement.state.forward_speed.value_or(1);
  }
  return rate && std::isfinite(*rate) && *rate > 0 ? rate : std::nullopt;
}

// A message may be of several of the kinds that matter here, so each is asked after in turn.
struct VisitPreview::Reader {
  VisitPreview& preview;
  std::uint32_t frame;
  ObjectId player;

  template <class Kind>
  void operator()(const Kind& message) const {
    if constexpr (std::derived_from<Kind, wire::CreateObject>) {
      describe(message, std::same_as<Kind, wire::CreateObject>);
    }
    if constexpr (std::derived_from<Kind, wire::UpdatePosition>) locate(message.object, message.position);
    if constexpr (std::derived_from<Kind, wire::StampedMovement>) move(message.object, message);
    if constexpr (std::derived_from<Kind, wire::StampedPosition>) {
      locate(player, message.position);
      preview.objects_[player].moves = true;
    }
  }

  void describe(const wire::CreateObject& description, bool creates) const {
    ObjectPreview& object = preview.objects_[description.object];
    object.described = true;
    object.created = object.created || creates;
    if (description.physics.movement) preview.clues_.see(*description.physics.movement);
  }

  void locate(ObjectId id, const wire::Position& position) const {
    ObjectPreview& object = preview.objects_[id];
    if (!object.moves || !object.position) object.position = position;
  }

  void move(ObjectId id, const wire::StampedMovement& message) const {
    preview.objects_[id].moves = true;
    preview.clues_.see(message.movement);
    const ObjectId target = message.movement.sticky_object.value_or(message.movement.target);
    if (id == player && target != ObjectId::None) preview.objects_[target].is_players_target = true;
    const std::optional<float> rate = id == player ? sighted_run_rate(message) : std::nullopt;
    if (!rate) return;
    std::vector<RateSpan>& spans = preview.run_rates_;
    if (spans.empty() || spans.back().rate != *rate) spans.push_back({.rate = *rate});
    spans.back().last_frame = frame;
  }
};

void VisitPreview::see(const wire::Message& message, const wire::Body& body, ObjectId player) {
  std::visit(Reader{*this, message.frame, player}, body);
}

ObjectPreview VisitPreview::object(ObjectId id) const {
  const ObjectPreview* found = find_in(objects_, id);
  return found ? *found : ObjectPreview{};
}

std::optional<float> VisitPreview::run_rate_at(std::uint32_t frame) const {
  if (run_rates_.empty()) return std::nullopt;
  const auto span = std::ranges::lower_bound(run_rates_, frame, {}, &RateSpan::last_frame);
  return span == run_rates_.end() ? run_rates_.back().rate : span->rate;
}

Previews preview_visits(const Capture& capture, const wire::ReadOptions& reading) {
  struct Sink final : wire::MessageSink {
    Previews previews;

    void message(const wire::Message& message, const wire::Visit* visit) override {
      if (visit != nullptr) previews[visit->number].see(message, decode(message), visit->player);
    }
    void end_visit(const wire::Visit& visit) override { previews[visit.number].finish(visit); }
  } sink;
  wire::read_messages(capture, {.selection = reading.selection, .progress = reading.progress}, sink);
  return std::move(sink.previews);
}

VisitPreview preview_visit(const wire::ChosenVisit& chosen, const Progress& progress) {
  struct Sink final : wire::MessageSink {
    VisitPreview preview;
    ObjectId player{};

    void message(const wire::Message& message, const wire::Visit* visit) override {
      if (visit != nullptr) preview.see(message, wire::decode(message), player);
    }
  } sink;
  sink.player = chosen.visit.player;
  wire::read_messages(chosen.capture, {.selection = chosen.selection(), .progress = progress}, sink);
  sink.preview.finish(chosen.visit);
  return std::move(sink.preview);
}

}  // namespace acreplay::from_capture
