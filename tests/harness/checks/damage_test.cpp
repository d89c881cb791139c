#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <random>

#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/dispatch.h"
#include "harness/sources/source.h"

namespace acreplay::test {
namespace {

constexpr const char* kWalkRunJump =
    "spawn 0x50000001 table=0x09000001 kind=player run_rate=2.5\ndo_motion 0x50000001 WalkForward\ntick 20\n"
    "hold_run 0x50000001 on=1\ntick 9\nprobe 0x50000001\njump 0x50000001\nprobe 0x50000001\n";

// Gives one value of one line another, and then mangles that line's form as ports, consoles and people do.
class Damager {
 public:
  explicit Damager(std::uint32_t seed) : random_(seed) {}

  std::string damaged(std::vector<LoggedCall> calls, FloatForm floats) {
    std::size_t victim = pick(calls.size());
    while (calls[victim].present == 0) victim = pick(calls.size());
    const std::vector<std::size_t> fields = fields_in(calls[victim].present);
    const std::size_t field = fields[pick(fields.size())];
    FieldValue& value = calls[victim].values[field];
    value = is_float_field(calls[victim].function, field) ? FieldValue::of(value.as_float() + 7.25F)
                                                          : FieldValue{value.bits ^ 0x00500030};
    key_ = ' ' + std::string(field_name(calls[victim].function, field)) + '=';

    std::string text;
    for (std::size_t index = 0; index < calls.size(); ++index) {
      std::string line = call_text(calls[index], floats);
      for (std::size_t count = index == victim ? 1 + pick(2) : 0; count > 0; --count) line = mangled(line);
      if (index == victim) last_line = line;
      text += line + '\n';
    }
    return text;
  }

  std::string last_line;

 private:
  std::size_t pick(std::size_t count) { return random_() % count; }

  std::string mangled(std::string line) {
    const std::size_t key = std::min(line.find(key_), line.size() - 1),
                      end = std::min(key + key_.size(), line.size());
    const std::size_t anywhere = pick(line.size());
    switch (pick(12)) {
      case 0: return line.insert(key, 1, ",;|)"[pick(4)]);
      case 1: return line.insert(end - 1, pick(2) == 0 ? "_cmd" : "s");
      case 2: return line.replace(end - 1, 1, pick(2) == 0 ? ": " : " = ");
      case 3: return line.insert(anywhere, "\n");
      case 4: return line.insert(anywhere, "\x1B[31m");
      case 5: return line.erase(key, line.find(' ', end) - key);
      case 6: return line.insert(end, pick(2) == 0 ? "\"" : "Walk");
      case 7: return line.erase(anywhere, 1);
      case 8: return line.insert(anywhere, 1, static_cast<char>(' ' + pick(95)));
      case 9: return line.substr(0, anywhere + 1);
      case 10: return "info: " + line.substr(line.find(' ') + 1);
      default: return fmt::format("{}", fmt::join(line, std::string(1, '\0')));
    }
  }

  std::mt19937 random_;
  std::string key_;
};

class Damage : public testing::Test {
 protected:
  void SetUp() override {
    write_file(folder / "play.scn", kWalkRunJump);
    const Trace trace = run_on_core(sources::parse_scenario("play", kWalkRunJump)).trace;
    for (std::size_t index = 0; index < trace.size(); ++index) calls.push_back(trace[index]);
    write_file(folder / "right.trace", canonical_text(trace));
  }

  // What a match has to own up to. None for any other verdict, and for a refusal.
  std::optional<std::vector<std::string>> excuses_of_match(const checks::CheckPlan& plan,
                                                           const std::string& text) const {
    // Unlike retail's, a reference's fields do not hang on the game's data, so all are compared.
    write_file(folder / "tested", "# origin: reference\n" + text);
    try {
      const checks::CheckRun run = checks::Checker({}).run(plan);
      if (run.verdict() != Verdict::Match) return std::nullopt;
      std::vector<std::string> excuses;
      for (const Note& note : run.deciding().notes) excuses.push_back(note.text());
      return excuses;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  // Returns how many of the damaged texts still matched, each with an excuse that the right text does not
  // need.
  int qualified_matches(const checks::CheckPlan& plan, FloatForm floats) const {
    std::string right;
    for (const LoggedCall& call : calls) right += call_text(call, floats) + '\n';
    const auto usual = excuses_of_match(plan, right);
    EXPECT_TRUE(usual);
    int matches = 0;
    for (std::uint32_t seed = 1; seed <= 600; ++seed) {
      Damager damager(seed);
      const auto excuses = excuses_of_match(plan, damager.damaged(calls, floats));
      EXPECT_NE(excuses, usual) << "seed " << seed << ": " << printable(damager.last_line);
      matches += excuses ? 1 : 0;
    }
    return matches;
  }

  TempDir folder;
  std::vector<LoggedCall> calls;
};

TEST_F(Damage, APortsOutputNeverMatches) {
  EXPECT_EQ(
      qualified_matches(
          {.input = folder / "play.scn", .expected = folder / "right.trace", .recorded = folder / "tested"},
          FloatForm::Decimal),
      0);
}

TEST_F(Damage, TheTestedSideOfADiffNeverMatchesUnqualified) {
  qualified_matches({.expected = folder / "right.trace", .recorded = folder / "tested"}, FloatForm::Decimal);
}

TEST_F(Damage, ALogNeverMatchesUnqualified) {
  std::erase_if(calls, [](const LoggedCall& call) { return info(call.function).is_pseudo(); });
  for (std::uint32_t counter = 0; LoggedCall & call : calls) {
    call.tick.reset();
    call.counter = ++counter;
  }
  qualified_matches({.input = folder / "play.scn", .evidence = folder / "tested"}, FloatForm::Bits);
}

}  // namespace

}  // namespace acreplay::test
