// Where a capture's frames fall in its replay.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decoders/io/input_file.h"
#include "viewer/playback/moment.h"

namespace acreplay::viewer::inline playback {

class CaptureFrames {
 public:
  CaptureFrames() = default;
  // Of the one visit that `client` leaves. Throws InputError, which lists the choices, if there are more.
  CaptureFrames(const InputFile& capture, const std::optional<std::string>& client);

  bool empty() const { return messages_.empty(); }
  std::uint32_t last_frame() const { return messages_.back().frame; }
  // A frame with no message of the visit counts as the next one that has.
  Tick tick_of(std::uint32_t frame) const;
  // "frame 93", "frames 93-94", or "after frame 94" for a tick that has none.
  std::string words_at(Tick tick) const;

 private:
  struct Message {
    std::uint32_t frame;
    Tick tick;
  };

  std::vector<Message> messages_;  // By frame.
};

// What to give as `--client` for the visit that holds a frame: `client` itself, unless that leaves several.
std::optional<std::string> visit_at_frame(const InputFile& capture, const std::optional<std::string>& client,
                                          std::uint32_t frame);

}  // namespace acreplay::viewer::inline playback
