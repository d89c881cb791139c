#include <archive.h>
#include <archive_entry.h>

#include <new>
#include <vector>

#include "decoders/capture/unpack.h"
#include "decoders/platform/c_library.h"

namespace acreplay::inline capture {
namespace {

// One pass through an archive. It can only go forwards.
class ArchivePass {
 public:
  ArchivePass(std::unique_ptr<ByteStream> packed, Magic magic)
      : packed_(std::move(packed)), guard_{std::bind_front(&ByteStream::read, packed_.get())} {
    if (!archive_) throw std::bad_alloc();
    if (magic == Magic::Compressed) {
      archive_read_support_filter_zstd(archive_.get());
      archive_read_support_filter_xz(archive_.get());
      archive_read_support_filter_bzip2(archive_.get());
      archive_read_support_format_raw(archive_.get());
    } else {
      archive_read_support_format_zip(archive_.get());
      archive_read_support_format_7zip(archive_.get());
      archive_read_support_format_tar(archive_.get());
    }
    archive_read_set_callback_data(archive_.get(), this);
    archive_read_set_read_callback(archive_.get(), on_read);
    if (packed_->can_seek()) archive_read_set_seek_callback(archive_.get(), on_seek);
    if (archive_read_open1(archive_.get()) != ARCHIVE_OK) fail();
    has_format_ = true;
  }

  std::size_t members_begun() const { return members_begun_; }
  bool is_broken() const { return broken_; }
  StreamExtent extent() const { return packed_->extent(); }

  // Null after the last.
  archive_entry* next_member() {
    int result = ARCHIVE_OK;
    with_utf8_locale([&] { result = archive_read_next_header(archive_.get(), &entry_); });
    if (result == ARCHIVE_EOF) return nullptr;
    if (result != ARCHIVE_OK && result != ARCHIVE_WARN) fail();
    ++members_begun_;
    return entry_;
  }

  // The member's next bytes; empty at its end.
  Bytes next_block() {
    const void* data = nullptr;
    std::size_t size = 0;
    la_int64_t offset = 0;
    while (size == 0) {
      const int result = archive_read_data_block(archive_.get(), &data, &size, &offset);
      if (result == ARCHIVE_EOF) break;
      if (result != ARCHIVE_OK) fail();
    }
    return {static_cast<const std::uint8_t*>(data), size};
  }

 private:
  [[noreturn]] void fail() {
    broken_ = true;
    guard_.rethrow();
    // If libarchive knew no format, this question makes it read past its list of them.
    if (has_format_ && archive_read_has_encrypted_entries(archive_.get()) > 0) {
      throw StreamDamage("the archive needs a password");
    }
    const char* reason = archive_error_string(archive_.get());
    std::string text = reason != nullptr ? reason : "no reason is given";
    text.erase(text.find_last_not_of(" \n") + 1);
    throw StreamDamage("the archive is truncated or damaged: " + text);
  }

  static la_ssize_t on_read(archive* /*archive*/, void* self, const void** data) {
    auto& pass = *static_cast<ArchivePass*>(self);
    *data = pass.block_.data();
    return pass.guard_.read(pass.block_);
  }

  static la_int64_t on_seek(archive* /*archive*/, void* self, la_int64_t offset, int whence) {
    return static_cast<ArchivePass*>(self)->packed_->seek(offset, whence).value_or(ARCHIVE_FATAL);
  }

  std::unique_ptr<ByteStream> packed_;
  GuardedStream guard_;
  std::vector<std::uint8_t> block_ = std::vector<std::uint8_t>(1 << 16);
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  archive_entry* entry_ = nullptr;
  std::size_t members_begun_ = 0;
  bool has_format_ = false, broken_ = false;
};

// Keeps its passes between uses. Reaching a member of a solid archive means unpacking all before it,
// so starting afresh for each would take time in the square of their number.
class OpenArchive {
 public:
  OpenArchive(std::shared_ptr<ByteSource> packed, Magic magic) : packed_(std::move(packed)), magic_(magic) {}

  std::unique_ptr<ArchivePass> new_pass() { return std::make_unique<ArchivePass>(packed_->open(), magic_); }

  std::unique_ptr<ArchivePass> pass_at(std::size_t member) {
    std::unique_ptr<ArchivePass> pass = take_nearest_before(member);
    while (pass->members_begun() <= member) {
      if (pass->next_member() == nullptr) throw StreamDamage("the archive changed while it was being read");
    }
    return pass;
  }

  void park(std::unique_ptr<ArchivePass> pass) {
    if (!pass->is_broken() && parked_.size() < kMostParked) parked_.push_back(std::move(pass));
  }

 private:
  static constexpr std::size_t kMostParked = 8;

  std::unique_ptr<ArchivePass> take_nearest_before(std::size_t member) {
    std::ranges::sort(parked_, std::greater(), &ArchivePass::members_begun);
    const auto found =
        std::ranges::find_if(parked_, [&](auto& pass) { return pass->members_begun() <= member; });
    if (found == parked_.end()) return new_pass();
    std::unique_ptr<ArchivePass> pass = std::move(*found);
    parked_.erase(found);
    return pass;
  }

  std::shared_ptr<ByteSource> packed_;
  Magic magic_;
  std::vector<std::unique_ptr<ArchivePass>> parked_;
};

class MemberStream final : public ByteStream {
 public:
  MemberStream(OpenArchive& archive, std::size_t member, UnpackMeter& meter)
      : archive_(archive), pass_(archive.pass_at(member)), meter_(meter) {}
  ~MemberStream() override { archive_.park(std::move(pass_)); }
  MemberStream(const MemberStream&) = delete;
  MemberStream& operator=(const MemberStream&) = delete;

  std::size_t read(std::span<std::uint8_t> into) override {
    if (block_.empty() && !ended_) {
      block_ = pass_->next_block();
      ended_ = block_.empty();
      meter_.reach(unpacked_ += block_.size());
    }
    const std::size_t count = std::min(into.size(), block_.size());
    std::copy_n(block_.begin(), count, into.begin());
    block_ = block_.subspan(count);
    return count;
  }

  StreamExtent extent() const override { return pass_->extent(); }

 private:
  OpenArchive& archive_;
  std::unique_ptr<ArchivePass> pass_;
  UnpackMeter& meter_;
  Bytes block_;
  std::uint64_t unpacked_ = 0;
  bool ended_ = false;
};

class MemberSource final : public ByteSource {
 public:
  MemberSource(std::shared_ptr<OpenArchive> archive, std::size_t member, UnpackMeter meter)
      : archive_(std::move(archive)), member_(member), meter_(std::move(meter)) {}

  std::unique_ptr<ByteStream> open() override {
    return std::make_unique<MemberStream>(*archive_, member_, meter_);
  }

 private:
  std::shared_ptr<OpenArchive> archive_;
  std::size_t member_;
  UnpackMeter meter_;
};

std::string member_name(archive_entry* entry, std::size_t member) {
  const char* name = nullptr;
  with_utf8_locale([&] { name = archive_entry_pathname(entry); });
  return name != nullptr ? name : "file " + std::to_string(member + 1);
}

}  // namespace

std::shared_ptr<ByteSource> decompressed(std::shared_ptr<ByteSource> packed,
                                         std::shared_ptr<UnpackBudget> budget) {
  return std::make_shared<MemberSource>(std::make_shared<OpenArchive>(std::move(packed), Magic::Compressed),
                                        0, UnpackMeter(std::move(budget)));
}

void for_each_member(std::shared_ptr<ByteSource> archive, const std::shared_ptr<UnpackBudget>& budget,
                     const VisitMember& visit) {
  const auto open = std::make_shared<OpenArchive>(std::move(archive), Magic::Archive);
  const std::unique_ptr<ArchivePass> listing = open->new_pass();
  while (archive_entry* entry = listing->next_member()) {
    budget->count_member();
    // Paid for at once, since even passing over a member may mean unpacking it.
    UnpackMeter meter(budget);
    meter.reach(static_cast<std::uint64_t>(archive_entry_size(entry)));
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const std::size_t member = listing->members_begun() - 1;
    visit(member_name(entry, member), std::make_shared<MemberSource>(open, member, std::move(meter)));
  }
}

}  // namespace acreplay::inline capture
