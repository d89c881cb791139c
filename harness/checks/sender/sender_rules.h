// The rules by which a capture's senders are judged, and the count of how each has fared.
// What a rule says, whom it binds and what its breach does are in the catalogue.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/motion.h"
#include "decoders/wire/message.h"
#include "harness/catalogue/catalogue.h"

namespace acreplay::sender {

using catalogue::Side;

// In the catalogue's order.
enum class Rule : std::uint8_t {
  // clang-format off
  Length, PositionValid,

  ActionOrder, RawCommand, RawHoldKey, RawSpeed, RawDefault, RawAction, Contact, PositionCell, StampsEchoed,
  TeleportAnswer, ReportRepeat, JumpRange, JumpAxes,
  Upright, ReportRate, ReportMissing, KeysHeartbeat, KeysInMoveTo, RunKeySent, JumpCharge, JumpRoot,

  WrongDirection, StateCommand, ActionForward, HeaderStyle, RunBackwards, StampReused, EchoKeys,
  EchoAutonomous, EchoRunRate, JumpVector, ActionStamp, MoveToRate, MoveToFlags, Slides,
  // clang-format on
};
inline constexpr std::size_t kRuleCount = raw(Rule::Slides) + 1;

const catalogue::RetailRule& entry_of(Rule rule);

// In any letter case. Throws InputError, at `where`.
Rule rule_named(const std::string& name, const std::string& where);
Side side_named(const std::string& name, const std::string& where);

// The message at which a rule was broken.
struct Breach {
  std::uint32_t frame = 0;
  std::string fault;  // What is wrong with it. It names no object and no place.
  wire::Direction direction{};
  std::string bytes;

  // These are known when the visit has ended. `message` holds no text of the capture's.
  std::string capture;
  std::uint32_t visit = 0;
  std::string message;
};

struct RuleTally {
  static constexpr std::size_t kMostFrames = 100;

  std::uint64_t instances = 0, exceptions = 0;
  std::optional<Breach> first;
  std::vector<std::uint32_t> frames;  // Of the first exceptions in the visit of `first`.
  std::uint64_t exceptions_of_ace = 0;

  // Counts one instance. `fault` is the words for what is wrong, or a function that gives them.
  template <class Fault>
  bool judge(bool holds, const wire::Message& message, const Fault& fault) {
    ++instances;
    if (holds) return true;
    if (!count_exception(message)) return false;
    if constexpr (std::is_invocable_v<Fault>) {
      first->fault = fault();
    } else {
      first->fault = fault;
    }
    return false;
  }

  RuleTally& operator+=(const RuleTally& other);

 private:
  bool count_exception(const wire::Message& message);  // True if it is now the first.
};

// One side's.
class Tallies {
 public:
  RuleTally& operator[](Rule rule) { return rules_[raw(rule)]; }
  const RuleTally& operator[](Rule rule) const { return rules_[raw(rule)]; }

  // For a test that names its fault: the rule holds if there is none.
  bool judge(Rule rule, const wire::Message& message, std::string_view fault) {
    return (*this)[rule].judge(fault.empty(), message, fault);
  }
  bool judge(Rule rule, bool holds, const wire::Message& message, const auto& fault) {
    return (*this)[rule].judge(holds, message, fault);
  }

  // When a visit has ended: says of each first breach where it is, and puts it in words.
  void place(const std::string& capture, std::uint32_t visit, Numbering numbering, bool sender_is_ace);

  Tallies& operator+=(const Tallies& other);

 private:
  std::array<RuleTally, kRuleCount> rules_;
};

}  // namespace acreplay::sender
