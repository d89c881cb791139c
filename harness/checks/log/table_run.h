// The runs of the table pass: one request, on one table, from each of some states.
#pragma once

#include <optional>

#include "harness/checks/log/table_requests.h"
#include "harness/checks/log/table_states.h"
#include "harness/sources/log/lone_object.h"
#include "harness/sources/log/run.h"

namespace acreplay::log_check {

// The numberings into which the log's motions may have to be put for the data to know them.
struct Renumbering {
  bool to_2013 = false;
  bool to_late = false;

  // The motion itself, and what else it may be called there.
  std::vector<Motion> names_of(Motion logged) const;
};

struct RequestOutcome {
  StateSet states;                     // Those left by the runs that match.
  std::size_t matched = 0;             // The most lines that one of them gave, the input's included.
  std::optional<from_log::Miss> miss;  // The nearest of the others.
};

class TableRun final : private from_log::Run {
 public:
  // Borrows the library.
  TableRun(const MotionLibrary& library, FunctionSet traced, Renumbering renumbering);

  // States that go against what the log shows of the object are passed over. Each of those costs a step, as
  // each run does.
  RequestOutcome run_from(const StateSet& states, const MotionTable& table, const LoggedRequest& request,
                          Budget& budget);

 private:
  void on_call(const Call& call) override;
  std::optional<FieldValue> value_of(const Call& call, std::size_t place,
                                     std::optional<FieldValue> shown) override;

  bool fit_to(const StateContext& shown, MotionState& state) const;
  bool is_called(Motion logged, Motion in_data) const;
  bool may_have_no_nodes(const MotionState& state) const;
  void run_once(const LoggedRequest& request, const TableRequest& arguments, bool has_nodes);
  void judge(const LoggedRequest& request, RequestOutcome& outcome) const;

  from_log::LoneObject object_;
  FunctionSet traced_;
  Renumbering renumbering_;
  Animation some_animation_{.frames = 1};
  MotionState from_;
  from_log::Choices choices_;
  bool has_unseen_speed_ = false;
};

}  // namespace acreplay::log_check
