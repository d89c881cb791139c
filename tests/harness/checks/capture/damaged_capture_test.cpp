// Copies of a real capture that lack some of it must never accuse a right core.
#include <random>

#include "decoders/wire/reader.h"
#include "harness/checks/capture/check_capture.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

struct Loss {
  std::uint32_t percent = 0;
  std::optional<wire::Direction> only;  // Without one, whole packets of both sides.
  std::uint32_t first_frame = 0, last_frame = UINT32_MAX;
};

struct DamagedCopy {
  Loss loss;
  std::mt19937 random;
  capture_check::PlayerLogger logger;
  std::uint32_t frame = 0;
  bool is_losing = false;

  bool keeps(const wire::Message& message) {
    if (std::exchange(frame, message.frame) != message.frame || loss.only)
      is_losing = random() % 100 < loss.percent && loss.only.value_or(message.direction) == message.direction;
    return !is_losing && frame >= loss.first_frame && frame <= loss.last_frame;
  }
};

// Reads the capture once for all the copies.
struct Damaging final : wire::MessageSink {
  std::vector<DamagedCopy> copies;
  std::vector<capture_check::Findings> found;
  wire::MalformedLog malformed{"", ignore_warning};

  void add(std::uint32_t count, const std::function<Loss(std::mt19937&)>& choose) {
    for (; count > 0; --count) {
      std::mt19937 random(static_cast<std::uint32_t>(copies.size()));
      const Loss loss = choose(random);
      copies.push_back({loss, random, capture_check::PlayerLogger()});
    }
  }
  void message(const wire::Message& message, const wire::Visit* visit) override {
    for (DamagedCopy& copy : copies) {
      if (visit != nullptr && copy.keeps(message)) copy.logger.see(message, visit->player, malformed);
    }
  }
  void end_visit(const wire::Visit& visit) override {
    movement::PathFinder core(nullptr, {});
    for (DamagedCopy& copy : copies)
      found.push_back(capture_check::judge_visit("", std::move(copy.logger).finish(visit), core, {}));
  }
};

TEST(DamagedAcademy, RaisesNoFalseAlarm) {
  SKIP_WITHOUT_SHARED();
  const auto any_frame = [](std::mt19937& random) { return static_cast<std::uint32_t>(random() % 8000); };
  Damaging damaging;
  damaging.add(20, [](std::mt19937&) { return Loss{2}; });
  damaging.add(20, [](std::mt19937&) { return Loss{2, wire::Direction::ToServer}; });
  damaging.add(20, [](std::mt19937&) { return Loss{2, wire::Direction::ToClient}; });
  damaging.add(60, [](std::mt19937&) { return Loss{20}; });
  damaging.add(20, [&](std::mt19937& random) { return Loss{.first_frame = any_frame(random)}; });
  damaging.add(300, [&](std::mt19937& random) {
    const std::uint32_t first = any_frame(random);
    return Loss{.first_frame = first, .last_frame = first + 50 + any_frame(random) / 8};
  });
  const std::string path = shared_path("samples/captures/retail-2017-academy.pcap");
  wire::read_messages(only_capture(InputFile(path), ignore_warning), {}, damaging);

  ASSERT_EQ(damaging.found.size(), damaging.copies.size());
  for (std::size_t copy = 0; copy < damaging.found.size(); ++copy) {
    const capture_check::Findings& found = damaging.found[copy];
    const capture_check::EvidenceCounts moved = found.counts(capture_check::EvidenceKind::Movement);
    SCOPED_TRACE("copy " + std::to_string(copy) + ": " + found.summary());
    EXPECT_EQ(moved.differ, 0U);
    EXPECT_GE(moved.matched, damaging.copies[copy].loss.percent == 2 ? 100U : 0U);
    // Under heavy loss a lost echo can make up for a landing's stamp: see docs/reference/capture-evidence.md.
    EXPECT_TRUE(found.verdict() != Verdict::Diverged || damaging.copies[copy].loss.percent == 20);
  }
}

}  // namespace
}  // namespace acreplay::test
