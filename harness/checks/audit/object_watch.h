// Follows each object of a visit through the server's messages: which of them are news, and whether they keep
// the rules that need no word of the client's.
#pragma once

#include <map>
#include <memory>
#include <unordered_map>

#include "harness/checks/sender/message_rules.h"

namespace acreplay::audit {

class ObjectWatch {
 public:
  struct Sighting {
    ObjectId object{};      // None unless it is a creation, movement, position or velocity.
    bool is_fresh = false;  // Its stamps are news, so that retail acts on it.
  };

  explicit ObjectWatch(sender::Tallies& server);
  ~ObjectWatch();

  // The message's time is one of play, which never goes back.
  Sighting see(const sender::DecodedMessage& sent);
  void finish(ObjectId player);

 private:
  class Object;

  Object& object(ObjectId id);
  void forget(ObjectId id);

  sender::Tallies& server_;
  std::unordered_map<ObjectId, std::unique_ptr<Object>> objects_;
  // The rule is not for the player, who may be known only at the end.
  std::map<ObjectId, sender::RuleTally> slides_;
};

// The stamps of one list of actions after another.
class ActionStamps {
 public:
  // Whether it is newer than all so far, or was in the last list.
  bool take(const wire::Action& action);
  void end_list(const std::vector<wire::Action>& list) { last_list_ = list; }

 private:
  std::optional<std::uint16_t> newest_;
  std::vector<wire::Action> last_list_;
};

}  // namespace acreplay::audit
