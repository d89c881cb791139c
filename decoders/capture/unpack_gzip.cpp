// zlib does this and not libarchive, which checks no CRC and drops the last 64 KiB before a cut.
#include <zlib.h>

#include <new>
#include <vector>

#include "decoders/capture/unpack.h"

namespace acreplay::inline capture {
namespace {

class GzipStream final : public ByteStream {
 public:
  GzipStream(std::unique_ptr<ByteStream> packed, UnpackMeter& meter)
      : packed_(std::move(packed)), meter_(meter) {
    constexpr int kGzipHeader = 16;
    if (inflateInit2(&zlib_, kGzipHeader + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~GzipStream() override { inflateEnd(&zlib_); }
  GzipStream(const GzipStream&) = delete;
  GzipStream& operator=(const GzipStream&) = delete;

  std::size_t read(std::span<std::uint8_t> into) override {
    const auto room = static_cast<uInt>(std::min<std::size_t>(into.size(), 1 << 20));
    zlib_.next_out = into.data();
    zlib_.avail_out = room;
    while (zlib_.avail_out == room && !ended_) {
      if (!damage_.empty()) throw StreamDamage(damage_);
      inflate_some();
    }
    given_ += room - zlib_.avail_out;
    meter_.reach(given_);
    return room - zlib_.avail_out;
  }

  StreamExtent extent() const override { return packed_->extent(); }

 private:
  void inflate_some() {
    if (zlib_.avail_in == 0) {
      zlib_.next_in = block_.data();
      zlib_.avail_in = static_cast<uInt>(packed_->read(block_));
    }
    // Several members may follow each other; anything else after one is padding.
    ended_ = between_members_ && (zlib_.avail_in == 0 || *zlib_.next_in != 0x1F);
    if (ended_) return;
    const int result = inflate(&zlib_, Z_NO_FLUSH);
    between_members_ = result == Z_STREAM_END;
    if (between_members_) {
      inflateReset(&zlib_);
    } else if (result == Z_BUF_ERROR) {
      damage_ = "the gzip data is truncated";
    } else if (result != Z_OK) {
      damage_ = std::string("the gzip data is damaged: ") + (zlib_.msg ? zlib_.msg : zError(result));
    }
  }

  std::unique_ptr<ByteStream> packed_;
  UnpackMeter& meter_;
  std::vector<std::uint8_t> block_ = std::vector<std::uint8_t>(1 << 16);
  z_stream zlib_{};
  std::uint64_t given_ = 0;
  bool between_members_ = false;
  bool ended_ = false;
  std::string damage_;  // Thrown once the bytes before it have been handed out.
};

class GzipSource final : public ByteSource {
 public:
  GzipSource(std::shared_ptr<ByteSource> packed, std::shared_ptr<UnpackBudget> budget)
      : packed_(std::move(packed)), meter_(std::move(budget)) {}

  std::unique_ptr<ByteStream> open() override {
    return std::make_unique<GzipStream>(packed_->open(), meter_);
  }

 private:
  std::shared_ptr<ByteSource> packed_;
  UnpackMeter meter_;
};

}  // namespace

std::shared_ptr<ByteSource> gunzipped(std::shared_ptr<ByteSource> packed,
                                      std::shared_ptr<UnpackBudget> budget) {
  return std::make_shared<GzipSource>(std::move(packed), std::move(budget));
}

}  // namespace acreplay::inline capture
