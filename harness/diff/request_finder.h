// Finds what a table was asked and did, in whichever of the layers above it a log happened to trace.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/movement.h"
#include "decoders/trace/trace.h"

namespace acreplay::inline diff {

// The call of a log that an event is laid to.
struct EventCause {
  std::size_t index = 0;
  std::uint32_t line = 0;
  std::optional<ObjectId> object;
  std::optional<std::uint32_t> tick;
};

struct SeenRequest {
  enum class Kind : std::uint8_t {
    Do,
    Stop,
    StopAll,
    QueuedReady,  // Only the queue's Ready was logged, which every stop adds as well.
    SetCycle,     // A client's own word for its cycle.
    Create,
  };

  Kind kind{};
  EventCause cause;
  Motion motion{};
  std::optional<Motion> style;  // Of a SetCycle.
  std::optional<float> speed;
  std::optional<std::uint32_t> links;
  std::optional<Motion> home;  // Where a stop led, if the log shows it.
  StateContext before;
  bool succeeded = true;
  bool without_cell = false;  // Nobody saw it: the object was entering or leaving the world.
};

// The functions from which retail's side of the level can be read.
FunctionSet table_level_functions();
// Whether a side that traced these shows which objects have no cell.
bool shows_cell_less_objects(FunctionSet traced);

class RequestFinder {
 public:
  // SetCycle and PlayAction count only if `traced` has none of the table's functions.
  RequestFinder(FunctionSet traced, std::function<void(const SeenRequest&)> found);

  // A quick test, so that other calls need not be unpacked. skip() stands for any of those.
  bool reads(Function function) const { return read_.has(function); }
  void add(const LoggedCall& call, std::size_t index);
  void skip(Function function);
  // A request whose end is missing from the log, here or after a window's last line, is taken to have
  // succeeded.
  void lose_calls() { gap_short_ = pending_.has_value(); }
  void finish(bool whole_run);

 private:
  void add_layer(const SeenRequest& request, int depth);
  void add_queued(SeenRequest request);
  void settle();
  int deepest_for(SeenRequest::Kind kind) const;

  FunctionSet traced_, read_;
  Function queue_function_;
  std::function<void(const SeenRequest&)> found_;
  std::optional<SeenRequest> pending_;
  int depth_ = 0;
  bool gap_short_ = false;
};

}  // namespace acreplay::inline diff
