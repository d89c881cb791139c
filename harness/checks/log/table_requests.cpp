#include "harness/checks/log/table_requests.h"

#include <map>

#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

constexpr FunctionSet kNestedInRequest =
    from_log::kTableWork | FunctionSet{Function::MotionTableManager_add_to_queue};

class RequestSeriesFinder {
 public:
  RequestSeriesFinder(FunctionSet traced, const Trace& log) : traced_(traced), log_(log) {}

  // Deals with the lines up to the next request or clear_animations, and returns how many they are.
  std::size_t take(from_log::Hits ahead) {
    const bool is_announced = ahead.front().is(Function::MotionTableManager_PerformMovement) &&
                              ahead.size() > 1 && from_log::kTableEntries.has(ahead[1].function);
    LoggedRequest request{.ahead = ahead.subspan(is_announced ? 1 : 0)};
    while (request.size < request.ahead.size() &&
           kNestedInRequest.has(request.ahead[request.size].function)) {
      ++request.size;
    }
    const from_log::Hit& input = request.ahead.front();
    const ObjectId object = input.object == ObjectId::None ? ahead.front().object : input.object;
    if (read_arguments(request)) {
      request.before = log_[ahead.front().index].before;
      add(object, request);
    } else {
      forget(object);
    }
    return request.size + (is_announced ? 1 : 0);
  }

  std::vector<RequestSeries> all_series;

 private:
  // False if the lines do not show what was asked.
  bool read_arguments(LoggedRequest& request) const {
    const from_log::Hit& input = request.ahead.front();
    if (input.is(Function::CMotionTable_StopObjectCompletely) || is_unnamed_stop(request)) {
      request.type = MovementType::StopCompletely;
      return true;
    }
    if (!from_log::kTableEntries.has(input.function)) return false;
    const bool is_stop = input.is(Function::CMotionTable_StopObjectMotion);
    request.type = is_stop ? MovementType::StopInterpretedCommand : MovementType::InterpretedCommand;

    // Each of the two only hands its arguments on.
    const Function inner =
        is_stop ? Function::CMotionTable_StopSequenceMotion : Function::CMotionTable_GetObjectSequence;
    const from_log::Hit& echo = request.size > 1 && request.ahead[1].is(inner) ? request.ahead[1] : input;
    const std::optional<Motion> motion = input.motion() ? input.motion() : echo.motion();
    request.speed = input.speed() ? input.speed() : echo.speed();
    request.motion = motion.value_or(Motion::None);
    return motion.has_value();
  }

  // The published script prints no type, but there the other two kinds would each have shown a line.
  bool is_unnamed_stop(const LoggedRequest& request) const {
    const from_log::Hit& input = request.ahead.front();
    if (!input.is(Function::MotionTableManager_PerformMovement)) return false;
    if (traced_.has(Function::CMotionTable_StopObjectCompletely)) return false;
    if (const auto type = input.integer("type")) return *type == raw(MovementType::StopCompletely);
    return request.size > 1 &&
           traced_.has_all({Function::CMotionTable_DoObjectMotion, Function::CMotionTable_StopObjectMotion});
  }

  void add(ObjectId object, const LoggedRequest& request) {
    const bool remembers = object != ObjectId::None && from_log::shows_every_request(traced_);
    const auto going_on = remembers ? open_.find(object) : open_.end();
    if (going_on != open_.end() && all_series[going_on->second].back().before.table == request.before.table) {
      all_series[going_on->second].push_back(request);
      return;
    }
    forget(object);
    if (remembers) open_[object] = all_series.size();
    all_series.push_back({request});
  }

  // A line with no guid could be anybody's.
  void forget(ObjectId object) {
    if (object == ObjectId::None) open_.clear();
    open_.erase(object);
  }

  FunctionSet traced_;
  const Trace& log_;
  std::map<ObjectId, std::size_t> open_;  // Each object's series.
};

}  // namespace

FunctionSet table_functions(FunctionSet traced) {
  constexpr FunctionSet kMarkers{Function::MotionTableManager_PerformMovement,
                                 Function::CSequence_clear_animations};
  return traced & (from_log::kTableEntries | kNestedInRequest | kMarkers);
}

std::vector<RequestSeries> find_request_series(from_log::Hits lines, FunctionSet traced, const Trace& log) {
  RequestSeriesFinder finder(traced, log);
  while (!lines.empty()) lines = lines.subspan(finder.take(lines));
  return std::move(finder.all_series);
}

}  // namespace acreplay::log_check
