#include "decoders/platform/c_library.h"

#include <pcap/pcap.h>
#include <stdio_ext.h>

#include <clocale>
#include <new>
#include <vector>

namespace acreplay::inline platform {

std::shared_ptr<pcap> open_pcap(GuardedStream& stream, char* reason) {
  cookie_io_functions_t functions{};
  functions.read = [](void* cookie, char* into, std::size_t size) -> ssize_t {
    return static_cast<GuardedStream*>(cookie)->read({reinterpret_cast<std::uint8_t*>(into), size});
  };
  std::FILE* file = fopencookie(&stream, "rb", functions);
  if (file == nullptr) throw std::bad_alloc();
  const auto buffer = std::make_shared<std::vector<char>>(1 << 17);
  std::setvbuf(file, buffer->data(), _IOFBF, buffer->size());
  __fsetlocking(file, FSETLOCKING_BYCALLER);
  if (pcap* opened = pcap_fopen_offline(file, reason))
    return {opened, [buffer](pcap* done) { pcap_close(done); }};
  std::fclose(file);
  return nullptr;
}

void with_utf8_locale(const std::function<void()>& work) noexcept {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);  // Changes nothing if there is no such locale.
  work();
  uselocale(before);
}

}  // namespace acreplay::inline platform
