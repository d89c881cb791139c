// Made-up play, written as a capture. It is no evidence of retail: its echoes and jumps are worked out by
// hand from the interpreter's rules, so that the checks can be tested where no real capture may be kept.
#pragma once

#include <map>
#include <optional>

#include "core/inputs.h"
#include "harness/sources/capture/keys.h"
#include "tests/support/made_capture.h"

namespace acreplay::test {

inline constexpr ObjectId kMadePlayer{0x50000001};

struct MadeKeys {
  bool run = false;
  from_capture::AxisKey forward, sidestep, turn;
  Motion style = Motion::NonCombat;
  bool on_ground = true;
  bool long_jump = false;
  std::vector<wire::Action> actions;
};

struct MadeObject {
  bool creature = true;
  std::optional<wire::Movement> movement;
  std::optional<ObjectId> parent;
  wire::Vector at{10, 10, 0};
  std::uint32_t state = wire::kStateGravity;
};

// Of type 0, with every field written.
wire::Movement made_movement(const Movement& state, std::vector<wire::Action> actions = {});

class MadePlay : public MadeCapture {
 public:
  // The next message about an object raises these as a server would. Change them to tell another story.
  struct Stamps {
    std::uint16_t instance = 0, movement = 0, server_control = 0, position = 0, teleport = 0, force = 0,
                  vector = 0;
  };
  std::map<ObjectId, Stamps> stamps;
  wire::Vector player_at{10, 10, 0};
  double player_heading = 0;
  std::uint32_t cell = 0x01020001;  // Of every position that is sent.

  // From the server.
  MadePlay& log_in();
  MadePlay& game_event();
  MadePlay& create(ObjectId id, const MadeObject& object = {});
  MadePlay& move(ObjectId id, const wire::Movement& movement);
  MadePlay& move(ObjectId id, const Movement& state) { return move(id, made_movement(state)); }
  MadePlay& place(ObjectId id, wire::Vector at, bool contact = true);
  MadePlay& throw_up(ObjectId id, float speed);
  MadePlay& echo(const Movement& state, bool long_jump = false);

  // From the client.
  MadePlay& keys(const MadeKeys& keys);
  MadePlay& jump(wire::Vector velocity, float extent = 1);
  MadePlay& report_position();

  // The keys, their echo, and a pause.
  MadePlay& play(const MadeKeys& pressed, const Movement& echoed, double pause_seconds = 1);
  MadePlay& wait(double seconds);

 private:
  wire::Position in_made_landblock(wire::Vector at) const { return {{cell, at}, {1, 0, 0, 0}}; }
  wire::StampedPosition player_position();
};

// A minute of play that has every kind of key, jump and echo that a check of a capture can judge.
MadePlay made_up_tour();

}  // namespace acreplay::test
