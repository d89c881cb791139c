// Makes a large capture from one of a single client: each copy is on its own client port, and 1,400 s
// after the last. The academy capture 158 times is 200 MB.
#include <fmt/format.h>

#include "decoders/capture/pcap_writer.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/wire/reader.h"

namespace acreplay {
namespace {

void repeat_capture(const std::string& input, std::uint32_t copies, const std::string& output) {
  constexpr std::int64_t kCopiesApartUs = 1'400'000'000;
  const Capture capture = only_capture(InputFile(input), ignore_warning);
  const wire::CaptureSummary summary = wire::survey(capture);
  require_game_traffic(summary);
  OutputFile out(output);
  out.write(pcap_file_header());
  for (std::uint32_t copy = 0; copy < copies; ++copy) {
    read_datagrams(capture, ignore_warning, {}, [&](Datagram datagram) {
      Endpoint& client = datagram.from == summary.clients.front() ? datagram.from : datagram.to;
      client.port = static_cast<std::uint16_t>(client.port + copy);
      datagram.time_us += copy * kCopiesApartUs;
      out.write(pcap_record(datagram));
    });
  }
  out.commit();
}

}  // namespace
}  // namespace acreplay

int main(int argc, char** argv) try {
  const std::optional<std::uint32_t> copies = argc == 4 ? acreplay::parse_u32(argv[2]) : std::nullopt;
  if (!copies) throw std::runtime_error("usage: repeat_capture CAPTURE COPIES OUTPUT");
  acreplay::repeat_capture(argv[1], *copies, argv[3]);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 2;
}
