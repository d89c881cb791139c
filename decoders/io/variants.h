#pragma once

#include <variant>

namespace acreplay::inline io {

template <class... Kinds>
bool holds_one_of(const auto& variant) {
  return (std::holds_alternative<Kinds>(variant) || ...);
}

}  // namespace acreplay::inline io
