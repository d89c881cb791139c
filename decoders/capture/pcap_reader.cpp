#include <pcap/pcap.h>

#include <vector>

#include "decoders/capture/frame_reader.h"
#include "decoders/platform/c_library.h"

namespace acreplay::inline capture {
namespace {

class PcapReader final : public FrameReader {
 public:
  explicit PcapReader(ByteStream& stream) : guard_{std::bind_front(&ByteStream::read, &stream), nullptr} {
    std::FILE* file = open_as_file(guard_, buffer_);
    std::array<char, PCAP_ERRBUF_SIZE> reason{};
    pcap_.reset(pcap_fopen_offline(file, reason.data()));
    if (!pcap_) {
      std::fclose(file);
      fail(reason.data());
    }
    link_ = static_cast<LinkType>(pcap_datalink(pcap_.get()));
  }

  bool next(CapturedFrame& frame) override {
    pcap_pkthdr* header = nullptr;
    const u_char* data = nullptr;
    const int result = pcap_next_ex(pcap_.get(), &header, &data);
    if (result == PCAP_ERROR_BREAK) return false;
    if (result != 1) fail(pcap_geterr(pcap_.get()));
    // Both are unsigned in the file, but libpcap extends their sign.
    const std::int64_t seconds = static_cast<std::uint32_t>(header->ts.tv_sec);
    frame = {
        seconds * 1'000'000 + static_cast<std::uint32_t>(header->ts.tv_usec), link_, {data, header->caplen}};
    return true;
  }

 private:
  [[noreturn]] void fail(const std::string& reason) const {
    guard_.rethrow();
    throw StreamDamage(reason.starts_with("truncated") ? "the file is truncated"
                                                       : "the file is damaged: " + reason);
  }

  GuardedStream guard_;
  std::vector<char> buffer_ = std::vector<char>(1 << 17);
  std::unique_ptr<pcap_t, void (*)(pcap_t*)> pcap_{nullptr, pcap_close};
  LinkType link_{};
};

}  // namespace

std::unique_ptr<FrameReader> read_pcap(ByteStream& stream) { return std::make_unique<PcapReader>(stream); }

}  // namespace acreplay::inline capture
