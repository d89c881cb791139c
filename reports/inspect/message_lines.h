// What `decode` prints: one message a line, as JSON or in words.
#pragma once

#include <string>

#include "core/motion.h"
#include "decoders/wire/message.h"

namespace acreplay::inspect_report {

struct MessageLineExtras {
  std::string_view capture;  // Named if it is not empty.
  bool opcode = false;
};

// Appends the line to `out`. An undecoded or malformed message has `bytes`, in hex, in place of `fields`.
// A float is the shortest decimal that gives its bits back, or null if it is not finite.
void append_message_line(std::string& out, const wire::Message& message, wire::Body body,
                         const MessageLineExtras& extras);

inline constexpr const char* kMessageWordsHeading = "  seconds   frame  from\n";
// `seconds` is NaN outside a visit.
void append_message_words(std::string& out, const wire::Message& message, wire::Body body, double seconds,
                          Numbering numbering);

}  // namespace acreplay::inspect_report
