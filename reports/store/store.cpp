#include "reports/store/store.h"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "decoders/io/cursor.h"
#include "decoders/io/hash.h"
#include "decoders/io/input_error.h"
#include "decoders/io/input_file.h"
#include "decoders/io/magic.h"
#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/platform/system.h"
#include "reports/store/schema.h"

namespace acreplay::store {
namespace {

namespace fs = std::filesystem;

// Judged from the header alone: merely opening somebody else's database can write to it.
// An empty file is ours to fill, as `mktemp` leaves one and as a run that is starting does.
void refuse_foreign_file(const std::string& path) {
  constexpr std::size_t kIdOffset = 68, kHeaderSize = 100;
  const char* cure = "name another file with --db";
  if (!fs::is_regular_file(path))
    throw InputError(path, "this is not a file, so it cannot be a database", cure);
  const std::string header = InputFile(path == "-" ? "./-" : path).head(kHeaderSize);
  if (header.empty()) return;
  if (magic_of(header) != Magic::Database || header.size() < kHeaderSize) {
    throw InputError(path, "this is not an acreplay database, or its start is damaged; it was left as it is",
                     cure);
  }
  Cursor id(Bytes(reinterpret_cast<const std::uint8_t*>(header.data()), header.size()).subspan(kIdOffset));
  if (id.big_u32("application id") != kStoreApplicationId) {
    throw InputError(path, "this is another program's SQLite database, not acreplay's; it was left as it is",
                     cure);
  }
}

void require_store_file(const std::string& path) {
  std::error_code ignored;
  if (!fs::exists(path, ignored)) {
    throw InputError(path, "there is no database here",
                     "'acreplay run' makes one; or name another with --db");
  }
  refuse_foreign_file(path);
}

void refuse_newer_or_damaged(const Database& database) {
  const std::int64_t version = schema_version(database);
  if (version > latest_schema_version()) {
    database.allow_checkpoint_on_close(false);
    throw InputError(database.path(),
                     fmt::format("a newer acreplay wrote this database: its schema is version {}, and this "
                                 "program knows up to {}",
                                 version, latest_schema_version()),
                     "upgrade acreplay, or name another file with --db");
  }
  if (version < 0) database.fail_as_damaged("its version is negative");
  Statement check = database.query("PRAGMA quick_check(1)");
  const std::string finding = check.step() ? check.text() : "";
  if (finding != "ok") database.fail_as_damaged(finding.substr(finding.rfind('\n') + 1));
}

// A private copy, so that no lock is held while a slow reader goes through it.
Database snapshot_of(const std::string& path) {
  constexpr std::size_t kWriteVersionOffset = 18;
  const std::string header = InputFile(path == "-" ? "./-" : path).head(kWriteVersionOffset + 1);
  const bool needs_side_files = header.ends_with('\2') || fs::exists(path + "-journal");
  const auto copy_of = [&](const std::string& file) {
    if (!can_be_locked(file)) refuse_network_folder(path);
    const Database database(file, Database::Mode::Existing);
    refuse_newer_or_damaged(database);
    return database.scratch_copy(path);
  };
  if (!needs_side_files || (may_write(path) && may_write(fs::absolute(path).parent_path())))
    return copy_of(path);
  // SQLite could not make or mend those files here, or would leave them behind for reading only.
  const TempDir folder;
  const std::string copy = folder / fs::path(path).filename().string();
  for (const char* ending : {"", "-wal", "-journal"}) {
    if (!fs::exists(path + ending)) continue;
    fs::copy_file(path + ending, copy + ending);
    fs::permissions(copy + ending, fs::perms::owner_write, fs::perm_options::add);
  }
  return copy_of(copy);
}

void make_store_folder(const std::string& path) {
  const fs::path folder = fs::path(path).parent_path();
  std::error_code error;
  if (folder.empty() || !fs::create_directories(folder, error)) {
    if (error) throw InputError(folder.string(), "cannot make this folder: " + error.message(), "use --db");
  } else if (folder.filename() == fs::path(kDefaultStorePath).parent_path()) {
    std::ofstream(folder / ".gitignore") << "*\n";
  }
}

}  // namespace

Store Store::open_or_create(const std::string& path) {
  std::error_code ignored;
  if (fs::exists(path, ignored)) {
    refuse_foreign_file(path);
  } else {
    make_store_folder(path);
  }
  Database database(path, Mode::Create);
  if (!can_be_locked(path)) refuse_network_folder(path);
  refuse_newer_or_damaged(database);
  database.leave_write_ahead_log();
  if (schema_version(database) < latest_schema_version()) upgrade_schema(database);
  return Store(std::move(database));
}

Store Store::open_to_change(const std::string& path) {
  require_store_file(path);
  return open_or_create(path);
}

Store Store::open_to_read(const std::string& path) {
  require_store_file(path);
  Database database = snapshot_of(path);
  if (schema_version(database) < latest_schema_version()) upgrade_schema(database);
  database.execute("PRAGMA query_only = ON");
  return Store(std::move(database));
}

std::string Store::put_blob(std::string_view bytes) const {
  std::string hash = hash_of(bytes);
  if (integer("SELECT 1 FROM blobs WHERE hash = ?", hash)) return hash;
  const auto whole = static_cast<uLong>(bytes.size());
  uLongf size = compressBound(whole);
  std::string deflated(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(deflated.data()), &size,
                reinterpret_cast<const Bytef*>(bytes.data()), whole, Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  query("INSERT INTO blobs VALUES (?, ?, ?)", hash, bytes.size(), BlobBytes{{deflated.data(), size}}).run();
  return hash;
}

std::string Store::blob(const std::string& hash) const {
  Statement row = query("SELECT size, deflated FROM blobs WHERE hash = ?", hash);
  if (!row.step()) fail_as_damaged("a kept file is missing");
  auto size = static_cast<uLongf>(row.integer());
  if (size > kLargestBlob) fail_as_damaged("a kept file has an impossible size");
  const std::string deflated = row.text();
  std::string bytes(size, '\0');
  const int status =
      uncompress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                 reinterpret_cast<const Bytef*>(deflated.data()), static_cast<uLong>(deflated.size()));
  if (status != Z_OK || hash_of(bytes) != hash) fail_as_damaged("a kept file does not match its hash");
  return bytes;
}

std::string Store::seal_of(std::string_view command) const {
  return hash_of(
      fmt::format("{} {} {}", fs::weakly_canonical(path()).string(), file_identity(path()), command));
}

std::size_t Store::position_of(std::span<const std::string_view> names, std::string_view name) const {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) fail_as_damaged("it holds the unknown word " + in_quotes(name));
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace acreplay::store
