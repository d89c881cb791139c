#include "decoders/capture/byte_source.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <fstream>

namespace acreplay::inline capture {
namespace {

class FileStream final : public ByteStream {
 public:
  FileStream(const std::string& path, StreamExtent start) : start_(start) {
    if (!file_.open(path, std::ios::in | std::ios::binary)) throw StreamDamage(std::strerror(errno));
  }

  std::size_t read(std::span<std::uint8_t> into) override try {
    const std::streamsize count = file_.sgetn(reinterpret_cast<char*>(into.data()), std::ssize(into));
    at_ += count;
    return static_cast<std::size_t>(count);
  } catch (const std::ios::failure& failure) {
    throw StreamDamage(failure.code().message());
  }

  StreamExtent extent() const override {
    return {start_.done + static_cast<std::uint64_t>(at_), start_.total};
  }
  bool can_seek() const override { return true; }

  std::optional<std::int64_t> seek(std::int64_t offset, int whence) override {
    const auto from = whence == SEEK_SET ? std::ios::beg : whence == SEEK_CUR ? std::ios::cur : std::ios::end;
    const std::streamoff reached = file_.pubseekoff(offset, from);
    if (reached < 0) return std::nullopt;
    return at_ = reached;
  }

 private:
  std::filebuf file_;
  StreamExtent start_;
  std::int64_t at_ = 0;
};

class FileSource final : public ByteSource {
 public:
  FileSource(std::string path, StreamExtent start, std::shared_ptr<const void> owner)
      : path_(std::move(path)), start_(start), owner_(std::move(owner)) {}

  std::unique_ptr<ByteStream> open() override { return std::make_unique<FileStream>(path_, start_); }

 private:
  std::string path_;
  StreamExtent start_;
  std::shared_ptr<const void> owner_;
};

class MemoryStream final : public ByteStream {
 public:
  explicit MemoryStream(Bytes bytes) : cursor_(bytes) {}

  std::size_t read(std::span<std::uint8_t> into) override {
    const Bytes part = cursor_.take(std::min(into.size(), cursor_.remaining()), "bytes");
    std::ranges::copy(part, into.begin());
    return part.size();
  }
  StreamExtent extent() const override { return {cursor_.offset(), cursor_.offset() + cursor_.remaining()}; }

 private:
  Cursor cursor_;
};

class MemorySource final : public ByteSource {
 public:
  explicit MemorySource(Bytes bytes) : bytes_(bytes) {}
  std::unique_ptr<ByteStream> open() override { return std::make_unique<MemoryStream>(bytes_); }

 private:
  Bytes bytes_;
};

}  // namespace

std::size_t ByteStream::read_fully(std::span<std::uint8_t> into) {
  std::size_t filled = 0;
  while (filled < into.size()) {
    const std::size_t count = read(into.subspan(filled));
    if (count == 0) break;
    filled += count;
  }
  return filled;
}

std::shared_ptr<ByteSource> file_source(std::string path, StreamExtent start,
                                        std::shared_ptr<const void> owner) {
  return std::make_shared<FileSource>(std::move(path), start, std::move(owner));
}

std::shared_ptr<ByteSource> memory_source(Bytes bytes) { return std::make_shared<MemorySource>(bytes); }

Magic magic_at_start_of(ByteSource& source) {
  std::array<std::uint8_t, kMagicBytes> head{};
  const std::size_t count = source.open()->read_fully(head);
  return magic_of({reinterpret_cast<const char*>(head.data()), count});
}

}  // namespace acreplay::inline capture
