// The baseline of writing a trace: fmt prints that many lines of a trace's shape, and nothing is computed.
#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
  const unsigned long lines = argc == 2 ? std::strtoul(argv[1], nullptr, 10) : 0;
  fmt::memory_buffer text;
  for (unsigned long line = 1; line <= lines; ++line) {
    fmt::format_to(fmt::appender(text),
                   "[{}] CMotionTable::DoObjectMotion: obj={:08x} tick={} motion={:08x} speed={:.9g}\n", line,
                   0x50000100 + line % 500, line / 300, 0x45000005, line % 4 == 0 ? 1.72F : 1.0F);
    if (text.size() < 1 << 16 && line < lines) continue;
    std::fwrite(text.data(), 1, text.size(), stdout);
    text.clear();
  }
}
