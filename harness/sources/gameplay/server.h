// Sends the scripts of gameplay verbs as their times come.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "harness/sources/gameplay/script.h"
#include "harness/sources/gameplay/stage.h"

namespace acreplay::gameplay {

class ScriptedServer {
 public:
  explicit ScriptedServer(Stage& stage) : stage_(stage) {}

  // Takes the place of the object's script, and sends its first message at once.
  void start(ObjectId object, Script script, std::uint32_t line);
  // Drops what is unsent.
  void interrupt(ObjectId object);
  // For an object that is gone.
  void forget(ObjectId object);

  bool is_busy() const { return !running_.empty(); }
  void send_what_is_due();

  Equipment& equipment(ObjectId object) { return memory_[object].equipment; }

 private:
  struct Running {
    Script script;
    std::uint32_t line = 0;
    double due = 0;  // On the world's clock.
  };
  struct ListedAction {
    Action action;
    double ends_at = 0;
  };
  struct Memory {
    Equipment equipment;
    std::vector<ListedAction> playing;
  };

  void run(ObjectId object, Running& running);
  bool has_arrived(ObjectId object, const scripted::Arrival& arrival, Running& running);
  void perform(ObjectId object, const ScriptCue& cue, Running& running);
  void send_motions(const scripted::Motions& motions, std::uint32_t line);
  void send_corpse(ObjectId object, const scripted::Corpse& corpse, std::uint32_t line);

  Stage& stage_;
  std::map<ObjectId, Running> running_;
  std::map<ObjectId, Memory> memory_;
};

}  // namespace acreplay::gameplay
