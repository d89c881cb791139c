// A capture of many visits is judged as it is read, and the core's paths are found without a trace.
#include <gmock/gmock.h>

#include "decoders/io/byte_writer.h"
#include "decoders/wire/reader.h"
#include "harness/checks/capture/check_capture.h"
#include "harness/checks/capture/visit_collector.h"
#include "harness/checks/movement/core_path.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

void press_and_release(MadePlay& play) {
  play.play({.turn = {Motion::TurnRight}}, {.turn = {Motion::TurnRight}}).play({}, {});
}

// None logs off, and each comes an hour after the last. With `first_returns`, the first plays on at the end.
std::string crashed_clients(std::uint16_t count, bool first_returns) {
  MadePlay first;
  press_and_release(first.log_in());
  std::vector<KeptDatagram> all = datagrams_of(first.pcap());
  const std::size_t early = all.size();
  for (std::uint16_t client = 1; client < count; ++client) {
    MadePlay next;
    next.client.port += client;
    press_and_release(next.wait(3600.0 * client).log_in());
    std::ranges::move(datagrams_of(next.pcap()), std::back_inserter(all));
  }
  if (first_returns) press_and_release(first.wait(3600.0 * count));
  std::ranges::copy(std::span<const KeptDatagram>(datagrams_of(first.pcap())).subspan(early),
                    std::back_inserter(all));
  return pcap_of(all);
}

TEST(ManyVisits, AreNotAllKeptUntilTheEndOfTheFile) {
  const std::string bytes = crashed_clients(30, false);
  capture_check::CaptureReading reading;
  std::size_t handed_over = 0, before_the_end = 0;
  capture_check::VisitCollector visits(reading, true,
                                       [&](const wire::Visit& /*visit*/, auto /*logger*/) { ++handed_over; });
  reading.read(
      capture_in_memory("made.pcap", as_bytes(bytes)),
      {.progress = [&](std::uint64_t /*done*/, std::uint64_t /*all*/) { before_the_end = handed_over; }},
      visits);
  EXPECT_EQ(std::pair(before_the_end, handed_over), (std::pair<std::size_t, std::size_t>(22, 30)));
}

TEST(ManyVisits, OneThatSpeaksAgainAfterHoursIsStillOneVisit) {
  for (const bool returns : {false, true}) {
    const std::string bytes = crashed_clients(30, returns);
    const capture_check::Findings found =
        capture_check::check_capture(capture_in_memory("made.pcap", as_bytes(bytes))).total;
    EXPECT_EQ(found.visits, 30U);
    EXPECT_EQ(found[capture_check::EvidenceKind::Echo].matched, returns ? 62U : 60U);
  }
}

TEST(CorePath, IsThatOfTheQuestionsStateLines) {
  using namespace movement;
  std::vector<Question> questions{FlightQuestion{3.1F, 4.4F}, FlightQuestion{-2, 7}};
  for (int kind = 0; kind < 12; ++kind) {
    const bool is_odd = kind % 2 == 1;
    questions.emplace_back(
        KeysQuestion{1.87F, 1.1F, is_odd, kind < 6 ? Motion::None : Motion::TurnLeft, kind / 2 % 3});
    questions.emplace_back(TurnToQuestion{kind < 6 ? ObjectKind::Player : ObjectKind::Creature, 11.3F,
                                          31.7F * static_cast<float>(kind), is_odd,
                                          kind % 3 == 0 ? 0x1EE8FU : 0x1EE0FU});
  }
  const auto numbers_of = [](const paths::Path& path) {
    std::vector<double> numbers{static_cast<double>(path.lines), static_cast<double>(path.probes)};
    for (const auto& [pose, seconds, is_step] : path.points)
      numbers.insert(numbers.end(),
                     {pose.position.x, pose.position.y, pose.position.z, pose.heading, seconds});
    return numbers;
  };
  for (const Question& question : questions) {
    const Scenario scenario = scenario_of(question, {});
    const Replay replay = run_on_core(scenario);
    EXPECT_EQ(numbers_of(path_on_core(question, {})),
              numbers_of(paths::RunPaths(scenario, replay).of(kMover)))
        << scenario_lines(question);
  }
}

}  // namespace
}  // namespace acreplay::test
