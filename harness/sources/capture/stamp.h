// The 16-bit sequence numbers by which a client tells fresh news from stale.
#pragma once

#include <cstdint>
#include <optional>

namespace acreplay::from_capture {

// Whether `a` is later than `b`, allowing for the wrap.
constexpr bool stamp_is_newer(std::uint16_t a, std::uint16_t b) {
  const int apart = a > b ? a - b : b - a;
  return apart <= 0x7FFF ? a > b : a < b;
}

// How far a stamp has risen, modulo 65536.
constexpr std::uint16_t stamp_rise(std::uint16_t from, std::uint16_t to) {
  return static_cast<std::uint16_t>(to - from);
}

// The newest stamp of one kind. In a capture that begins in mid-play it is unknown at first.
class Stamp {
 public:
  Stamp() = default;
  explicit Stamp(std::uint16_t value) : value_(value) {}

  std::optional<std::uint16_t> value() const { return value_; }

  // Neither holds while this is unknown.
  bool is_ahead_of(std::uint16_t given) const { return value_ && stamp_is_newer(*value_, given); }
  bool is_behind(std::uint16_t given) const { return value_ && stamp_is_newer(given, *value_); }

  // Takes `given` if it is newer or the first, and says whether it did.
  bool pass(std::uint16_t given) {
    if (value_ && !is_behind(given)) return false;
    value_ = given;
    return true;
  }

  // Like pass(), for a stamp that counts events: the first one seen is no event.
  bool rises_to(std::uint16_t given) {
    const bool rose = is_behind(given);
    pass(given);
    return rose;
  }

 private:
  std::optional<std::uint16_t> value_;
};

}  // namespace acreplay::from_capture
