// What tells one divergence from another. Users keep hashes of these texts in `.case` files.
#pragma once

#include "harness/checks/outcome.h"

namespace acreplay::checks {

// The texts of which a mark is made. None holds a counter, a line, a path or a float's last digits.
struct MarkTexts {
  std::string first, rest;  // Of the first difference, and of all. Their wording never changes.
  std::string detail;       // What tells it from other failures with the same `first`.
};

MarkTexts mark_texts_of(const Outcome& outcome);

}  // namespace acreplay::checks
