// What libpcap and libarchive need beyond standard C++.
#pragma once

#include <cstdint>
#include <cstdio>
#include <exception>
#include <functional>
#include <span>

namespace acreplay::inline platform {

// A stream for a C library to read. An exception cannot pass through one, so it waits here.
struct GuardedStream {
  std::function<std::size_t(std::span<std::uint8_t>)> source;
  std::exception_ptr failure;

  // As read(2): the count, or -1.
  std::ptrdiff_t read(std::span<std::uint8_t> into) noexcept {
    try {
      if (!failure) return static_cast<std::ptrdiff_t>(source(into));
    } catch (...) {
      failure = std::current_exception();
    }
    return -1;
  }

  void rethrow() const {
    if (failure) std::rethrow_exception(failure);
  }
};

// The caller closes it. It borrows both arguments, and is for one thread.
std::FILE* open_as_file(GuardedStream& stream, std::span<char> buffer);

// libarchive turns names into the thread's character set, and loses those that do not fit.
void with_utf8_locale(const std::function<void()>& work) noexcept;

}  // namespace acreplay::inline platform
