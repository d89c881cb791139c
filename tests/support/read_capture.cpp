#include "tests/support/read_capture.h"

#include "decoders/io/byte_writer.h"
#include "tests/support/paths.h"

namespace acreplay::test {

CaptureContents read_capture(std::string_view bytes, const wire::Selection& selection) {
  struct Collector final : wire::MessageSink {
    CaptureContents contents;

    void message(const wire::Message& message, const wire::Visit* visit) override {
      contents.messages.emplace_back(as_text(message.bytes));
      contents.times_us.push_back(message.time_us);
      contents.visits.push_back(visit != nullptr ? visit->number : 0);
    }
    void end_visit(const wire::Visit& visit) override { contents.ended_visits.push_back(visit.number); }
  } collector;
  const Warn warn = [&](const std::string& warning) { collector.contents.warnings += warning + '\n'; };
  collector.contents.summary =
      read_messages(capture_in_memory("made.pcap", as_bytes(bytes)), {selection, warn, {}, true}, collector);
  return collector.contents;
}

std::string session_path() { return data_path("captures/session.pcap"); }

const std::string& session_pcap() {
  static const std::string bytes = read_bytes(session_path());
  return bytes;
}

}  // namespace acreplay::test
