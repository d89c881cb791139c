#include "harness/tools/timeline/capture_cues.h"

#include <fmt/format.h>

#include <bit>

#include "harness/sources/capture/wire_values.h"

namespace acreplay::timeline {
namespace {

std::string word_at(std::size_t index, std::initializer_list<std::string_view> words,
                    std::uint32_t otherwise) {
  return index < words.size() ? std::string(words.begin()[index]) : fmt::format("0x{:X}", otherwise);
}

std::string word_of_bit(std::uint32_t bit, std::initializer_list<std::string_view> words) {
  return word_at(std::has_single_bit(bit) ? static_cast<std::size_t>(std::countr_zero(bit)) : words.size(),
                 words, bit);
}

std::string attack_words(std::uint32_t height, std::string_view gauge, float value) {
  return fmt::format("asks for {}, {} {:.2g}", word_at(height - 1, {"high", "medium", "low"}, height), gauge,
                     value);
}

std::string damage_words(const wire::Blow& blow) {
  const std::string type =
      word_of_bit(blow.damage_type, {"slash", "pierce", "bludgeon", "cold", "fire", "acid", "electric",
                                     "health", "stamina", "mana", "nether"});
  return fmt::format("{} {} damage{}", blow.damage, type, blow.critical != 0 ? ", critical" : "");
}

// These are not among the decoded messages. Each begins with the guid of what it is about.
struct ItemRequest {
  wire::Opcode opcode;
  std::string_view words;
};
constexpr auto kItemRequests = std::to_array<ItemRequest>({
    {wire::op::action::Inventory_PutItemInContainer, "asks to take it"},
    {wire::op::action::Inventory_StackableSplitToContainer, "asks to take some of it"},
    {wire::op::action::Inventory_StackableMerge, "asks to add it to a stack"},
    {wire::op::action::Inventory_GetAndWieldItem, "asks to wield it"},
    {wire::op::action::Inventory_StackableSplitToWield, "asks to wield some of it"},
    {wire::op::action::Inventory_DropItem, "asks to drop it"},
    {wire::op::action::Inventory_StackableSplitTo3D, "asks to drop some of it"},
    {wire::op::action::Inventory_GiveObjectRequest, "asks to give it something"},
});

cue::Sort sort_of(const from_capture::gated::Created& created) {
  if (created.weenie.is_corpse()) return cue::Sort::Corpse;
  if ((created.physics.state & wire::kStateMissile) != 0) return cue::Sort::Projectile;
  return created.weenie.is_creature() ? cue::Sort::Creature : cue::Sort::Thing;
}

}  // namespace

struct CaptureCues::GatedTranslator {
  CaptureCues& cues;
  ObjectId object;
  Moment at;

  void tell(auto what) const { cues.narrator_.hear({object, at, std::move(what)}); }

  void operator()(const auto& /*nothing_to_tell*/) const {}
  void operator()(const from_capture::gated::Deleted& /*deleted*/) const { tell(cue::Vanished{}); }
  void operator()(const from_capture::gated::Positioned& placed) const {
    if (const std::optional<from_capture::Place> place = from_capture::place_of(placed.position))
      tell(cue::Placed{place->pos, placed.teleport});
  }

  // The player's own Jump has told of it already.
  void operator()(const from_capture::gated::VectorSet& set) const {
    if (object != cues.visit_.player) tell(cue::Launched{set.velocity[2]});
  }

  void operator()(const from_capture::gated::StateSet& set) const {
    if ((set.state & wire::kStateHidden) == 0) tell(cue::Shown{});
  }

  void operator()(const from_capture::gated::Created& created) const {
    cue::Appeared appeared{created.weenie.name, sort_of(created)};
    if (const auto place = from_capture::place_of(created.physics.position.value_or(wire::Position{})))
      appeared.position = place->pos;
    if (!created.assumed)
      appeared.pose =
          created.physics.movement ? cues.pose_of(*created.physics.movement, object) : cue::Posed{};
    tell(appeared);
  }

  void operator()(const from_capture::gated::Moved& moved) const {
    using enum wire::MovementKind;
    const wire::Movement& movement = moved.movement;
    if (moved.echo) return cues.client_.see_echo(at);
    if (movement.type == Interpreted) return tell(cues.pose_of(movement, object));
    const Motion style = movement.style != 0 ? cues.from_index(movement.style) : Motion::None;
    tell(cue::Steered{style, movement.target,
                      movement.type == TurnToObject || movement.type == TurnToHeading});
  }
};

// The messages that no gate stands before.
struct CaptureCues::MessageTranslator {
  CaptureCues& cues;
  Moment at;

  using News = cue::News;
  using Wish = cue::Wish;

  void tell(ObjectId object, auto what) const { cues.narrator_.hear({object, at, std::move(what)}); }
  void ask(cue::Asked asked) const { tell(cues.visit_.player, std::move(asked)); }
  void news(cue::Told told) const { tell(cues.visit_.player, std::move(told)); }

  void operator()(const auto& /*nothing_to_tell*/) const {}
  void operator()(const wire::PlayScriptType& m) const { tell(m.object, cue::Script{m.script_type}); }
  void operator()(const wire::HearEmote& m) const { tell(m.sender, cue::Said{m.text}); }
  void operator()(const wire::HearSoulEmote& m) const { tell(m.sender, cue::Said{m.text, true}); }
  void operator()(const wire::PlayerKilled& m) const {
    tell(m.victim, cue::Told{News::Died, '"' + m.text + '"'});
  }

  void operator()(const wire::ChangeCombatMode& m) const {
    ask({Wish::Stance, {}, "asks for " + word_of_bit(m.mode, {"peace", "melee", "missile", "magic"})});
  }
  void operator()(const wire::TargetedMeleeAttack& m) const {
    ask({Wish::Melee, m.target, attack_words(m.height, "power", m.power)});
  }
  void operator()(const wire::TargetedMissileAttack& m) const {
    ask({Wish::Missile, m.target, attack_words(m.height, "accuracy", m.accuracy)});
  }
  void operator()(const wire::CastUntargetedSpell& m) const {
    ask({Wish::Spell, {}, fmt::format("asks for spell {}", m.spell)});
  }
  void operator()(const wire::CastTargetedSpell& m) const {
    ask({Wish::Spell, m.target, fmt::format("asks for spell {}", m.spell)});
  }
  void operator()(const wire::Use& m) const { ask({Wish::Use, m.object}); }
  void operator()(const wire::UseWithTarget& m) const { ask({Wish::Use, m.target, "", m.object}); }

  void operator()(const wire::AttackerNotification& m) const { news({News::Hit, damage_words(m), m.name}); }
  void operator()(const wire::DefenderNotification& m) const {
    news({News::WasHit, damage_words(m), m.name});
  }
  void operator()(const wire::EvasionAttackerNotification& m) const {
    news({News::Missed, "is evaded", m.name});
  }
  void operator()(const wire::EvasionDefenderNotification& m) const {
    news({News::Evaded, "is evaded", m.name});
  }
  void operator()(const wire::KillerNotification& m) const { news({News::Killed, '"' + m.text + '"'}); }
  void operator()(const wire::VictimNotification& m) const { news({News::Died, '"' + m.text + '"'}); }
  void operator()(const wire::AttackDone& m) const { news({.news = News::AttackDone, .error = m.error}); }
  void operator()(const wire::UseDone& m) const { news({.news = News::UseDone, .error = m.error}); }
  void operator()(const wire::WeenieError& m) const { news({.news = News::Error, .error = m.error}); }
  void operator()(const wire::PlayerTeleport& /*m*/) const { news({News::Teleport}); }

  void operator()(const wire::Jump& m) const {
    tell(cues.visit_.player,
         cue::Jumped{fmt::format("extent {:.2g}, {:.3g} m/s upwards", m.extent, m.velocity[2])});
  }

  // The player's own keys, postures and emotes, whose echo makes no episode.
  void operator()(const wire::MoveToState& m) const {
    tell(cues.visit_.player, cue::Keyed{from_capture::keys_of(m.state)});
    const Motion forward{m.state.forward_command.value_or(raw(Motion::Ready))};
    const bool is_own = role_of(forward, cues.numbering_) == MotionRole::Emote ||
                        role_of(cues.own_forward_, cues.numbering_) == MotionRole::Emote;
    if (std::exchange(cues.own_forward_, forward) != forward && is_own)
      tell(cues.visit_.player, cue::Commanded{forward});
    for (const wire::Action& action : m.state.actions) {
      if (cues.own_action_stamp_ && !action_stamp_is_newer(action.stamp, *cues.own_action_stamp_)) continue;
      cues.own_action_stamp_ = action.stamp;
      tell(cues.visit_.player, cue::Commanded{cues.from_index(action.command), action.speed});
    }
  }
};

CaptureCues::CaptureCues(const from_capture::VisitPreview& preview, const TimelineFilter& filter)
    : visit_(preview.visit()),
      numbering_(preview.numbering().numbering),
      narrator_(numbering_),
      client_(filter),
      gates_(preview, [this](const from_capture::ObjectEvent& event) {
        std::visit(GatedTranslator{*this, event.object, moment_of(event.time_us, event.frame)}, event.what);
      }) {}

void CaptureCues::offer(const wire::Message& message, const wire::Body& body) {
  const MessageTranslator translator{*this, moment_of(message.time_us, message.frame)};
  gates_.offer(message, body);
  client_.see(body, translator.at);
  std::visit(translator, body);
  const auto request = std::ranges::find(kItemRequests, message.opcode, &ItemRequest::opcode);
  Cursor fields(message.bytes.subspan(message.body_at));
  if (request != kItemRequests.end() && fields.remaining() >= 4)
    translator.ask({cue::Wish::MoveItem, fields.read<ObjectId>("object"), std::string(request->words)});
}

Timeline CaptureCues::finish(const std::string& capture) {
  return {
      {capture, SourceUnit::Frame}, numbering_, visit_.player, visit_, client_.finish(), narrator_.finish()};
}

Moment CaptureCues::moment_of(std::int64_t time_us, std::uint32_t frame) const {
  return {static_cast<double>(time_us - visit_.first_time_us) / 1e6, frame};
}

Motion CaptureCues::from_index(std::uint16_t index) const {
  return motion_from_index(index, numbering_).value_or(Motion::None);
}

cue::Posed CaptureCues::pose_of(const wire::Movement& movement, ObjectId object) const {
  if (movement.type != wire::MovementKind::Interpreted) return {from_index(movement.style)};
  const wire::InterpretedState& state = movement.state;
  cue::Posed posed{.stick_to = movement.sticky_object.value_or(ObjectId::None)};
  if (state.style) posed.style = from_index(*state.style);
  if (state.forward_command)
    posed.forward = {from_index(*state.forward_command), state.forward_speed.value_or(1)};
  if (state.sidestep_command)
    posed.sidestep = {from_index(*state.sidestep_command), state.sidestep_speed.value_or(1)};
  for (const wire::Action& action : state.actions) {
    const bool is_echo = action.autonomous && object == visit_.player;
    if (!is_echo) posed.actions.push_back({from_index(action.command), action.stamp, action.speed});
  }
  return posed;
}

}  // namespace acreplay::timeline
