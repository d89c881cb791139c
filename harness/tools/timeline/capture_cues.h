#pragma once

#include "harness/sources/capture/gates.h"
#include "harness/tools/timeline/client_watch.h"
#include "harness/tools/timeline/narrator.h"

namespace acreplay::timeline {

// Tells a narrator of one visit's messages, after retail's gates.
class CaptureCues {
 public:
  // Borrows both.
  CaptureCues(const from_capture::VisitPreview& preview, const TimelineFilter& filter);

  void offer(const wire::Message& message, const wire::Body& body);

  bool knows(ObjectId object) const { return narrator_.knows(object) || object == visit_.player; }
  Timeline finish(const std::string& capture);

 private:
  struct GatedTranslator;
  struct MessageTranslator;

  Moment moment_of(std::int64_t time_us, std::uint32_t frame) const;
  Motion from_index(std::uint16_t index) const;
  cue::Posed pose_of(const wire::Movement& movement, ObjectId object) const;

  const wire::Visit& visit_;
  Numbering numbering_;
  Narrator narrator_;
  ClientWatch client_;
  from_capture::Gates gates_;
  Motion own_forward_ = Motion::Ready;
  std::optional<std::uint16_t> own_action_stamp_;
};

}  // namespace acreplay::timeline
