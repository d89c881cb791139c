#include <pcap/pcap.h>

#include <array>
#include <atomic>

#include "decoders/capture/frame_reader.h"
#include "decoders/platform/c_library.h"

namespace acreplay::inline capture {
namespace {

class PcapReader final : public FrameReader {
 public:
  explicit PcapReader(ByteStream& stream) : total_(stream.extent().total), done_(stream.extent().done) {
    guard_.source = [this, &stream](std::span<std::uint8_t> into) {
      const std::size_t count = stream.read(into);
      done_ = stream.extent().done;
      return count;
    };
    std::array<char, PCAP_ERRBUF_SIZE> reason{};
    pcap_ = open_pcap(guard_, reason.data());
    if (!pcap_) fail(reason.data());
    link_ = static_cast<LinkType>(pcap_datalink(pcap_.get()));
  }

  bool next(CapturedFrame& frame) override {
    pcap_pkthdr* header = nullptr;
    const u_char* data = nullptr;
    const int result = pcap_next_ex(pcap_.get(), &header, &data);
    if (result == PCAP_ERROR_BREAK) {
      guard_.rethrow();
      return false;
    }
    if (result != 1) fail(pcap_geterr(pcap_.get()));
    // Both are unsigned in the file, but libpcap extends their sign.
    const std::int64_t seconds = static_cast<std::uint32_t>(header->ts.tv_sec);
    frame = {
        seconds * 1'000'000 + static_cast<std::uint32_t>(header->ts.tv_usec), link_, {data, header->caplen}};
    return true;
  }

  StreamExtent extent() const override { return {done_, total_}; }

 private:
  [[noreturn]] void fail(const std::string& reason) const {
    // Damage that the stream met further on is not what stopped libpcap.
    const bool is_short = reason.starts_with("truncated");
    if (is_short || reason.starts_with("error reading")) guard_.rethrow();
    throw StreamDamage(is_short ? "the file is truncated" : "the file is damaged: " + reason);
  }

  std::uint64_t total_;
  std::atomic<std::uint64_t> done_;
  GuardedStream guard_;
  std::shared_ptr<pcap> pcap_;
  LinkType link_{};
};

}  // namespace

std::unique_ptr<FrameReader> read_pcap(ByteStream& stream) { return std::make_unique<PcapReader>(stream); }

}  // namespace acreplay::inline capture
