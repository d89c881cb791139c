#include "decoders/platform/c_library.h"

#include <pcap/pcap.h>

#include <array>
#include <clocale>
#include <thread>
#include <vector>

#include "decoders/platform/windows/win32.h"

namespace acreplay::inline platform {
namespace {

// Windows cannot make a FILE of a function, so libpcap reads from a pipe that a thread fills.
class FedPipe {
 public:
  explicit FedPipe(GuardedStream& stream) {
    HANDLE source = nullptr, sink = nullptr;
    require(CreatePipe(&source, &sink, nullptr, kBlockBytes), "cannot make a pipe");
    source_.reset(source);
    feeder_ =
        std::jthread([&stream, sink](const std::stop_token& stop) { feed(stream, Handle(sink), stop); });
  }

  // The feeder may be waiting for room in the pipe.
  ~FedPipe() {
    feeder_.request_stop();
    std::array<char, 4096> unwanted{};
    for (DWORD count = 0; ReadFile(source_.get(), unwanted.data(), unwanted.size(), &count, nullptr) != 0;)
      continue;
  }

  // libpcap closes the handle that it is given.
  std::intptr_t copy_of_source() const {
    HANDLE copy = nullptr;
    require(DuplicateHandle(GetCurrentProcess(), source_.get(), GetCurrentProcess(), &copy, 0, FALSE,
                            DUPLICATE_SAME_ACCESS),
            "cannot make a pipe");
    return reinterpret_cast<std::intptr_t>(copy);
  }

 private:
  static constexpr DWORD kBlockBytes = 1 << 17;

  static void feed(GuardedStream& stream, Handle sink, const std::stop_token& stop) {
    std::vector<std::uint8_t> block(kBlockBytes);
    while (!stop.stop_requested()) {
      const std::ptrdiff_t count = stream.read(block);
      DWORD written = 0;
      if (count <= 0 ||
          WriteFile(sink.get(), block.data(), static_cast<DWORD>(count), &written, nullptr) == 0)
        return;
    }
  }

  Handle source_;
  std::jthread feeder_;
};

}  // namespace

std::shared_ptr<pcap> open_pcap(GuardedStream& stream, char* reason) {
  const auto pipe = std::make_shared<FedPipe>(stream);
  pcap* opened = pcap_hopen_offline(pipe->copy_of_source(), reason);
  if (opened == nullptr) return nullptr;
  return {opened, [pipe](pcap* done) { pcap_close(done); }};
}

// Microsoft's older C library has no such locale. For that one, ci/windows-libraries has libarchive ignore
// the locale.
void with_utf8_locale(const std::function<void()>& work) noexcept {
#ifdef _UCRT
  [[maybe_unused]] static const char* const utf8 = std::setlocale(LC_CTYPE, ".utf8");
#endif
  work();
}

}  // namespace acreplay::inline platform
