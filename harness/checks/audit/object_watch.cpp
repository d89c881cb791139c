#include "harness/checks/audit/object_watch.h"

#include <fmt/format.h>

#include "core/movement.h"
#include "decoders/io/byte_writer.h"
#include "decoders/io/hash.h"
#include "harness/sources/capture/stamp.h"
#include "harness/sources/capture/wire_values.h"

namespace acreplay::audit {

using from_capture::Stamp, sender::Rule, wire::Seq;

// The recent messages of one kind, for one object.
class StampHistory {
 public:
  // Rule: stamp-reused
  void judge(const wire::Message& message, std::uint16_t instance, std::uint16_t stamp,
             sender::Tallies& server) {
    constexpr std::int64_t kWindowUs = 60'000'000;
    constexpr std::size_t kMostKept = 1024;
    while (oldest_ < seen_.size() &&
           (seen_.size() - oldest_ >= kMostKept || message.time_us - seen_[oldest_].time_us > kWindowUs))
      ++oldest_;
    if (2 * oldest_ > seen_.size())
      seen_.erase(seen_.begin(), seen_.begin() + static_cast<std::ptrdiff_t>(std::exchange(oldest_, 0)));

    const Seen now{message.time_us, short_hash_of(as_text(message.bytes)), message.frame, instance, stamp};
    const auto window = std::span(seen_).subspan(oldest_);
    const auto is_other_use = [&](const Seen& seen) {
      return seen.stamp == stamp && seen.instance == instance && seen.hash != now.hash;
    };
    const auto other =
        newest_.pass(stamp) ? window.rend() : std::find_if(window.rbegin(), window.rend(), is_other_use);
    server.judge(Rule::StampReused, other == window.rend(), message, [&] {
      return fmt::format("another message had the stamp {} already, in frame {}", stamp, other->frame);
    });
    seen_.push_back(now);
  }

 private:
  struct Seen {
    std::int64_t time_us;
    std::uint64_t hash;
    std::uint32_t frame;
    std::uint16_t instance, stamp;
  };

  std::vector<Seen> seen_;
  std::size_t oldest_ = 0;
  Stamp newest_;
};

// Rule: slides
class SlideWatch {
 public:
  void take_state(const wire::Movement* movement, std::int64_t settled_at_us, bool follows_the_last) {
    standing_from_us_ =
        movement != nullptr && is_standing(*movement) ? std::optional(settled_at_us) : std::nullopt;
    if (!standing_from_us_ || !follows_the_last) last_.reset();
  }

  void take_velocity(std::int64_t time_us) {
    pushed_until_us_ = time_us + kLongestGapUs;
    last_.reset();
  }

  void take_position(const wire::PositionPack& pack, const wire::Message& message) {
    constexpr double kFurthestMetres = 3;
    const std::optional<Footing> before = std::exchange(last_, std::nullopt);
    if (!standing_from_us_ || !pack.contact()) return;
    const Vec3 place = from_capture::exact_position(pack);
    if (message.time_us >= std::max(*standing_from_us_, pushed_until_us_))
      last_ = Footing{place, message.time_us, pack.teleport_seq};
    if (!before || before->teleport != pack.teleport_seq || message.time_us - before->time_us > kLongestGapUs)
      return;
    const double metres = std::hypot(place.x - before->place.x, place.y - before->place.y);
    if (!unconfirmed_) unconfirmed_ = std::make_unique<sender::RuleTally>();
    unconfirmed_->judge(metres <= kFurthestMetres, message, [&] {
      return fmt::format("it has moved {:.1f} m in {:.1f} s, standing in Ready", metres,
                         static_cast<double>(message.time_us - before->time_us) / 1e6);
    });
  }

  // What was judged since the last call. It counts unless an UpdateMotion turns out to have been lost.
  std::unique_ptr<sender::RuleTally> take_tally() { return std::move(unconfirmed_); }

 private:
  static constexpr std::int64_t kLongestGapUs = 5'000'000;

  static bool is_standing(const wire::Movement& movement) {
    const wire::InterpretedState& state = movement.state;
    return movement.type == wire::MovementKind::Interpreted && !movement.sticky() && state.actions.empty() &&
           state.forward_command.value_or(wire_index(Motion::Ready)) == wire_index(Motion::Ready) &&
           state.sidestep_command.value_or(0) == 0;
  }

  struct Footing {
    Vec3 place;
    std::int64_t time_us;
    std::uint16_t teleport;
  };

  std::optional<std::int64_t> standing_from_us_;
  std::int64_t pushed_until_us_ = 0;
  std::optional<Footing> last_;
  std::unique_ptr<sender::RuleTally> unconfirmed_;
};

bool ActionStamps::take(const wire::Action& action) {
  if (!newest_ || action_stamp_is_newer(action.stamp, *newest_)) {
    newest_ = action.stamp;
    return true;
  }
  return std::ranges::any_of(last_list_, [&](const wire::Action& listed) {
    return listed.stamp == action.stamp && listed.command == action.command;
  });
}

// Each `take` says whether the message is fresh. One for an object that the capture has not created is taken
// as it comes, since the capture may have begun late.
class ObjectWatch::Object {
 public:
  Object(ObjectId id, ObjectWatch& watch) : id_(id), watch_(watch) {}

  bool take(const wire::CreateObject& sent, const wire::Message& message) {
    const wire::PhysicsDesc& physics = sent.physics;
    if (!admit(physics.seq(Seq::Instance))) return false;
    const bool is_current = !stamp(Seq::Movement).is_ahead_of(physics.seq(Seq::Movement));
    if (is_current) confirm_slides(!stamp(Seq::Movement).is_behind(physics.seq(Seq::Movement)));
    for (std::size_t which = 0; which < stamps_.size(); ++which) stamps_[which].pass(physics.seqs[which]);
    if (!is_current) return true;
    slides_.take_state(physics.movement ? &*physics.movement : nullptr, message.time_us, false);
    actions_ = {};
    if (physics.movement) take_actions(*physics.movement, nullptr);
    return true;
  }

  bool take(const wire::UpdateMotion& sent, const wire::Message& message) {
    motions_.judge(message, sent.instance_seq, sent.movement_seq, watch_.server_);
    if (!admit(sent.instance_seq) || !take_movement(sent, message)) return false;
    take_actions(sent.movement, &message);
    return true;
  }

  bool take(const wire::UpdatePosition& sent, const wire::Message& message) {
    positions_.judge(message, sent.position.instance_seq, sent.position.position_seq, watch_.server_);
    return admit(sent.position.instance_seq) && take_position(sent.position, message);
  }

  bool take(const wire::PositionAndMovement& sent, const wire::Message& message) {
    if (!admit(sent.position.instance_seq)) return false;
    const bool has_moved = take_movement(sent, message);
    if (has_moved) take_actions(sent.movement, nullptr);
    return take_position(sent.position, message) && has_moved;
  }

  bool take(const wire::VectorUpdate& sent, const wire::Message& message) {
    vectors_.judge(message, sent.instance_seq, sent.vector_seq, watch_.server_);
    if (!admit(sent.instance_seq) || !stamp(Seq::Vector).pass(sent.vector_seq)) return false;
    slides_.take_velocity(message.time_us);
    return true;
  }

  bool is_newer_than(std::uint16_t instance) { return stamp(Seq::Instance).is_ahead_of(instance); }

  void confirm_slides(bool nothing_was_lost) {
    if (const auto tally = slides_.take_tally(); tally && nothing_was_lost) watch_.slides_[id_] += *tally;
  }

 private:
  Stamp& stamp(Seq which) { return stamps_[raw(which)]; }

  bool admit(std::uint16_t instance) {
    if (is_newer_than(instance)) return false;
    if (!stamp(Seq::Instance).rises_to(instance)) return true;
    confirm_slides(true);
    stamps_ = {};
    stamp(Seq::Instance) = Stamp(instance);
    slides_ = {};
    actions_ = {};
    return true;
  }

  bool take_movement(const wire::StampedMovement& sent, const wire::Message& message) {
    constexpr std::int64_t kTimeToStopUs = 1'500'000;
    const std::optional<std::uint16_t> before = stamp(Seq::Movement).value();
    if (!stamp(Seq::Movement).pass(sent.movement_seq) ||
        stamp(Seq::ServerControl).is_ahead_of(sent.server_control_seq))
      return false;
    stamp(Seq::ServerControl).pass(sent.server_control_seq);
    const bool follows_the_last = before && from_capture::stamp_rise(*before, sent.movement_seq) == 1;
    confirm_slides(follows_the_last);
    slides_.take_state(&sent.movement, message.time_us + kTimeToStopUs, follows_the_last);
    return true;
  }

  bool take_position(const wire::PositionPack& pack, const wire::Message& message) {
    if (stamp(Seq::Teleport).is_ahead_of(pack.teleport_seq)) return false;
    const bool is_forced = stamp(Seq::ForcePosition).rises_to(pack.force_position_seq);
    if (!stamp(Seq::Position).pass(pack.position_seq) && !is_forced) return false;
    stamp(Seq::Teleport).pass(pack.teleport_seq);
    slides_.take_position(pack, message);
    return true;
  }

  // Rule: action-stamp
  void take_actions(const wire::Movement& movement, const wire::Message* judged) {
    if (movement.type != wire::MovementKind::Interpreted) return;
    for (const wire::Action& action : movement.state.actions) {
      if (action.autonomous) continue;
      const bool is_played = actions_.take(action);
      if (judged == nullptr) continue;
      watch_.server_.judge(Rule::ActionStamp, is_played, *judged, [&] {
        return fmt::format("an action has the stamp {}, which is not new", action.stamp);
      });
    }
    actions_.end_list(movement.state.actions);
  }

  ObjectId id_;
  ObjectWatch& watch_;
  std::array<Stamp, raw(Seq::Instance) + 1> stamps_;
  StampHistory motions_, positions_, vectors_;
  ActionStamps actions_;
  SlideWatch slides_;
};

ObjectWatch::ObjectWatch(sender::Tallies& server) : server_(server) {}
ObjectWatch::~ObjectWatch() = default;

ObjectWatch::Object& ObjectWatch::object(ObjectId id) {
  std::unique_ptr<Object>& known = objects_[id];
  if (!known) known = std::make_unique<Object>(id, *this);
  return *known;
}

void ObjectWatch::forget(ObjectId id) {
  if (const auto entry = objects_.extract(id)) entry.mapped()->confirm_slides(true);
}

ObjectWatch::Sighting ObjectWatch::see(const sender::DecodedMessage& sent) {
  return std::visit(
      [&]<class Kind>(const Kind& body) -> Sighting {
        if constexpr (requires(Object& known) { known.take(body, sent.message); }) {
          return {body.object, object(body.object).take(body, sent.message)};
        } else if constexpr (std::is_same_v<Kind, wire::DeleteObject>) {
          if (!object(body.object).is_newer_than(body.instance_seq)) forget(body.object);
        }
        return {};
      },
      sent.body);
}

void ObjectWatch::finish(ObjectId player) {
  for (const auto& [id, known] : objects_) known->confirm_slides(true);
  slides_.erase(player);
  for (const auto& [id, tally] : slides_) server_[Rule::Slides] += tally;
}

}  // namespace acreplay::audit
