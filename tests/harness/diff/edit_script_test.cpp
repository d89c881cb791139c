#include "harness/diff/edit_script.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace acreplay::test {
namespace {

// Two short strings over a few symbols. Doubtful ones are equal by a rule that is not transitive.
struct RandomStrings {
  std::vector<Symbol> a, b;
  SymbolStrings strings;

  explicit RandomStrings(std::uint32_t seed, std::uint32_t longest) {
    std::mt19937 random(seed);
    const auto alphabet = 1 + random() % 6;
    const auto symbol = [&] {
      const auto value = static_cast<Symbol>(random() % alphabet);
      return value == 2 ? value | kNeedsConfirming : value;
    };
    std::generate_n(std::back_inserter(a), random() % longest, symbol);
    if (seed % 2 == 0)
      std::ranges::copy_if(a, std::back_inserter(b), [&](Symbol) { return random() % 8 != 0; });
    for (auto added = random() % (b.empty() ? longest : 8); added > 0; --added) {
      b.insert(b.begin() + static_cast<std::ptrdiff_t>(random() % (b.size() + 1)), symbol());
    }
    strings = {a, b, [](std::uint32_t i, std::uint32_t j) { return (i * 7 + j * 3) % 5 < 3; }};
  }

  Region all() const {
    return {0, static_cast<std::uint32_t>(a.size()), 0, static_cast<std::uint32_t>(b.size())};
  }

  // By plain dynamic programming: the longest common subsequence of a and of each prefix of b.
  std::vector<std::uint32_t> longest_by_table() const {
    std::vector<std::uint32_t> row(b.size() + 1);
    for (std::uint32_t i = 0; i < a.size(); ++i) {
      const std::vector<std::uint32_t> above = row;
      for (std::uint32_t j = 0; j < b.size(); ++j) {
        row[j + 1] = std::max({row[j], above[j + 1], above[j] + (strings.equal(i, j) ? 1 : 0)});
      }
    }
    return row;
  }

  // Fails unless the runs pair equal symbols, in order.
  std::uint32_t checked_length(const std::vector<MatchRun>& runs) const {
    MatchRun done;
    for (const MatchRun& run : runs) {
      EXPECT_TRUE(run.a >= done.a && run.b >= done.b && run.a + run.length <= a.size() &&
                  run.b + run.length <= b.size());
      for (std::uint32_t i = 0; i < run.length; ++i) EXPECT_TRUE(strings.equal(run.a + i, run.b + i));
      done = {run.a + run.length, run.b + run.length, done.length + run.length};
    }
    return done.length;
  }
};

TEST(EditScript, IsAsLongAsPlainDynamicProgrammingFinds) {
  for (std::uint32_t seed = 0; seed < 3000; ++seed) {
    const RandomStrings given(seed, seed % 50 < 2 ? 300 : 40);
    Aligner aligner(given.strings);
    std::vector<MatchRun> runs;
    aligner.align(given.all(), runs);
    ASSERT_EQ(given.checked_length(runs), given.longest_by_table().back()) << "seed " << seed;
    ASSERT_TRUE(aligner.is_minimal());
  }
}

TEST(EditScript, PastItsBudgetItIsStillAnAlignmentAndSaysSo) {
  int admitted = 0;
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const RandomStrings given(seed, 400);
    Aligner aligner(given.strings, 50);
    std::vector<MatchRun> runs;
    aligner.align(given.all(), runs);
    const std::uint32_t length = given.checked_length(runs);
    EXPECT_TRUE(!aligner.is_minimal() || length == given.longest_by_table().back()) << "seed " << seed;
    admitted += aligner.is_minimal() ? 0 : 1;
  }
  EXPECT_GT(admitted, 20);
}

TEST(EditScript, TheCheapestEndIsThatOfTheCheapestPrefix) {
  for (std::uint32_t seed = 0; seed < 1000; ++seed) {
    const RandomStrings given(seed, 30);
    std::vector<std::uint32_t> edits = given.longest_by_table();
    for (std::uint32_t end = 0; end < edits.size(); ++end)
      edits[end] = given.all().a_end + end - 2 * edits[end];
    const std::optional<std::uint32_t> end = cheapest_end(given.strings, given.all(), 100);
    ASSERT_TRUE(end) << "seed " << seed;
    ASSERT_EQ(edits[*end], std::ranges::min(edits)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace acreplay::test
