// Follows each object's cycle through the requests of a log, without its motion table, and reports the
// changes and the one-off actions. docs/reference/comparison.md gives the rules.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "harness/diff/request_finder.h"

namespace acreplay::inline diff {

// What counts as a change. Of two sides, it is what both can show.
struct CycleDetail {
  bool styles = true;
  bool speeds = true;
  bool in_hundredths = false;  // One side prints its speeds with two decimals.
  bool hides_cell_less = true;

  friend bool operator==(const CycleDetail&, const CycleDetail&) = default;
};

// Gets a SetCycle or a PlayAction, and the index of the call that caused it.
using CycleListener = std::function<void(const LoggedCall& event, std::size_t cause)>;

class CycleModel {
 public:
  // In a whole run each object begins in its default cycle; in a window it may be in any.
  CycleModel(CycleDetail detail, bool whole_run, CycleListener listener);

  void add(const SeenRequest& request);
  void finish() { show_changes(); }

 private:
  struct Playing {
    Motion motion{};  // None if it is not known.
    std::optional<float> speed;
  };
  struct Cycle {
    std::optional<Motion> style;
    Playing playing;
  };
  struct Followed {
    Cycle now, shown;
    std::vector<Playing> modifiers;            // Turns and sidesteps laid over the cycle, newest last.
    std::unordered_map<Motion, Motion> homes;  // Each style's default, where a stop has shown it.
    bool has_begun = false;                    // It has shown a cycle, or rested in its default.

    Motion home() const;
    bool is_at_home() const;
  };
  // The interpreter applies a whole state as style, forward, sidestep and turn. Only the outcome is seen.
  enum class Stage : std::uint8_t { Done, Style, Forward };

  Followed& follow(const SeenRequest& request);
  bool continues_state(const SeenRequest& request) const;
  void apply(Followed& object, const SeenRequest& request);
  void start(Followed& object, const SeenRequest& request);
  void set_cycle(Followed& object, const SeenRequest& request);
  static void enter_style(Followed& object, const SeenRequest& request);
  static void enter_substate(Followed& object, Playing wanted);
  static void stop(Followed& object, Motion motion);
  static void go_home(Followed& object);

  bool looks_the_same(const Cycle& a, const Cycle& b) const;
  void show_changes();
  void report(Function function, const EventCause& cause, const Cycle& cycle) const;

  CycleDetail detail_;
  bool whole_run_;
  CycleListener listener_;
  std::unordered_map<ObjectId, Followed> objects_;
  Followed* changing_ = nullptr;  // The object whose changes are not yet shown.
  EventCause cause_;
  Stage stage_ = Stage::Done;
};

}  // namespace acreplay::inline diff
