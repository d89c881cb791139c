#include "decoders/capture/capture.h"

#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "decoders/capture/unpack.h"
#include "decoders/io/text.h"
#include "decoders/platform/system.h"

namespace acreplay::inline capture {
namespace {

namespace fs = std::filesystem;

constexpr int kDeepestPacking = 4;
constexpr const char* kGetWholeCopy = "unpack it yourself, or get a whole copy";

struct FolderFile {
  std::string path;
  std::uint64_t size;
};

// Lists the files under a folder, following links, but entering no folder twice.
class FolderListing {
 public:
  FolderListing(const fs::path& folder, const Warn& warn) : warn_(warn) { add_folder(folder); }

  std::vector<PassedOver> unreadable;
  const std::vector<FolderFile>& files() const { return files_; }

 private:
  void add_folder(const fs::path& folder) {
    std::error_code error;
    if (!entered_.insert(file_identity(folder.string())).second) {
      warn_(folder.generic_string() +
            ": this leads in a loop to a folder that was read already; it is passed over");
      return;
    }
    std::set<fs::path> entries;
    for (fs::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
      entries.insert(next->path());
    }
    if (error) unreadable.push_back({folder.generic_string(), error.message()});
    for (const fs::path& entry : entries) {
      const fs::file_status status = fs::status(entry, error);
      if (error) unreadable.push_back({entry.generic_string(), error.message()});
      if (is_directory(status)) add_folder(entry);
      if (is_regular_file(status)) files_.push_back({entry.generic_string(), fs::file_size(entry, error)});
    }
  }

  const Warn& warn_;
  std::set<std::string> entered_;
  std::vector<FolderFile> files_;
};

// A packed text, and the side files that macOS leaves in an archive, promise no capture.
bool is_named_as_capture(const std::string& name) {
  const std::string ending = lowered(capture_ending_of(name));
  const bool is_only_packed = ending == ".gz" || ending == ".zst" || ending == ".xz" || ending == ".bz2";
  return !ending.empty() && !is_only_packed && !fs::path(name).filename().string().starts_with("._");
}

std::string problem_of_other_file(const std::string& name) {
  if (is_named_as_etl(name)) return fmt::format("{}; {}", kEtlProblem, kEtlCure);
  return is_named_as_capture(name) ? "it is named as a capture, but is none that can be read" : "";
}

class CaptureSearch {
 public:
  CaptureSearch(const Warn& warn, const std::function<void(const Capture&)>& visit)
      : warn_(warn), visit_(visit) {}

  std::uint64_t found() const { return found_; }
  std::vector<PassedOver> passed_over;
  void in(const InputFile& file) { file.is_folder() ? in_folder(file.path()) : in_file(file); }

 private:
  void in_folder(const std::string& folder) {
    const FolderListing listing(folder, warn_);
    for (const PassedOver& each : listing.unreadable) pass_over(each);
    StreamExtent start;
    for (const FolderFile& file : listing.files()) start.total += file.size;
    for (const FolderFile& file : listing.files()) {
      file_ = file.path;
      budget_ = std::make_shared<UnpackBudget>(file.path, file.size);
      in_one_of_many(file.path, file_source(file.path, start, nullptr), 0);
      start.done += file.size;
    }
  }

  void in_file(const InputFile& file) {
    file_ = file.path();
    budget_ = std::make_shared<UnpackBudget>(file.name(), file.size());
    // The copy keeps a spooled standard input on disk.
    in_source(file.name(), file_source(file.path(), {0, file.size()}, std::make_shared<InputFile>(file)), 0);
  }

  void pass_over(const PassedOver& file) {
    warn_(fmt::format("{}: {}; it is passed over", file.name, file.problem));
    passed_over.push_back(file);
  }

  void in_one_of_many(const std::string& name, const std::shared_ptr<ByteSource>& source, int depth) {
    try {
      in_source(name, source, depth);
    } catch (const UnreadableCapture& error) {
      pass_over({error.where(), error.problem()});
    }
  }

  void in_source(const std::string& name, const std::shared_ptr<ByteSource>& source, int depth) {
    if (depth > kDeepestPacking) {
      throw InputError(name, fmt::format("archives are nested past the limit of {}", kDeepestPacking),
                       "if you trust it, unpack it yourself and name the capture");
    }
    const Magic magic = sniff(name, *source);
    if (magic == Magic::Gzip) in_source(name, gunzipped(source, budget_), depth + 1);
    if (magic == Magic::Compressed) in_source(name, decompressed(source, budget_), depth + 1);
    if (!may_hold_capture(magic)) passed_over.push_back({name, problem_of_other_file(name)});
    if (magic == Magic::Archive) in_archive(name, source, depth + 1);
    if (is_capture(magic)) {
      visit_({name, source, magic, file_});
      ++found_;
    }
  }

  static Magic sniff(const std::string& name, ByteSource& source) try {
    return magic_at_start_of(source);
  } catch (const StreamDamage& damage) {
    throw UnreadableCapture(name, damage.what(), kGetWholeCopy);
  }

  void in_archive(const std::string& name, const std::shared_ptr<ByteSource>& source, int depth) {
    std::optional<std::string> last;
    try {
      for_each_member(source, budget_, [&](const std::string& member, const auto& bytes) {
        last = member;
        in_one_of_many(name + '/' + member, bytes, depth);
      });
    } catch (const StreamDamage& damage) {
      if (!last) throw UnreadableCapture(name, damage.what(), kGetWholeCopy);
      pass_over({name, fmt::format("no file after {} can be read: {}", in_quotes(*last), damage.what())});
    }
  }

  const Warn& warn_;
  const std::function<void(const Capture&)>& visit_;
  std::string file_;
  std::shared_ptr<UnpackBudget> budget_;
  std::uint64_t found_ = 0;
};

}  // namespace

std::vector<PassedOver> for_each_capture(const InputFile& file, const Warn& warn,
                                         const std::function<void(const Capture&)>& visit) {
  CaptureSearch search(warn, visit);
  search.in(file);
  if (search.found() > 0) return search.passed_over;
  for (const PassedOver& other : search.passed_over) {
    if (is_named_as_etl(other.name)) throw InputError(other.name, kEtlProblem, kEtlCure);
  }
  throw InputError(file.name(), "it holds no capture that can be read",
                   "give a pcap or pcapng, or a gzip, zip, 7z or folder with one in it");
}

bool holds_several_captures(const InputFile& file) {
  std::size_t count = 0;
  CaptureSearch(ignore_warning, [&](const Capture& /*capture*/) { ++count; }).in(file);
  return count > 1;
}

Capture only_capture(const InputFile& file, const Warn& warn) {
  constexpr std::size_t kMostNamed = 5;
  std::optional<Capture> first;
  std::size_t count = 0;
  std::string names;
  for_each_capture(file, warn, [&](const Capture& capture) {
    if (!first) first = capture;
    if (++count <= kMostNamed) names += (count > 1 ? ", " : "") + capture.name;
  });
  if (count == 1) return *first;
  throw InputError(
      file.name(),
      fmt::format("it holds {} captures ({}{})", count, names, count > kMostNamed ? ", ..." : ""),
      "name one, unpacking it first if need be");
}

Capture capture_in_memory(std::string name, Bytes bytes) {
  const std::shared_ptr<ByteSource> source = memory_source(bytes);
  return {std::move(name), source, magic_at_start_of(*source)};
}

}  // namespace acreplay::inline capture
