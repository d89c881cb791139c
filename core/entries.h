// The places at which a port can be entered below the world, and what crosses them. There is no rule here.
//
// A line `const Entered in = obj.entered(...)` in the core only says that a call has reached such a place.
// docs/reference/entries.md says what each request calls.
#pragma once

#include <variant>

#include "object.h"

namespace acreplay {

enum class Entry : std::uint8_t { World, Object, Table };

namespace request {

// For the motion table, its queue and the sequence.

struct InitializeState {};
struct PerformMovement : TableRequest {};
struct EnterWorld {};
struct ExitWorld {};
struct Step {
  double seconds = 0;
};
struct Sweep {};

// For the interpreter.

struct EnterDefaultState {};
struct Command {
  Motion motion{};
  MovementParameters params;
};
struct DoMotion : Command {};
struct StopMotion : Command {};
struct DoInterpreted : Command {};
struct StopInterpreted : Command {};
struct EnterStyle : Command {};
struct StopCompletely {};
struct UpdateMotion {
  Movement movement;
  std::vector<Action> actions;
};
struct SetLongJump {
  bool on = false;
};
struct HoldRun {
  bool on = false;
};
struct ChargeJump {};
struct Jump {
  float extent = 1;
};
struct ReportExhaustion {};
struct HitGround {};
struct LeaveGround {};

// For move-to.

struct MoveToPosition {
  Vec3 pos;
  MovementParameters params;
  float run_rate = 1;
};
struct MoveToObject {
  Target target;
  MovementParameters params;
  float run_rate = 1;
  bool sticky = false;
};
struct TurnToHeading {
  MovementParameters params;
};
struct TurnToObject {
  ObjectId target{};
  MovementParameters params;
  bool sticky = false;
};
struct CancelMoveTo {};
struct TargetMoved {
  ObjectId target{};
  Vec3 pos, predicted;
};
struct TargetLost {
  ObjectId target{};
};
struct UseTime {};

// These are no calls, and the core makes none of them: they tell a port what the world knows.

struct Create {
  TableId table{};
  ObjectKind kind{};
};
struct Destroy {};
struct Body {
  bool cell = false, contact = false, walkable = false, gravity = false, constrained = false;
  bool autonomous = false;  // The last move was the object's own.
  float run_rate = 1, jump_speed = 0, radius = 0, height = 0;

  friend bool operator==(const Body&, const Body&) = default;
};
struct Place {
  Vec3 pos;
  float heading = 0;
  Vec3 velocity;  // In its own axes.

  friend bool operator==(const Place&, const Place&) = default;
};
struct Probe {};
struct ProbeInterp {
  std::uint32_t id = 0;
};
struct Clock {
  std::uint32_t tick = 0;
  double seconds = 0;

  friend bool operator==(const Clock&, const Clock&) = default;
};
struct Mark {};

}  // namespace request

using Request =
    std::variant<request::InitializeState, request::PerformMovement, request::EnterWorld, request::ExitWorld,
                 request::Step, request::Sweep, request::EnterDefaultState, request::DoMotion,
                 request::StopMotion, request::DoInterpreted, request::StopInterpreted, request::EnterStyle,
                 request::StopCompletely, request::UpdateMotion, request::SetLongJump, request::HoldRun,
                 request::ChargeJump, request::Jump, request::ReportExhaustion, request::HitGround,
                 request::LeaveGround, request::MoveToPosition, request::MoveToObject, request::TurnToHeading,
                 request::TurnToObject, request::CancelMoveTo, request::TargetMoved, request::TargetLost,
                 request::UseTime, request::Create, request::Destroy, request::Body, request::Place,
                 request::Probe, request::ProbeInterp, request::Clock, request::Mark>;

inline bool reaches_the_table(const Request& asked) {
  return asked.index() <= Request(request::Sweep{}).index();
}

// While a scene has one, its trace also holds the Answer functions: what goes back up to the world.
class EntryWatcher {
 public:
  virtual ~EntryWatcher() = default;
  // Requests nest, and each is followed by its return.
  virtual void on_request(Object& object, const Request& asked) = 0;
  virtual void on_return(Object& object) = 0;
};

// Lasts as long as its request.
class Entered {
 public:
  template <class Asked>
  Entered(EntryWatcher* watcher, Object& object, const Asked& asked) : watcher_(watcher), object_(object) {
    if (watcher != nullptr) watcher->on_request(object, asked);
  }
  ~Entered() {
    if (watcher_ != nullptr) watcher_->on_return(object_);
  }
  Entered(const Entered&) = delete;
  Entered& operator=(const Entered&) = delete;

 private:
  EntryWatcher* watcher_;
  Object& object_;
};

}  // namespace acreplay
