#include "harness/sources/gameplay/script.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "decoders/io/text.h"

namespace acreplay::gameplay {
namespace {

// The official server sets it in every move-to. Its meaning is unknown.
constexpr std::uint32_t kServerMoveBit = 0x400000;
// A move-to that ends further off than this beyond its distance was cancelled, or gave up.
constexpr double kArrivalSlackMetres = 1;
constexpr double kLoadingSeconds = 2;

scripted::Motions one_motion(ObjectId object, Motion style, Motion motion, float speed, double seconds) {
  scripted::Motions motions{.object = object, .message = {.movement = {.style = style}}};
  if (is_action(motion)) {
    motions.actions.push_back({motion, speed, seconds});
  } else {
    motions.message.movement.forward = {motion, speed};
  }
  return motions;
}

}  // namespace

ScriptWriter::ScriptWriter(std::string_view verb, std::string_view words, const Scene& scene,
                           const Object& object, const PortalDat* portal_dat, Equipment& held)
    : actor(object),
      dat(portal_dat),
      equipment(held),
      verb_(verb),
      words_(words),
      scene_(scene),
      style_(object.interp.interpreted.style),
      rehearsal_(object.table, *scene.library, object.motion.style, object.motion.substate) {}

void ScriptWriter::read(std::initializer_list<Key> keys) const {
  read_keys(verb_, words_, keys, numbering());
}

Motion ScriptWriter::named(std::string_view name) const { return read_motion(name, numbering()); }

std::string ScriptWriter::name_of(Motion motion) const { return key_text(&motion, numbering()); }

const Object* ScriptWriter::other(ObjectId id) const {
  const Object* object = scene_.find(id);
  if (object == nullptr && id != ObjectId::None) {
    throw BadLine(fmt::format("there is no object 0x{:08X}", raw(id)), "spawn it first");
  }
  return object;
}

bool ScriptWriter::is_character() const { return actor.is_player() || raw(actor.id) >> 28 == 5; }

Motion ScriptWriter::available(Motion wanted, Motion substitute) {
  if (knows(wanted) || !knows(substitute)) return wanted;
  remark(fmt::format("the table has no {}, so {} stands in", name_of(wanted), name_of(substitute)));
  return substitute;
}

double ScriptWriter::rehearse(Motion motion, float speed) {
  const std::optional<PlayedLinks> links = rehearsal_.play(motion, speed);
  if (!links) remark(fmt::format("the table has no {}, so nothing will show", name_of(motion)));
  return links ? links->seconds() : 0;
}

double ScriptWriter::change_style(Motion style) { return send_in_style(style, Motion::Ready); }

double ScriptWriter::send_in_style(Motion style, Motion substate) {
  style_ = style;
  const double stance_seconds = rehearse(style, 1);
  // Dead first flushes the links that are queued.
  return (substate == Motion::Dead ? 0 : stance_seconds) + send(substate);
}

double ScriptWriter::send(Motion motion, float speed, ObjectId stick_to) {
  if (is_action(motion)) return send_actions({&motion, 1}, speed, stick_to);
  const double seconds = rehearse(motion, speed);
  add(one_motion(actor.id, style_, motion, speed, seconds));
  return seconds;
}

double ScriptWriter::send_actions(std::span<const Motion> actions, float speed, ObjectId stick_to) {
  scripted::Motions motions{.object = actor.id,
                            .message = {.movement = {.style = style_}, .stick_to = stick_to}};
  rehearsal_.play(Motion::Ready);
  double total = 0;
  for (const Motion action : actions) {
    motions.actions.push_back({action, speed, rehearse(action, speed)});
    total += motions.actions.back().seconds;
  }
  add(std::move(motions));
  return total;
}

void ScriptWriter::relay(Motion motion) {
  send(motion);
  last_message().autonomous = true;
}

void ScriptWriter::send_to(const Object& other, Motion motion) {
  const std::optional<PlayedLinks> links =
      Rehearsal(other.table, *scene_.library, other.motion.style).play(motion);
  add(one_motion(other.id, other.interp.interpreted.style, motion, 1, links ? links->seconds() : 0));
}

void ScriptWriter::approach(const Object& target, MovementParameters params, bool sticky) {
  params.flags.bits |= kServerMoveBit;
  verb::MoveToObject move;
  move.style = style_;
  move.params = params;
  move.pos = target.body.frame.origin;
  move.run_rate = actor.is_player() ? actor.traits.run_rate : actor.interp.my_run_rate;
  move.target = target.id;
  move.sticky = sticky;
  add(Verb(move));
  add(scripted::Arrival{target.id, params.distance_to_object + kArrivalSlackMetres});
  rehearsal_.play(Motion::Ready);
}

void ScriptWriter::turn_to(const Object& target) {
  verb::TurnToObject turn;
  turn.style = style_;
  turn.params.flags.bits |= kServerMoveBit;
  turn.target = target.id;
  turn.fallback_heading = heading_between(actor.body.frame.origin, target.body.frame.origin);
  add(Verb(turn));
  add(scripted::Arrival{target.id, std::numeric_limits<double>::infinity()});
  rehearsal_.play(Motion::Ready);
}

void ScriptWriter::teleport(Vec3 position) {
  add(Verb(verb::SetState{.gravity = actor.body.gravity, .hidden = true}));
  add(Verb(verb::UpdatePosition{.pos = position, .teleport = true}));
}

void ScriptWriter::reappear() {
  wait(kLoadingSeconds);
  add(scripted::Reappear{});
}

std::size_t choose_word(std::string_view key, std::string_view word,
                        std::span<const std::string_view> choices) {
  const auto found =
      std::ranges::find_if(choices, [&](std::string_view each) { return equal_ignoring_case(each, word); });
  if (found == choices.end())
    throw BadLine(fmt::format("{} cannot be {}", key, in_quotes(word)), "use " + join_words(choices, "or"));
  return static_cast<std::size_t>(found - choices.begin());
}

void require_between(std::string_view key, double value, double least, double most) {
  if (value < least || value > most) {
    throw BadLine(fmt::format("{} cannot be {:g}", key, value),
                  fmt::format("write a number from {:g} to {:g}", least, most));
  }
}

double gap_between(const Object& a, const Object& b) {
  return distance(a.body.frame.origin, b.body.frame.origin) - a.as_target().radius - b.as_target().radius;
}

}  // namespace acreplay::gameplay
