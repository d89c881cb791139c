#include "harness/capture/malformed_messages.h"

#include "decoders/io/text.h"

namespace acreplay {

void MalformedMessages::see(const wire::Message& message, const wire::Body& body) {
  const auto* fault = std::get_if<wire::Malformed>(&body);
  if (fault == nullptr || count_++ > 0) return;
  first_ = message;
  first_.bytes = {};  // They were borrowed.
  first_fault_ = *fault;
}

void MalformedMessages::report(const std::string& capture, const Warn& warn) const {
  if (count_ == 0) return;
  const std::string more = count_ > 1 ? ", as with " + counted(count_ - 1, "later message") : "";
  warn(wire::describe_malformed(capture, first_, first_fault_) + more);
}

}  // namespace acreplay
