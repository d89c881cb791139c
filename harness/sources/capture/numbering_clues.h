// Tells which numbering of commands a server uses, which no message states.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/motion.h"
#include "decoders/wire/messages.h"
#include "decoders/wire/visit.h"

namespace acreplay::from_capture {

struct NumberingChoice {
  Numbering numbering = Numbering::Late;
  std::string_view reason;  // Ends the sentence "... because".
};

class NumberingClues {
 public:
  // Any movement that the server sent.
  void see(const wire::Movement& movement);

  // Styles decide first, then an ACE or GDLE server, then actions, and last the capture's date.
  NumberingChoice decide(const wire::Visit& visit) const;

 private:
  // Indices that make sense only in the late numbering, less those that do only in 2013's.
  std::int64_t late_styles_ = 0;
  std::int64_t late_actions_ = 0;
};

}  // namespace acreplay::from_capture
