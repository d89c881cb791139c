// What `record` says while it runs.
#pragma once

#include "harness/tools/record/recording.h"
#include "reports/text/style.h"

namespace acreplay::inspect_report {

// Tells of a recording again and again, but only of what has changed.
class RecordingNews {
 public:
  RecordingNews(const record::Recording& recording, Endpoint server, TerminalStyle style)
      : recording_(recording), server_(server), style_(style) {}

  std::string rows();  // Empty if there is nothing new but the count of packets.
  std::string last_rows();
  bool has_seen_the_game() const { return has_seen_the_game_; }

 private:
  const record::Recording& recording_;
  Endpoint server_;
  TerminalStyle style_;
  std::uint64_t packets_ = 0;
  std::string seen_, missing_;
  bool has_seen_the_game_ = false;
};

}  // namespace acreplay::inspect_report
