// What libpcap and libarchive need beyond standard C++.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <span>

struct pcap;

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

// libpcap reading a stream. That may be read ahead on another thread, until the last copy of the result is
// gone. Null if the file's header cannot be read; `reason`, of PCAP_ERRBUF_SIZE bytes, then says why.
std::shared_ptr<pcap> open_pcap(GuardedStream& stream, char* reason);

// libarchive turns names into the thread's character set, and loses those that do not fit.
void with_utf8_locale(const std::function<void()>& work) noexcept;

}  // namespace acreplay::inline platform
