// Counts the messages that could not be decoded, so that there is one warning for them all.
#pragma once

#include <cstdint>
#include <string>

#include "decoders/io/input_error.h"
#include "decoders/wire/message.h"

namespace acreplay {

class MalformedMessages {
 public:
  // Passes over a body that is whole.
  void see(const wire::Message& message, const wire::Body& body);
  void report(const std::string& capture, const Warn& warn) const;

 private:
  std::uint64_t count_ = 0;
  wire::Message first_;
  wire::Malformed first_fault_;
};

}  // namespace acreplay
