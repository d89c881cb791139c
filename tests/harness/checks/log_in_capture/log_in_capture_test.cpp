// Logs taken from a capture's own replay and then disturbed, as retail would disturb them or as a bug would.
#include <algorithm>
#include <random>

#include "decoders/rules/rules.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/log_in_capture/check_log_in_capture.h"
#include "harness/sources/source.h"
#include "harness/tools/cdb/cdb_script.h"
#include "tests/support/cap.h"
#include "tests/support/made_play.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using Calls = std::vector<LoggedCall>;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr ObjectId kFirst{0x80000001}, kSecond{0x80000002};
constexpr Motion kLateMeditate{0x4300011C};  // An action to the client of 2013.

// Made-up play in which two creatures and the player move by turns, never twice alike.
MadePlay busy_square() {
  MadePlay play;
  play.log_in().create(kFirst).create(kSecond).wait(3);
  for (int round = 0; round < 20; ++round) {
    const float speed = 1 + static_cast<float>(round) / 16;
    play.move(kFirst, Movement{.forward = {Motion::WalkForward, speed}}).wait(0.1);
    play.move(kSecond, Movement{.forward = {Motion::RunForward, speed}, .turn = {Motion::TurnRight}})
        .wait(0.4);
    play.keys({.forward = {Motion::WalkForward, speed}}).wait(1).keys({}).move(kFirst, Movement{}).wait(0.5);
    if (round == 8) play.throw_up(kFirst, 3).wait(1);
    if (round == 12) play.move(kFirst, Movement{.forward = {kLateMeditate}}).wait(1);
    if (round == 16)
      play.move(kSecond,
                {.type = wire::MovementKind::TurnToHeading, .style = 0x3D, .turn = {0x1EE0F, 1, 90}});
    play.wait(3);
  }
  return play;
}

class LogAndCapture : public ProgramTest {
 protected:
  std::string capture = path(write("made-up.pcap", busy_square().pcap()));

  // As a debugger would have logged them: no ticks, and no counter yet.
  Calls replayed(FunctionSet functions, std::optional<Numbering> client = std::nullopt) const {
    Scenario scenario;
    from_capture::convert_visit(wire::choose_visit(InputFile(capture), std::nullopt, {}),
                                {.numbering = client}, scenario);
    const Trace trace = run_on_core(scenario).trace;
    Calls calls;
    for (std::size_t index = 0; index < trace.size(); ++index) {
      if (!functions.has(trace.function(index)) || info(trace.function(index)).is_pseudo()) continue;
      calls.push_back(trace[index]);
      calls.back().counter.reset();
    }
    return calls;
  }

  static Calls window(const Calls& calls, std::size_t begin, std::size_t count) {
    const auto part = std::span(calls).subspan(begin, count);
    return {part.begin(), part.end()};
  }
  static Calls of_object(Calls calls, ObjectId object) {
    std::erase_if(calls, [&](const LoggedCall& call) { return call.object != object; });
    return calls;
  }
  static std::size_t first_with(const Calls& calls, std::size_t from, ObjectId object, Motion motion) {
    while (calls.at(from).object != object || calls[from].field("motion") != FieldValue::of(motion)) ++from;
    return from;
  }
  // Removes all that one object did in the tick of a call.
  static Calls without_group(Calls calls, std::size_t index) {
    const LoggedCall gone = calls[index];
    std::erase_if(
        calls, [&](const LoggedCall& call) { return call.object == gone.object && call.tick == gone.tick; });
    return calls;
  }

  static Trace as_log(Calls calls, bool with_guids) {
    Trace log;
    log.name = "made-up.log";
    for (LoggedCall& call : calls) {
      call.line = static_cast<std::uint32_t>(log.size() + 1);
      call.tick.reset();
      if (!with_guids) call.object.reset();
      log.push_back(call);
    }
    return log;
  }

  log_in_capture::LogInCapture check(const Calls& calls, bool with_guids,
                                     const CompareOptions& options = {}) const {
    return log_in_capture::check_log_in_capture(as_log(calls, with_guids), InputFile(capture), {}, options);
  }

  // "match", "diverged at 12" or "match, cannot tell ground".
  std::string outcome(const Calls& calls, bool with_guids, const CompareOptions& options = {}) const {
    const log_in_capture::LogInCapture result = check(calls, with_guids, options);
    std::string text(name_of(result.comparison.verdict));
    if (const auto& first = result.comparison.first; first && first->expected)
      text += " at " + std::to_string(first->expected->index);
    for (std::uint8_t cannot_tell = 0; cannot_tell < log_in_capture::kCannotTellCallCount; ++cannot_tell) {
      if (result.cannot_tell[cannot_tell].calls > 0)
        text += ", cannot tell " + std::string(name_of(log_in_capture::CannotTellCall{cannot_tell}));
    }
    return text;
  }

  // Finds each window, and then a motion changed in it, with guids and without.
  void expect_windows_are_found(const Calls& all, std::size_t length, int count) const {
    std::mt19937 random(1);
    for (int trial = 0; trial < count; ++trial) {
      const std::size_t begin = random() % (all.size() - length);
      const bool with_guids = trial % 2 == 1;
      Calls calls = window(all, begin, length);
      EXPECT_EQ(outcome(calls, with_guids), "match") << "from " << begin;
      std::size_t changed = length / 4 + random() % (length / 2);
      while (calls.at(changed).function != Function::CMotionTable_DoObjectMotion) ++changed;
      calls[changed].values[0] = FieldValue::of(Motion::Cheer);
      EXPECT_EQ(outcome(calls, with_guids), "diverged at " + std::to_string(changed)) << "from " << begin;
    }
  }
};

TEST_F(LogAndCapture, AWindowIsFoundAndAChangeInItIsReported) {
  expect_windows_are_found(replayed(cdb::kPublishedFunctions), 200, 6);
  expect_windows_are_found(replayed(FunctionSet::all()), 500, 4);
}

TEST_F(LogAndCapture, SoItIsInTheAcademy) {
  SKIP_WITHOUT_SHARED();
  capture = shared_path("samples/captures/retail-2017-academy.pcap");
  expect_windows_are_found(replayed(cdb::kPublishedFunctions), 400, 4);
}

// Limit: 600 million steps to find a log in a capture
TEST_F(LogAndCapture, WhatLiesPastTheSearchsBudgetCannotMatch) {
  const Cap cap;
  static_assert(log_in_capture::kSearchSteps == 600'000'000, "a smaller budget is run out of here");
  const Calls calls = replayed(cdb::kPublishedFunctions);
  for (const bool with_guids : {false, true}) {
    EXPECT_EQ(outcome(calls, with_guids), "match");
    const Comparison gap_short = log_in_capture::check_log_in_capture(
                                     as_log(calls, with_guids), InputFile(capture), {}, {}, nullptr, 1000)
                                     .comparison;
    EXPECT_EQ(gap_short.verdict, Verdict::Inconclusive);
    EXPECT_THAT(gap_short.notes,
                testing::Contains(testing::Field(&Note::reason, HasSubstr("search's budget"))));
  }
}

TEST_F(LogAndCapture, ALogWithoutGuidsIsToldToShowItsObjectAndPlace) {
  const log_in_capture::LogInCapture result =
      check(window(of_object(replayed(cdb::kPublishedFunctions), kSecond), 150, 60), false);
  EXPECT_THAT(result.objects, ElementsAre(kSecond));
  ASSERT_TRUE(result.place);
  EXPECT_EQ(result.place->equal_places, 1U);
  EXPECT_GT(result.place->first_second, 10);
  EXPECT_EQ(result.comparison.compared, 60U);
}

TEST_F(LogAndCapture, TheOrderOfDifferentObjectsFailsNothing) {
  const auto reversed_within = [calls = replayed(cdb::kPublishedFunctions)](std::uint32_t ticks) {
    Calls result = calls;
    std::ranges::stable_sort(result, {}, [&](const LoggedCall& call) {
      return std::pair(*call.tick / ticks, ~raw(*call.object));
    });
    return window(result, 200, 400);
  };
  EXPECT_EQ(outcome(reversed_within(30), true), "match");
  EXPECT_THAT(outcome(reversed_within(1), false),
              testing::AllOf(testing::StartsWith("match"), testing::EndsWith("cannot tell object_order")));
}

TEST_F(LogAndCapture, WhatAReplayCannotKnowIsKeptApart) {
  const Calls all = replayed(cdb::kPublishedFunctions);
  EXPECT_EQ(outcome(without_group(all, first_with(all, 300, kFirst, Motion::Falling)), true),
            "match, cannot tell ground");
  EXPECT_EQ(outcome(without_group(all, first_with(all, 300, kMadePlayer, Motion::WalkForward)), true),
            "match, cannot tell player_input");
  EXPECT_EQ(outcome(without_group(all, first_with(all, 300, kSecond, Motion::TurnRight)), true).substr(0, 8),
            "diverged");

  Calls late = replayed(cdb::kPublishedFunctions | FunctionSet{Function::CPhysicsObj_MotionDone});
  std::ranges::stable_sort(late, {}, [](const LoggedCall& call) {
    return *call.tick + (call.function == Function::CPhysicsObj_MotionDone ? 50 : 0);
  });
  EXPECT_EQ(outcome(late, true), "match, cannot tell completion");

  Calls wrong =
      window(replayed(cdb::kPublishedFunctions | FunctionSet{Function::CPhysicsObj_MotionDone}), 300, 200);
  std::ranges::find(wrong.begin() + 50, wrong.end(), Function::CPhysicsObj_MotionDone, &LoggedCall::function)
      ->values[0] = FieldValue::of(Motion::Cheer);
  EXPECT_EQ(outcome(wrong, false).substr(0, 8), "diverged");
}

TEST_F(LogAndCapture, AFallThatTheFlatWorldLacksIsExcusedButOneStrayCallIsNot) {
  const Calls all = replayed(cdb::kPublishedFunctions);
  const std::size_t falling = first_with(all, 300, kFirst, Motion::Falling);
  Calls fall = of_object(all, kFirst);
  std::erase_if(fall, [&](const LoggedCall& call) { return call.tick != all[falling].tick; });

  Calls calls = of_object(all, kFirst);
  const auto between_groups =
      std::ranges::find_if(calls, [](const LoggedCall& call) { return call.tick > 300; });
  Calls stray = calls;
  stray.insert(stray.begin() + (between_groups - calls.begin()), all[falling]);
  calls.insert(between_groups, fall.begin(), fall.end());
  EXPECT_EQ(outcome(calls, true), "match, cannot tell ground");
  EXPECT_EQ(outcome(stray, true).substr(0, 8), "diverged");
}

TEST_F(LogAndCapture, AGapIsAllowedOnlyAsFarAsTheCounterShowsIt) {
  for (const std::ptrdiff_t length : {3, 500}) {
    Calls calls = window(replayed(cdb::kPublishedFunctions), 100, 900);
    for (std::uint32_t index = 0; index < calls.size(); ++index) calls[index].counter = index + 1;
    const auto gap =
        calls.begin() + static_cast<std::ptrdiff_t>(first_with(calls, 100, kSecond, Motion::RunForward));
    calls.erase(gap, gap + length);
    EXPECT_EQ(outcome(calls, true), "match");
    EXPECT_EQ(outcome(calls, false), "match");
    for (std::uint32_t index = 0; index < calls.size(); ++index) calls[index].counter = index + 1;
    EXPECT_EQ(outcome(calls, true).substr(0, 8), "diverged");
  }
}

TEST_F(LogAndCapture, TheOldClientsLogLinesUpWithALateCapture) {
  const Calls by_index = replayed(cdb::kPublishedFunctions, Numbering::Of2013);
  EXPECT_EQ(outcome(by_index, true), "match");
  EXPECT_THAT(check(by_index, true).comparison.notes.back().text(),
              HasSubstr("a client of the 2013 numbering"));

  Calls by_name = replayed(cdb::kPublishedFunctions);
  for (LoggedCall& call : by_name) {
    if (call.values[0] == FieldValue::of(kLateMeditate)) call.values[0] = FieldValue::of(0x43000119);
  }
  EXPECT_EQ(outcome(by_name, true), "match");
}

TEST_F(LogAndCapture, FiltersAndTheExtentAreHeeded) {
  Calls calls = window(replayed(cdb::kPublishedFunctions), 200, 400);
  calls[first_with(calls, 100, kFirst, Motion::WalkForward)].values[1] = FieldValue::of(9.0F);
  EXPECT_EQ(outcome(calls, true).substr(0, 8), "diverged");
  EXPECT_EQ(outcome(calls, true, {.object = kSecond}), "match");
  EXPECT_EQ(outcome(calls, true, {.ignored = parse_selection(std::vector<std::string>{"speed"}, "")}),
            "match");
  EXPECT_EQ(outcome(calls, true, {.extent = Extent::Whole, .object = kSecond}).substr(0, 8), "diverged");
  EXPECT_EQ(outcome(replayed(cdb::kPublishedFunctions), false, {.extent = Extent::Whole}), "match");
}

TEST_F(LogAndCapture, ARuleExcusesOnlyItsOwnDifference) {
  Calls calls = window(replayed(cdb::kPublishedFunctions), 200, 400);
  calls[first_with(calls, 100, kFirst, Motion::WalkForward)].values[1] = FieldValue::of(9.0F);
  const auto rules = std::make_shared<UserRules>(
      parse_rules("made-up.rules",
                  "accept fast\nreason made up\nchanged CPhysicsObj::DoInterpretedMotion\nfield speed\n"));
  EXPECT_EQ(outcome(calls, true, {.rules = rules}), "match");
  EXPECT_EQ(check(calls, true, {.rules = rules}).comparison.rules.at(0).fired, 1U);
  calls[first_with(calls, 100, kFirst, Motion::WalkForward)].values[0] = FieldValue::of(Motion::Cheer);
  EXPECT_EQ(outcome(calls, true, {.rules = rules}).substr(0, 8), "diverged");
}

TEST_F(LogAndCapture, ALogOfOtherObjectsOrOfNothingIsNoPass) {
  Calls calls = window(replayed(cdb::kPublishedFunctions), 200, 50);
  for (LoggedCall& call : calls) call.object = ObjectId{0x70000000};
  EXPECT_EQ(outcome(calls, true), "inconclusive");
  EXPECT_EQ(outcome({}, true), "inconclusive");
}

TEST_F(LogAndCapture, TheCommandSaysWhereTheLogLiesAndCatchesAFaultyPort) {
  write("play.log", canonical_text(as_log(window(replayed(cdb::kPublishedFunctions), 200, 400), false)));
  const Arguments arguments{"check", "play.log", "--input", "made-up.pcap"};
  const Outcome found = acreplay(arguments);
  EXPECT_EQ(found.exit, 0);
  EXPECT_THAT(found.out, HasSubstr("in made-up.pcap, frames "));
  EXPECT_THAT(found.out, HasSubstr("shows 3 objects"));

  const auto exit_with = [&](const std::string& port) {
    return acreplay({"check", "play.log", "--input", "made-up.pcap", "--port", port}).exit;
  };
  EXPECT_EQ(exit_with(build_path("acreplay") + " port"), 0);
  EXPECT_EQ(
      exit_with(build_path("acreplay") + " replay {scenario} | sed 's/motion=44000007/motion=45000005/'"), 1);
}

}  // namespace
}  // namespace acreplay::test
