// dereth's two kinds of JSON lines: one has a datagram on each line, and the other a whole message.
#include <boost/algorithm/hex.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "decoders/capture/made_up_frames.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"

namespace acreplay::inline capture {
namespace {

class DerethReader : public MadeUpFrames {
 public:
  explicit DerethReader(ByteStream& stream)
      : MadeUpFrames(stream), lines_("", std::bind_front(&DerethReader::read_block, this), kLongestLine) {}

  bool next(CapturedFrame& frame) final {
    const std::optional<std::string_view> line = next_line();
    if (!line) return false;
    if (line->starts_with('[')) fail("begins an array, and each record must be a line of its own");
    record_ = nlohmann::json::parse(*line, nullptr, false);
    if (!record_.is_object()) fail(lines_.line_was_ended() ? "is no JSON object" : "is cut short");
    frame = frame_of_record();
    return true;
  }

 protected:
  virtual CapturedFrame frame_of_record() = 0;

  bool has(const char* key) const { return record_.contains(key); }

  bool goes_to_server() const {
    const std::string direction = lowered(text_at("dir"));
    if (direction != "c2s" && direction != "s2c") fail("has a 'dir' that is not c2s or s2c");
    return direction == "c2s";
  }

  std::int64_t time_at(const char* key) const {
    const auto found = record_.find(key);
    const double seconds = found != record_.end() && found->is_number() ? found->get<double>() : -1;
    if (seconds < 0 || seconds > 4e9) fail(fmt::format("has no '{}' in seconds", key));
    return std::llround(seconds * 1e6);
  }

  std::uint64_t number_at(const char* key, std::uint64_t most) const {
    const auto found = record_.find(key);
    const auto is_whole = [](double number) {
      return number >= 0 && number < 1e15 && number == std::floor(number);
    };
    const bool is_number =
        found != record_.end() &&
        (found->is_number_unsigned() || (found->is_number_float() && is_whole(found->get<double>())));
    if (!is_number || found->get<std::uint64_t>() > most)
      fail(fmt::format("has no '{}' from 0 to {}", key, most));
    return found->get<std::uint64_t>();
  }

  std::string bytes_at(const char* key, std::size_t most) const try {
    std::string bytes = boost::algorithm::unhex(text_at(key));
    if (bytes.size() > most)
      fail(fmt::format("has more than the limit of {} bytes in '{}'", with_commas(most), key));
    return bytes;
  } catch (const boost::algorithm::hex_decode_error&) {
    fail(fmt::format("has a '{}' that is not in hex", key));
  }

  [[noreturn]] void fail(const std::string& problem) const {
    throw StreamDamage(fmt::format("line {} {}", lines_.line_number(), problem));
  }

 private:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 20;

  std::size_t read_block(std::span<char> into) {
    return stream_.read({reinterpret_cast<std::uint8_t*>(into.data()), into.size()});
  }

  std::optional<std::string_view> next_line() try {
    return next_json_line(lines_);
  } catch (const InputError& error) {
    if (!error.where().starts_with(':')) throw;  // It is the archive's, and not the line's.
    throw StreamDamage(error.problem());
  }

  const std::string& text_at(const char* key) const {
    const auto found = record_.find(key);
    if (found == record_.end() || !found->is_string()) fail(fmt::format("has no '{}'", key));
    return found->get_ref<const std::string&>();
  }

  LineReader lines_;
  nlohmann::json record_;
};

class DerethDatagrams final : public DerethReader {
 public:
  using DerethReader::DerethReader;

 private:
  CapturedFrame frame_of_record() override {
    const std::string data = bytes_at("data", kLargestOverIpv4);
    if (has("len") && number_at("len", kLargestOverIpv4) != data.size())
      fail("has a 'len' that is not that of its 'data'");
    const Endpoint server{kMadeUpServer.address,
                          static_cast<std::uint16_t>(kMadeUpServer.port + number_at("pair", 1))};
    return frame_of(time_at("t"), goes_to_server(), server, as_bytes(data));
  }
};

// Each message gets a packet of its own, with one fragment. There is no handshake, so no checksum is judged.
class DerethMessages final : public DerethReader {
 public:
  using DerethReader::DerethReader;

 private:
  CapturedFrame frame_of_record() override {
    constexpr std::size_t kPacketHeader = 20, kFragmentHeader = 16;
    constexpr std::uint32_t kKeyedWithFragments = 0x6;
    constexpr std::uint16_t kQueueOfActions = 3, kQueueOfObjects = 10;  // They show who is the client.
    const std::string message = bytes_at("payload_hex", kLargestOverIpv4 - kPacketHeader - kFragmentHeader);
    const std::size_t size = kFragmentHeader + message.size();
    const bool to_server = goes_to_server();
    ByteWriter packet;
    packet.u32((to_server ? from_client_ : from_server_)++)
        .u32(kKeyedWithFragments)
        .zeros(8)
        .u16(size)
        .zeros(2);
    packet.number(number_at("blob_id", UINT64_MAX))
        .u16(1)
        .u16(size)
        .u16(0)
        .u16(to_server ? kQueueOfActions : kQueueOfObjects);
    return frame_of(time_at("t_rel"), to_server, kMadeUpServer, as_bytes(packet.text(message).bytes));
  }

  std::uint32_t from_client_ = 2, from_server_ = 2;  // Sequence numbers.
};

}  // namespace

std::unique_ptr<FrameReader> read_dereth_datagrams(ByteStream& stream) {
  return std::make_unique<DerethDatagrams>(stream);
}

std::unique_ptr<FrameReader> read_dereth_messages(ByteStream& stream) {
  return std::make_unique<DerethMessages>(stream);
}

}  // namespace acreplay::inline capture
