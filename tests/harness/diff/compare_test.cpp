#include "harness/diff/compare.h"

#include <gtest/gtest.h>

#include <random>

#include "harness/diff/alignment.h"
#include "tests/harness/diff/short_traces.h"

namespace acreplay::test {
namespace {

Comparison compare_texts(std::string_view expected, std::string_view actual,
                         const CompareOptions& options = {}) {
  return compare(parse_trace("expected", expected), parse_trace("actual", actual), options);
}

bool state_matches(const std::string& expected, const std::string& actual) {
  return compare_texts("State: tick=0 " + expected + '\n', "State: tick=0 " + actual + '\n').matches();
}

TEST(Compare, FloatsHaveTheReferencesTolerance) {
  EXPECT_TRUE(state_matches("x=1", "x=1.002"));
  EXPECT_FALSE(state_matches("x=1", "x=1.0022"));
  EXPECT_TRUE(state_matches("x=1000", "x=1000.1"));
  EXPECT_TRUE(state_matches("heading=359.995", "heading=0.005"));
  EXPECT_FALSE(state_matches("heading=300", "heading=300.025"));
  EXPECT_FALSE(state_matches("x=1", "x=nan"));
  EXPECT_FALSE(state_matches("x=inf", "x=1"));
}

TEST(Compare, ClosenessIsNotPassedOn) {
  const auto jumps = [](std::initializer_list<double> extents) {
    std::string text;
    for (const double extent : extents)
      text += fmt::format("CMotionInterp::jump: tick=0 extent={}\n", extent);
    return text;
  };
  EXPECT_TRUE(compare_texts(jumps({0, 0.0015}), jumps({0.0015, 0.003})).matches());
  EXPECT_EQ(compare_texts(jumps({0, 0.0015}), jumps({0.003, 0.0015})).first->agreed, 0U);
}

TEST(Compare, AFieldThatOneCallLacksIsUnknownInThatCallAlone) {
  const std::string expected = "Hook: tick=0 anim=1\nHook: tick=0 anim=1 frame=2\n";
  EXPECT_TRUE(
      compare_texts(expected, "Hook: tick=0 anim=1 frame=7\nHook: tick=0 anim=1 frame=2\n").matches());
  EXPECT_EQ(compare_texts(expected, "Hook: tick=0 anim=1 frame=7\nHook: tick=0 frame=2\n").verdict,
            Verdict::Inconclusive)
      << "the tested side may not lose a field";
  EXPECT_EQ(compare_texts(expected, "Hook: tick=0 anim=1 frame=7\nHook: tick=0 frame=7\n").first->signature(),
            "changed Hook: frame");
}

TEST(Compare, NamesTheKindOfTheFirstDivergenceAndCountsEdits) {
  const std::tuple<const char*, const char*, std::size_t> cases[]{
      {"abXdefg", "changed MotionTableManager::add_to_queue: motion", 2},
      {"abdefg", "missing MotionTableManager::add_to_queue", 1},
      {"abxyCdefg", "extra CMotionTable::DoObjectMotion", 2},
      {"abxdefg", "CMotionTable::DoObjectMotion instead of MotionTableManager::add_to_queue", 2},
      {"abxyCzdefg", "extra CMotionTable::DoObjectMotion", 3},
      {"ab", "missing MotionTableManager::add_to_queue", 5}};
  for (const auto& [actual, signature, edits] : cases) {
    const Comparison result = compare(run_of("abCdefg"), run_of(actual));
    EXPECT_EQ(result.first->agreed, 2U) << actual;
    EXPECT_EQ(result.first->signature(), signature);
    EXPECT_EQ(result.edits, edits) << actual;
    EXPECT_EQ(compare(run_of("abCdefg"), run_of(actual), {.first_only = true}).first->signature(), signature);
  }
}

TEST(Compare, ComparingNothingIsNoMatch) {
  EXPECT_EQ(compare(run_of("a"), run_of("a"), {.only = FunctionSet{Function::State}}).verdict,
            Verdict::Inconclusive);
  EXPECT_EQ(compare(guessed_log_of(""), run_of("a")).verdict, Verdict::Inconclusive);
  EXPECT_EQ(compare(guessed_log_of("a"), guessed_log_of("A")).verdict, Verdict::Inconclusive);
  Trace silent_port;
  silent_port.is_program_output = true;
  EXPECT_EQ(compare(run_of("a"), silent_port).verdict, Verdict::Diverged);
}

TEST(Compare, WhatAPortDoesNotSupportIsSkippedAndSaidSo) {
  const Comparison result = compare(
      run_of("aB"), run_of("a"), {.unsupported = {.functions = {Function::MotionTableManager_add_to_queue}}});
  EXPECT_TRUE(result.matches());
  EXPECT_EQ(result.compared, 1U);
  EXPECT_EQ(result.notes.at(0).kind, Note::Kind::Skipped);
}

TEST(Compare, ACallWithNoGuidIsTakenForTheChosenObjects) {
  const std::string replay = "Result: obj=1 tick=0 code=0\nResult: obj=2 tick=0 code=48\n";
  EXPECT_EQ(compare_texts("[1] Result: code=48\n", replay, {.object = ObjectId{2}}).verdict, Verdict::Match);
  EXPECT_EQ(compare_texts("[1] Result: code=48\n", replay, {.object = ObjectId{1}}).verdict,
            Verdict::Diverged);
}

TEST(Compare, StandInDataExcusesTableFieldsOnlyAgainstRetail) {
  const std::string call = "[1] MotionTableManager::add_to_queue: ";
  const std::string replay = call + "tick=0 num_anims=2\n";
  EXPECT_TRUE(compare_texts(call + "num_anims=1\n", replay, {.stand_in_data = true}).matches());
  EXPECT_FALSE(compare_texts(call + "num_anims=1\n", replay).matches());
  EXPECT_FALSE(compare_texts(call + "tick=0 num_anims=1\n", replay, {.stand_in_data = true}).matches());
}

TEST(Window, IsFoundAnywhereOnEitherSideUnlessToldOtherwise) {
  EXPECT_EQ(compare(log_of("cD"), run_of("abcDe")).compared, 2U);
  EXPECT_TRUE(compare(run_of("abcDe"), log_of("cD")).matches());
  EXPECT_TRUE(compare(log_of("abcDe"), log_of("cD")).matches());
  EXPECT_FALSE(compare(log_of("cD"), run_of("abcDe"), {.extent = Extent::Whole}).matches());
  EXPECT_FALSE(compare(run_of("cD"), run_of("abcDe")).matches());
  EXPECT_TRUE(compare(run_of("cD"), run_of("abcDe"), {.extent = Extent::Window}).matches());
}

TEST(Window, ACallThatRetailCouldHaveMadeIsADifference) {
  EXPECT_FALSE(compare(log_of("ab"), run_of("aXb")).matches());
  EXPECT_TRUE(compare(guessed_log_of("ab"), run_of("aXb")).matches());
}

TEST(Window, CutsAreCountedBeforeFiltersAndAreLooseForAGuess) {
  const CompareOptions ignoring{.ignored = {.functions = {Function::MotionTableManager_add_to_queue}}};
  EXPECT_TRUE(compare(log_of("a..b"), run_of("aXyb"), ignoring).matches());
  EXPECT_EQ(compare(log_of("a..bcd"), run_of("aXXybcd"), ignoring).first->gap_excess, 1);
  EXPECT_EQ(compare(log_of("a..b"), run_of("ayb")).first->gap_excess, -1);
  EXPECT_TRUE(compare(guessed_log_of("a..b"), run_of("ayb")).matches());
  EXPECT_FALSE(compare(guessed_log_of("a..b"), run_of("ayyyb")).matches());
  EXPECT_TRUE(compare(log_of("a..b.c"), log_of("xa..byc")).matches());
  EXPECT_FALSE(compare(log_of("ab"), log_of("xa..by")).matches());
}

TEST(Window, OneChangeIsTwoEditsHoweverLongTheOtherSide) {
  const Comparison result = compare(log_of("abcxefg"), run_of("zzabcdefgzzabxzzzz"));
  EXPECT_EQ(result.edits, 2U);
  EXPECT_EQ(result.first->actual->call.line, 6U);
}

// How many calls of `window` match from `start` on, with each run of dots standing for exactly or at most as
// many.
std::size_t matched_by_trying(std::string_view window, std::string_view host, std::size_t start, bool exact) {
  if (window.empty() || start >= host.size() || window[0] != host[start]) return 0;
  const std::size_t cut = std::min(window.find_first_not_of('.', 1), window.size()) - 1;
  std::size_t best = 0;
  for (std::size_t gap = exact ? cut : 0; gap <= cut; ++gap) {
    best = std::max(best, matched_by_trying(window.substr(1 + cut), host, start + 1 + gap, exact));
  }
  return 1 + best;
}

TEST(Window, IsPlacedWhereTryingEveryPlaceWouldPutIt) {
  std::mt19937 random(1);
  for (int round = 0; round < 3000; ++round) {
    std::string window = "a";
    std::string host = "b";
    for (auto i = random() % 9; i > 0; --i) window += "aaab."[random() % 5];
    for (auto i = random() % 25; i > 0; --i) host += "aab"[random() % 3];
    const bool exact = round % 2 == 0;
    const Trace log = exact ? log_of(window) : guessed_log_of(window);
    const Trace run = run_of(host);
    std::pair<std::size_t, std::size_t> best;
    for (std::size_t start = 0; start < host.size(); ++start) {
      const std::size_t matched = matched_by_trying(window, host, start, exact);
      if (matched > best.first) best = {matched, start};
    }
    const Comparison result = compare(log, run);
    ASSERT_EQ(result.first ? result.first->agreed : result.compared, best.first) << window << " in " << host;
    ASSERT_EQ(result.alignment->spans.front().region.b, best.second) << window << " in " << host;
    ASSERT_EQ(result.matches(), best.first == log.size());
    ASSERT_EQ(result.matches(), result.edits == 0);
  }
}

}  // namespace
}  // namespace acreplay::test
