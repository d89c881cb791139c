// The spans of a visit in which a pose of retail's can be predicted. They follow from the capture alone,
// so a wrong core cannot choose what it is compared with. docs/reference/movement.md gives the conditions.
#pragma once

#include <functional>

#include "harness/checks/movement/movement_log.h"
#include "harness/checks/movement/question.h"

namespace acreplay::movement {

// A wall puts a single pose off the path, so verdicts are given to groups.
enum class Group : std::uint8_t {
  PivotLeft,
  PivotRight,
  Stride,
  ArcLeft,
  ArcRight,
  Start,
  StartTurning,
  Stop,
  StopTurning,
  Reversal,
  TurnToLeft,
  TurnToRight,
  TurnToEnd,
  Flight,
};
inline constexpr std::size_t kGroupCount = raw(Group::Flight) + 1;

enum class Pace : std::uint8_t { Turning, Running };
inline constexpr std::array<std::string_view, 2> kPaceNames{"pace of turning", "pace of running"};

struct GroupRow {
  Group group;
  std::string_view name;
  std::string_view story;    // What happens, as a sentence.
  std::optional<Pace> pace;  // That its instances count towards.
  bool plays_a_link = false;
  bool runs_and_turns = false;

  // For people. The name is also in JSON and in marks, and so cannot change.
  std::string_view words() const {
    return group == Group::StartTurning  ? "start while turning"
           : group == Group::StopTurning ? "stop while turning"
                                         : name;
  }
};
extern const std::array<GroupRow, kGroupCount> kGroupRows;
inline const GroupRow& row_of(Group group) { return kGroupRows[raw(group)]; }

// Why an instance is not judged.
enum class WhyNotJudged : std::uint8_t {
  AnotherBody,  // The player is no human.
  UnknownBody,  // The player is never created, and its strides do not show a human.
  AceServer,    // It is the server that turned the object.
  Skipped,      // The port lacks a verb or a field.
};
inline constexpr std::size_t kWhyNotJudgedCount = raw(WhyNotJudged::Skipped) + 1;
inline constexpr std::array<std::string_view, kWhyNotJudgedCount> kWhyNotJudgedNames{
    "another_body", "unknown_body", "ace_server", "skipped"};

struct Instance {
  Group group{};
  std::uint32_t first_frame = 0, last_frame = 0;
  Question question;
  PathExpectation retail;  // With `seconds` if it counts towards a pace.
  std::optional<WhyNotJudged> set_aside;
};

// What else must be known of the visit.
struct VisitFacts {
  ObjectId player{};
  bool server_is_emulator = false;
  // Whether the client's actions from one `order` to another are all in the capture.
  std::function<bool(std::uint32_t first, std::uint32_t last)> has_all_orders;
  // The player's run rate at a frame, if it was seen both before and after.
  std::function<std::optional<float>(std::uint32_t frame)> confirmed_run_rate;
};

inline constexpr std::size_t kMostInAGroup = 200;

// By first frame, and at most kMostInAGroup of each group.
std::vector<Instance> instances_in(const MovementLog& log, const VisitFacts& visit_facts);

}  // namespace acreplay::movement
