// Filed regressions: one for each cause. They hold all their own text, and so outlive pruned runs.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "harness/suite/results.h"
#include "reports/store/store.h"

namespace acreplay::store {

enum class RegressionState : std::uint8_t { Open, Fixed };
inline constexpr std::array<std::string_view, 2> kRegressionStateNames{"open", "fixed"};

enum class RegressionChange : std::uint8_t { Filed, Fixed, Reopened };
inline constexpr std::array<std::string_view, 3> kRegressionChangeNames{"filed", "fixed", "reopened"};

struct RegressionEvent {
  suite::UnixMillis time;  // The start of the run that showed it.
  RegressionChange change;
  std::string build;
};

struct BuildName {
  std::string build;  // Empty if there is no such build.
  std::string commit;
};

// What a case was when it last failed so. Its hashes are empty if that is no longer known.
struct FailureConditions {
  std::string input_hash, expected_hash;
  std::string limits;  // See limits_of_run.h.
};

FailureConditions conditions_of(const Store& store, suite::RunId run, const suite::CaseResult& result);

struct Regression {
  std::int64_t id = 0;
  std::string cause;
  std::string title;
  RegressionState state = RegressionState::Open;
  suite::UnixMillis as_of = 0;  // No run that started before this changes its state.
  std::string example;          // The case that the scenario came from.
  std::string level;
  BuildName first_bad;
  BuildName last_good;
  std::string scenario;
  std::string scenario_note;  // How far it was shrunk, or why it was not.
  std::string divergence;
  std::string command;
  suite::TestedKind tested = suite::TestedKind::Unknown;
  std::map<std::string, FailureConditions> cases;
  std::vector<RegressionEvent> events;
};

std::vector<Regression> list_regressions(const Store& store);
std::optional<Regression> find_regression(const Store& store, const std::string& cause);

// Stores it, and lets each later run mark it fixed or open it again. If its cause is filed already, only
// its cases are added to that one. Returns what is stored.
Regression add_regression(const Store& store, const Regression& regression);

// Marks as fixed the regressions whose cases pass in that stored run, and opens again those whose cause is
// back. A run decides nothing if it lacks shards, is bisecting, or tested another kind of thing. Returns
// those that changed.
std::vector<Regression> review_regressions(const Store& store, suite::RunId run);

}  // namespace acreplay::store
