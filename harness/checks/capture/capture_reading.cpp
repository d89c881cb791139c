#include "harness/checks/capture/capture_reading.h"

#include "decoders/io/text.h"

namespace acreplay::capture_check {

void CaptureDamage::add_notes(std::vector<Note>& notes) const {
  using enum Note::Kind;
  if (cut_packets > 0) {
    add_note(notes, {snap_length_hides_much() ? Unchecked : LeftOut,
                     std::string("the ends of long packets, which the recorder's snap length cut off; ") +
                         wire::kRecordWholePackets,
                     cut_packets, "packet"});
  }
  if (damaged > 0)
    add_note(notes, {LeftOut, "what is damaged, as 'acreplay inspect' shows", damaged, "packet"});
  if (cut_short > 0) add_note(notes, {LeftOut, "the end of a file that is cut short", cut_short, "capture"});
}

CaptureDamage& CaptureDamage::operator+=(const CaptureDamage& other) {
  for (const auto count : {&CaptureDamage::whole_packets, &CaptureDamage::cut_packets,
                           &CaptureDamage::damaged, &CaptureDamage::cut_short})
    this->*count += other.*count;
  return *this;
}

CaptureReading::Result CaptureReading::read(const Capture& capture, const wire::ReadOptions& options,
                                            wire::MessageSink& sink) try {
  ++captures_;
  malformed_.emplace(capture.name, options.warn);
  const wire::CaptureSummary summary = wire::read_messages(capture, options, sink);
  wire::require_game_traffic(summary);
  const wire::TrafficCounts& traffic = summary.traffic;
  return {{traffic.all_packets(), traffic.cut_packets,
           traffic.bad_checksums + traffic.malformed_packets + traffic.short_messages + malformed_->count(),
           summary.file.truncated ? 1U : 0U}};
} catch (const InputError& error) {
  errors_.push_back(error);
  return {.error = error.problem()};
}

void CaptureReading::finish(const Warn& warn) const {
  if (!errors_.empty() && errors_.size() == captures_) throw InputError(errors_.front());
  for (const InputError& error : errors_) warn(error.what());
}

void note_unread(const PassedOver& file, std::vector<Note>& notes) {
  add_note(notes, file.problem.empty()
                      ? Note{Note::Kind::LeftOut, "files that are no capture", 1, "file"}
                      : Note{Note::Kind::Unchecked, printable(file.name + ": " + file.problem), 1, "file"});
}

}  // namespace acreplay::capture_check
