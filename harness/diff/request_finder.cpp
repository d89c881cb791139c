#include "harness/diff/request_finder.h"

#include <algorithm>
#include <utility>

namespace acreplay::inline diff {
namespace {

using RequestKind = SeenRequest::Kind;

// One request passes through each function of its kind, from the shallowest to the deepest.
struct RequestLayer {
  Function function;
  RequestKind kind;
  int depth;
};
constexpr int kPerformDepth = 4;
constexpr int kQueueDepth = 6;
constexpr auto kRequestLayers = std::to_array<RequestLayer>({
    {Function::CMotionInterp_DoInterpretedMotion, RequestKind::Do, 1},
    {Function::CPhysicsObj_DoInterpretedMotion, RequestKind::Do, 2},
    {Function::CPartArray_DoInterpretedMotion, RequestKind::Do, 3},
    {Function::CMotionTable_DoObjectMotion, RequestKind::Do, 5},
    {Function::CMotionInterp_StopInterpretedMotion, RequestKind::Stop, 1},
    {Function::CPhysicsObj_StopInterpretedMotion, RequestKind::Stop, 2},
    {Function::CPartArray_StopInterpretedMotion, RequestKind::Stop, 3},
    {Function::CMotionTable_StopObjectMotion, RequestKind::Stop, 5},
    {Function::CMotionInterp_StopCompletely, RequestKind::StopAll, 1},
    {Function::CMotionTable_StopObjectCompletely, RequestKind::StopAll, 5},
});

constexpr FunctionSet kSequencerFunctions{Function::AnimationSequencer_SetCycle,
                                          Function::AnimationSequencer_PlayAction};

SeenRequest request_in(const LoggedCall& call, std::size_t index) {
  SeenRequest request{.cause = {index, call.line, call.object, call.tick}, .before = call.before};
  if (const auto motion = call.field("motion")) request.motion = Motion{motion->bits};
  if (const auto style = call.field("style"); style && style->bits != 0) request.style = Motion{style->bits};
  if (const auto speed = call.field("speed")) request.speed = speed->as_float();
  if (const auto links = call.field("num_anims")) request.links = links->bits;
  return request;
}

// For a deeper call of the same request, which may show what a shallower one did not.
void merge_request(SeenRequest& known, const SeenRequest& deeper) {
  if (!known.speed) known.speed = deeper.speed;
  if (!known.cause.object) known.cause.object = deeper.cause.object;
  if (known.motion == Motion::None && known.kind == deeper.kind) known.motion = deeper.motion;
  if (deeper.before != StateContext{}) known.before = deeper.before;
  known.links = deeper.links;
}

bool may_be_one_object(const SeenRequest& a, const SeenRequest& b) {
  return !a.cause.object || !b.cause.object || a.cause.object == b.cause.object;
}

}  // namespace

FunctionSet table_level_functions() {
  FunctionSet functions{Function::MotionTableManager_add_to_queue, Function::CMotionInterp_add_to_queue};
  for (const RequestLayer& layer : kRequestLayers) {
    if (layer.kind == RequestKind::Do) functions.add(layer.function);
  }
  return functions;
}

bool shows_cell_less_objects(FunctionSet traced) {
  return traced.has_all({Function::CSequence_remove_all_link_animations, Function::CMotionInterp_HitGround,
                         Function::CPhysicsObj_StopInterpretedMotion,
                         Function::MotionTableManager_add_to_queue});
}

RequestFinder::RequestFinder(FunctionSet traced, std::function<void(const SeenRequest&)> found)
    : traced_(traced),
      queue_function_(traced.has(Function::MotionTableManager_add_to_queue)
                          ? Function::MotionTableManager_add_to_queue
                          : Function::CMotionInterp_add_to_queue),
      found_(std::move(found)) {
  read_ = {queue_function_, Function::MotionTableManager_PerformMovement,
           Function::CMotionTable_GetObjectSequence, Function::CSequence_clear_animations};
  for (const RequestLayer& layer : kRequestLayers) read_.add(layer.function);
  if ((traced & table_level_functions()).empty()) read_ = read_ | kSequencerFunctions;
}

void RequestFinder::add(const LoggedCall& call, std::size_t index) {
  SeenRequest request = request_in(call, index);
  const auto layer = std::ranges::find(kRequestLayers, call.function, &RequestLayer::function);
  if (layer != kRequestLayers.end()) {
    request.kind = layer->kind;
    add_layer(request, layer->depth);
  } else if (call.function == queue_function_) {
    add_queued(request);
  } else if (call.function == Function::MotionTableManager_PerformMovement) {
    request.kind = RequestKind::StopAll;
    if (call.field("type") == FieldValue::of(MovementType::StopCompletely))
      return add_layer(request, kPerformDepth);
    if (pending_ && depth_ < kPerformDepth) merge_request(*pending_, request);
  } else if (call.function == Function::CMotionTable_GetObjectSequence) {
    if (pending_ && call.field("stop_modifiers") == FieldValue::of(true)) pending_->home = request.motion;
  } else {
    settle();
    request.kind = call.function == Function::CSequence_clear_animations    ? RequestKind::Create
                   : call.function == Function::AnimationSequencer_SetCycle ? RequestKind::SetCycle
                                                                            : RequestKind::Do;
    found_(request);
  }
}

// An object with no cell has its links flushed straight after each request.
void RequestFinder::skip(Function function) {
  if (!pending_ || depth_ != kQueueDepth || function == Function::CMotionInterp_add_to_queue) return;
  pending_->without_cell = function == Function::CSequence_remove_all_link_animations;
  settle();
}

void RequestFinder::finish(bool whole_run) {
  if (!whole_run) lose_calls();
  settle();
}

void RequestFinder::add_layer(const SeenRequest& request, int depth) {
  const bool goes_on = pending_ && pending_->kind == request.kind && depth > depth_ &&
                       may_be_one_object(*pending_, request) &&
                       (pending_->motion == request.motion || pending_->motion == Motion::None ||
                        request.motion == Motion::None);
  if (goes_on) {
    merge_request(*pending_, request);
  } else {
    settle();
    pending_ = request;
  }
  depth_ = depth;
  gap_short_ = false;
}

void RequestFinder::add_queued(SeenRequest request) {
  const bool confirms =
      pending_ && depth_ < kQueueDepth && may_be_one_object(*pending_, request) &&
      (request.motion == Motion::None ||
       request.motion == (pending_->kind == RequestKind::Do ? pending_->motion : Motion::Ready));
  if (confirms) {
    merge_request(*pending_, request);
  } else {
    settle();
    request.kind = request.motion == Motion::Ready ? RequestKind::QueuedReady : RequestKind::Do;
    pending_ = request;
  }
  depth_ = kQueueDepth;
}

// A request that did not reach the deepest of its traced functions was held back or refused.
void RequestFinder::settle() {
  if (!pending_) return;
  pending_->succeeded = std::exchange(gap_short_, false) || pending_->kind == RequestKind::StopAll ||
                        depth_ >= deepest_for(pending_->kind);
  found_(*std::exchange(pending_, std::nullopt));
}

int RequestFinder::deepest_for(SeenRequest::Kind kind) const {
  if (traced_.has(queue_function_)) return kQueueDepth;
  int deepest = 0;
  for (const RequestLayer& layer : kRequestLayers) {
    if (layer.kind == kind && traced_.has(layer.function)) deepest = layer.depth;
  }
  return deepest;
}

}  // namespace acreplay::inline diff
