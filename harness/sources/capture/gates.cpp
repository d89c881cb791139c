#include "harness/sources/capture/gates.h"

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "decoders/io/variants.h"
#include "harness/sources/capture/out_of_view.h"
#include "harness/sources/capture/stamp.h"

namespace acreplay::from_capture {
namespace {

using wire::Seq;

constexpr TableId kAssumedTable{0x09000001};  // That of people.

// Null for a kind that no gate stands before.
MessageFates* fates_of(GateCounts& counts, const wire::Body& body) {
  using namespace wire;
  if (holds_one_of<UpdateMotion, PositionAndMovement>(body)) return &counts.update_motion;
  if (holds_one_of<CreateObject, UpdateObject>(body)) return &counts.create_object;
  if (holds_one_of<DeleteObject>(body)) return &counts.delete_object;
  if (holds_one_of<UpdatePosition, VectorUpdate, SetState, ParentEvent, PickupEvent>(body))
    return &counts.others;
  return nullptr;
}

}  // namespace

class Gates::Keeper {
  struct ObjectStamps {
    std::array<Stamp, raw(Seq::Instance) + 1> stamps;
    double described_at = 0;

    Stamp& operator[](Seq which) { return stamps[raw(which)]; }
  };

  struct WaitingMessage {
    std::uint32_t frame = 0;
    wire::Body body;
    bool was_held = false;
    double held_at = 0;
  };

 public:
  Keeper(const VisitPreview& preview, std::function<void(ObjectEvent)> out)
      : preview_(preview),
        out_(std::move(out)),
        player_(preview.visit().player),
        awaits_player_(preview.visit().saw_create_player) {}

  GateCounts counts;

  void offer(const wire::Message& message, const wire::Body& body) {
    time_us_ = message.time_us;
    frame_ = message.frame;
    now_ = std::max(now_, static_cast<double>(message.time_us) / 1e6);
    while (const std::optional<ObjectId> id = out_of_view_.overdue(now_)) forget(*id);
    // The client asks only for an object that it does not have.
    const Bytes asked = message.bytes.subspan(message.body_at);
    if (message.opcode == wire::op::Object_SendForceObjdesc && asked.size() >= sizeof(ObjectId))
      forget(Cursor(asked).read<ObjectId>("object"));
    if (MessageFates* fates = fates_of(counts, body)) ++fates->messages;
    handle({message.frame, body});
    // A list, not recursion: held messages can create objects for which more are held.
    while (!released_.empty()) {
      WaitingMessage next = std::move(released_.front());
      released_.pop_front();
      handle(std::move(next));
    }
  }

 private:
  void handle(WaitingMessage message) {
    current_ = &message;
    frame_ = message.frame;
    fates_ = fates_of(counts, message.body);
    if (fates_ != nullptr && awaits_player_) {
      hold_for(ObjectId::None);
    } else {
      std::visit([this](const auto& body) { take(body); }, message.body);
    }
    current_ = nullptr;
  }

  // Holding.

  void hold_for(ObjectId id) {
    if (!current_->was_held) ++fates_->held;
    ++fates_->still_held;
    const bool can_come = id == ObjectId::None ? awaits_player_ : preview_.object(id).described;
    if (!can_come || held_count_ >= kMostHeldMessages) return;
    drop_if_expired(id);
    std::vector<WaitingMessage>& waiting = held_[id];
    if (id != ObjectId::None && waiting.size() >= kMostHeldForOneObject) return;
    waiting.push_back({current_->frame, current_->body, true, now_});
    ++held_count_;
  }

  void drop_if_expired(ObjectId id) {
    const auto found = held_.find(id);
    if (id == ObjectId::None || found == held_.end()) return;
    if (now_ - found->second.back().held_at < kSecondsUntilForgotten) return;
    held_count_ -= found->second.size();
    held_.erase(found);
  }

  void release(ObjectId id) {
    drop_if_expired(id);
    auto entry = held_.extract(id);
    if (entry.empty()) return;
    std::vector<WaitingMessage>& waiting = entry.mapped();
    held_count_ -= waiting.size();
    for (const WaitingMessage& message : waiting) --fates_of(counts, message.body)->still_held;
    released_.insert(released_.begin(), std::move_iterator(waiting.begin()),
                     std::move_iterator(waiting.end()));
  }

  ObjectStamps* find(ObjectId id) {
    const auto found = objects_.find(id);
    return found == objects_.end() ? nullptr : &found->second;
  }

  // The instance gate. Null if the message was held or dropped.
  ObjectStamps* admit(ObjectId id, std::uint16_t instance) {
    ObjectStamps* object = find(id);
    if (object == nullptr || (*object)[Seq::Instance].is_behind(instance)) {
      hold_for(id);
      return nullptr;
    }
    if (!(*object)[Seq::Instance].is_ahead_of(instance)) return object;
    count(false);
    return nullptr;
  }

  void count(bool applied) { ++(applied ? fates_->applied : fates_->dropped_stale); }

  template <class What>
  bool emit(ObjectId id, What what) {
    out_({id, frame_, time_us_, std::move(what)});
    return true;
  }

  void destroy(ObjectId id) {
    out_of_view_.remove(id);
    if (objects_.erase(id) > 0) emit(id, gated::Deleted{});
  }

  void forget(ObjectId id) {
    if (id == player_) return;
    for (const ObjectId child : out_of_view_.children_of(id)) destroy(child);
    destroy(id);
  }

  // Objects that the capture never creates.

  void assume_if_never_created(ObjectId id, std::uint16_t instance, std::uint16_t server_control) {
    if (id == ObjectId::None || objects_.contains(id)) return;
    const ObjectPreview known = preview_.object(id);
    if (known.created || !assumed_.insert(id).second) return;
    ObjectStamps& object = objects_[id];
    object[Seq::Instance] = Stamp(instance);
    object[Seq::ServerControl] = Stamp(server_control);
    ++counts.assumed;
    emit(id, gated::Created{.physics = {.state = wire::kStateGravity,
                                        .position = known.position,
                                        .motion_table = kAssumedTable},
                            .weenie = {.item_type = 0x10},
                            .assumed = true});
  }

  // Each part of a message under its own stamp. True if it passed.

  bool apply_movement(ObjectId id, ObjectStamps& object, const wire::StampedMovement& message) {
    if (!object[Seq::Movement].pass(message.movement_seq)) return false;
    if (object[Seq::ServerControl].is_ahead_of(message.server_control_seq)) return false;
    object[Seq::ServerControl].pass(message.server_control_seq);
    return emit(id, gated::Moved{message, is_echo(id, message)});
  }

  bool apply_position(ObjectId id, ObjectStamps& object, const wire::PositionPack& pack) {
    if (object[Seq::Teleport].is_ahead_of(pack.teleport_seq)) return false;
    gated::Positioned report{.position = pack, .contact = pack.contact(), .teleport_seq = pack.teleport_seq};
    report.force = id == player_ && object[Seq::ForcePosition].rises_to(pack.force_position_seq);
    if (!report.force) {
      if (!object[Seq::Position].pass(pack.position_seq)) return false;
      report.teleport = object[Seq::Teleport].rises_to(pack.teleport_seq);
    }
    // The server's other positions for the player are late, and do not move it.
    if (id != player_ || report.force || report.teleport) out_of_view_.place(id, pack.cell, now_);
    return emit(id, report);
  }

  bool apply_leaving(ObjectId id, ObjectStamps& object, std::uint16_t stamp, ObjectId parent) {
    if (!object[Seq::Position].pass(stamp)) return false;
    out_of_view_.take_from_world(id, parent);
    return emit(id, gated::LeftWorld{parent});
  }

  bool apply_state(ObjectId id, ObjectStamps& object, std::uint16_t stamp, std::uint32_t state) {
    return object[Seq::State].pass(stamp) && emit(id, gated::StateSet{state});
  }

  bool apply_vector(ObjectId id, ObjectStamps& object, std::uint16_t stamp, const gated::VectorSet& vectors) {
    return object[Seq::Vector].pass(stamp) && emit(id, vectors);
  }

  bool is_echo(ObjectId id, const wire::StampedMovement& message) const {
    return id == player_ && message.autonomous != 0;
  }

  // Creation.

  void describe(const wire::CreateObject& message, bool replaces) {
    const wire::PhysicsDesc& physics = message.physics;
    const ObjectId parent = physics.parent.value_or(ObjectId::None);
    if (message.object == ObjectId::None) return count(false);
    if (parent != ObjectId::None && !objects_.contains(parent)) return hold_for(parent);

    if (ObjectStamps* known = find(message.object)) {
      const Stamp& instance = (*known)[Seq::Instance];
      if (!replaces && instance.is_ahead_of(physics.seq(Seq::Instance))) return count(false);
      if (!replaces && !instance.is_behind(physics.seq(Seq::Instance))) return refresh(message, *known);
      destroy(message.object);
    }
    ObjectStamps& object = objects_[message.object];
    object.described_at = now_;
    if (parent == ObjectId::None && physics.position) {
      out_of_view_.place(message.object, physics.position->cell, now_);
    } else {
      out_of_view_.take_from_world(message.object, parent);
    }
    for (std::size_t i = 0; i < physics.seqs.size(); ++i) object.stamps[i] = Stamp(physics.seqs[i]);
    count(true);
    if (physics.motion_table.value_or(TableId::None) != TableId::None) ++counts.created_with_motion_table;
    emit(message.object, gated::Created{physics, message.weenie});
    release(message.object);
  }

  // A CreateObject for the instance that exists is so many updates.
  void refresh(const wire::CreateObject& message, ObjectStamps& object) {
    const wire::PhysicsDesc& physics = message.physics;
    const ObjectId id = message.object;
    const ObjectId parent = physics.parent.value_or(ObjectId::None);
    ++counts.same_instance;
    if (now_ - std::exchange(object.described_at, now_) > kSecondsUntilForgotten && id != player_)
      emit(id, gated::MayBeNew{});
    if (parent == ObjectId::None && physics.position && physics.position->cell != 0) {
      constexpr std::uint32_t kContact = 4;
      apply_position(id, object,
                     {*physics.position,
                      kContact,
                      {},
                      {},
                      physics.seq(Seq::Instance),
                      physics.seq(Seq::Position),
                      physics.seq(Seq::Teleport),
                      physics.seq(Seq::ForcePosition)});
    } else {
      apply_leaving(id, object, physics.seq(Seq::Position), parent);
    }
    if (physics.movement) {
      const bool applied = apply_movement(id, object,
                                          {physics.seq(Seq::Movement), physics.seq(Seq::ServerControl),
                                           physics.autonomous.value_or(0) != 0, *physics.movement});
      ++(applied ? counts.same_instance_movement_applied : counts.same_instance_movement_stale);
    }
    apply_state(id, object, physics.seq(Seq::State), physics.state);
    apply_vector(id, object, physics.seq(Seq::Vector),
                 {physics.velocity.value_or(wire::Vector{}), physics.omega.value_or(wire::Vector{})});
  }

  // The messages.

  template <class Other>
  void take(const Other& message) {
    // The player may press keys long before the server first speaks of it.
    if constexpr (std::is_base_of_v<wire::StampedPosition, Other>) {
      if (!awaits_player_) assume_if_never_created(player_, message.instance_seq, message.server_control_seq);
      // One made before a teleport would bring the old place back into view.
      ObjectStamps* player = find(player_);
      if (player != nullptr && !(*player)[Seq::Teleport].is_ahead_of(message.teleport_seq))
        out_of_view_.place(player_, message.position.cell, now_);
    }
  }

  void take(const wire::CreatePlayer& /*message*/) {
    awaits_player_ = false;
    release(ObjectId::None);
  }

  void take(const wire::CreateObject& message) { describe(message, false); }
  void take(const wire::UpdateObject& message) { describe(message, true); }

  void take(const wire::DeleteObject& message) {
    if (admit(message.object, message.instance_seq) == nullptr) return;
    count(message.object != player_);
    if (message.object != player_) destroy(message.object);
  }

  void take(const wire::UpdateMotion& message) {
    assume_if_never_created(message.object, message.instance_seq, message.server_control_seq);
    if (ObjectStamps* object = admit(message.object, message.instance_seq)) {
      take_movement(message.object, *object, message);
    }
  }

  void take(const wire::PositionAndMovement& message) {
    assume_if_never_created(message.object, message.position.instance_seq, message.server_control_seq);
    if (ObjectStamps* object = admit(message.object, message.position.instance_seq)) {
      apply_position(message.object, *object, message.position);
      take_movement(message.object, *object, message);
    }
  }

  void take_movement(ObjectId id, ObjectStamps& object, const wire::StampedMovement& message) {
    if (!apply_movement(id, object, message)) return count(false);
    if (is_echo(id, message)) {
      ++counts.ignored_echo;
      return;
    }
    count(true);
    if (message.movement.type != wire::MovementKind::Interpreted) ++counts.applied_move_to;
  }

  void take(const wire::UpdatePosition& message) {
    if (ObjectStamps* object = admit(message.object, message.position.instance_seq)) {
      count(apply_position(message.object, *object, message.position));
    }
  }

  void take(const wire::VectorUpdate& message) {
    if (ObjectStamps* object = admit(message.object, message.instance_seq)) {
      count(apply_vector(message.object, *object, message.vector_seq, {message.velocity, message.omega}));
    }
  }

  void take(const wire::SetState& message) {
    if (ObjectStamps* object = admit(message.object, message.instance_seq)) {
      count(apply_state(message.object, *object, message.state_seq, message.state));
    }
  }

  void take(const wire::PickupEvent& message) {
    if (ObjectStamps* object = admit(message.object, message.instance_seq)) {
      count(apply_leaving(message.object, *object, message.position_seq, ObjectId::None));
    }
  }

  void take(const wire::ParentEvent& message) {
    if (admit(message.parent, message.parent_instance_seq) == nullptr) return;
    ObjectStamps* child = find(message.child);
    if (child == nullptr) return hold_for(message.child);
    count(apply_leaving(message.child, *child, message.child_position_seq, message.parent));
  }

  const VisitPreview& preview_;
  std::function<void(ObjectEvent)> out_;
  ObjectId player_;
  bool awaits_player_;

  std::unordered_map<ObjectId, ObjectStamps> objects_;
  std::unordered_set<ObjectId> assumed_;
  OutOfView out_of_view_{player_};
  std::unordered_map<ObjectId, std::vector<WaitingMessage>> held_;  // Under None: for CreatePlayer.
  std::size_t held_count_ = 0;
  std::deque<WaitingMessage> released_;

  // Of the message being handled.
  const WaitingMessage* current_ = nullptr;
  MessageFates* fates_ = nullptr;
  std::uint32_t frame_ = 0;
  std::int64_t time_us_ = 0;
  double now_ = 0;  // The same in seconds, but it never goes back.
};

Gates::Gates(const VisitPreview& preview, std::function<void(ObjectEvent)> out)
    : keeper_(std::make_unique<Keeper>(preview, std::move(out))) {}

Gates::~Gates() = default;

void Gates::offer(const wire::Message& message, const wire::Body& body) { keeper_->offer(message, body); }

const GateCounts& Gates::counts() const { return keeper_->counts; }

}  // namespace acreplay::from_capture
