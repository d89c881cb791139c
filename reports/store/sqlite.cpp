#include "reports/store/sqlite.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "decoders/io/input_error.h"

namespace acreplay::store {
namespace {

constexpr int kLongestWaitMillis = 120'000;

// As a URI, a path such as ":memory:" or "file:x" is a file like any other.
std::string file_uri(std::string_view path) {
  const std::string whole = std::filesystem::absolute(path).generic_string();
  std::string uri = whole.starts_with('/') ? "file://" : "file:///";  // The second is for a drive's letter.
  for (const char c : whole) {
    uri += c == '%' || c == '?' || c == '#' ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
  }
  return uri;
}

}  // namespace

void Statement::Finalise::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Statement::Statement(const Database& database, std::string_view sql) : database_(&database) {
  sqlite3_stmt* prepared = nullptr;
  database.check(
      sqlite3_prepare_v2(database.handle(), sql.data(), static_cast<int>(sql.size()), &prepared, nullptr));
  statement_.reset(prepared);
}

void Statement::reset() { sqlite3_reset(statement_.get()); }

void Statement::bind_integer(int index, std::int64_t value) {
  database_->check(sqlite3_bind_int64(statement_.get(), index, value));
}

void Statement::bind(int index, double value) {
  database_->check(sqlite3_bind_double(statement_.get(), index, value));
}

void Statement::bind(int index, std::string_view value) {
  const char* text = value.empty() ? "" : value.data();  // A null pointer would bind NULL.
  database_->check(
      sqlite3_bind_text64(statement_.get(), index, text, value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int index, BlobBytes value) {
  const char* bytes = value.bytes.empty() ? "" : value.bytes.data();
  database_->check(sqlite3_bind_blob64(statement_.get(), index, bytes, value.bytes.size(), SQLITE_TRANSIENT));
}

bool Statement::step() {
  const int status = sqlite3_step(statement_.get());
  database_->check(status);
  column_ = 0;
  return status == SQLITE_ROW;
}

void Statement::run() {
  while (step()) {
  }
}

std::int64_t Statement::integer() { return sqlite3_column_int64(statement_.get(), column_++); }
double Statement::real() { return sqlite3_column_double(statement_.get(), column_++); }

std::string Statement::text() {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column_));
  const auto size = static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column_++));
  return bytes == nullptr ? std::string() : std::string(bytes, size);
}

void Database::Close::operator()(sqlite3* handle) const { sqlite3_close_v2(handle); }

Database::Database(std::string path, Mode mode) : path_(std::move(path)) {
  const std::string uri = mode == Mode::Scratch ? "" : file_uri(path_);
  const int access = SQLITE_OPEN_READWRITE | (mode == Mode::Existing ? 0 : SQLITE_OPEN_CREATE);
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(uri.c_str(), &opened, access | SQLITE_OPEN_URI, nullptr);
  handle_.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, kLongestWaitMillis);
  // A database may come from a stranger, and ours have neither triggers nor views.
  for (const int feature :
       {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW}) {
    sqlite3_db_config(opened, feature, 0, nullptr);
  }
  sqlite3_db_config(opened, SQLITE_DBCONFIG_ENABLE_FKEY, 1, nullptr);
}

void Database::execute(const std::string& sql) const {
  check(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::last_id() const { return sqlite3_last_insert_rowid(handle()); }
std::uint64_t Database::rows_changed() const { return static_cast<std::uint64_t>(sqlite3_changes(handle())); }

// That fails while another connection is open. Each commit then empties the log instead.
void Database::leave_write_ahead_log() const {
  sqlite3_busy_timeout(handle(), 0);
  const int status = sqlite3_exec(handle(), "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
  sqlite3_busy_timeout(handle(), kLongestWaitMillis);
  if (status != SQLITE_BUSY) check(status);
}

void Database::allow_checkpoint_on_close(bool allowed) const {
  sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, allowed ? 0 : 1, nullptr);
}

Database Database::scratch_copy(std::string name) const {
  Database copy(std::move(name), Mode::Scratch);
  sqlite3_backup* backup = sqlite3_backup_init(copy.handle(), "main", handle(), "main");
  if (backup == nullptr) copy.check(sqlite3_errcode(copy.handle()));
  const int status = sqlite3_backup_step(backup, -1);
  sqlite3_backup_finish(backup);
  copy.check(status);
  return copy;
}

void Database::check(int status) const {
  if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE) return;
  const std::string detail = sqlite3_errmsg(handle());
  constexpr std::array kLockFailures{
      SQLITE_IOERR_LOCK,    SQLITE_IOERR_RDLOCK,  SQLITE_IOERR_UNLOCK,  SQLITE_IOERR_CHECKRESERVEDLOCK,
      SQLITE_IOERR_SHMOPEN, SQLITE_IOERR_SHMSIZE, SQLITE_IOERR_SHMLOCK, SQLITE_IOERR_SHMMAP,
      SQLITE_PROTOCOL};
  if (std::ranges::count(kLockFailures, sqlite3_extended_errcode(handle())) > 0) refuse_network_folder(path_);
  switch (status) {
    case SQLITE_BUSY:
    case SQLITE_LOCKED:
      throw InputError(
          path_, "another program has kept the database locked for two minutes",
          "close that program; or, if this is a network folder, name a file on a local disk with --db");
    case SQLITE_FULL:
    case SQLITE_IOERR:
      throw InputError(path_, "cannot write: " + detail + "; the earlier runs are unharmed",
                       "free some space, or name another file with --db");
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
    case SQLITE_PERM:
      throw InputError(path_, "cannot use the database: " + detail,
                       "check its permissions and its folder's, or name another file with --db");
    case SQLITE_NOMEM: throw std::bad_alloc();
    default: fail_as_damaged(detail);
  }
}

void Database::fail_as_damaged(const std::string& detail) const {
  if (handle_) allow_checkpoint_on_close(false);
  throw InputError(path_, "the database is damaged (" + detail + "), and was left as it is",
                   "restore a copy, try sqlite3's .recover on one, or name another file with --db");
}

Transaction::Transaction(const Database& database)
    : database_(&database), open_(sqlite3_get_autocommit(database.handle()) != 0) {
  if (open_) database.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction() {
  if (open_) sqlite3_exec(database_->handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit() {
  if (open_) database_->execute("COMMIT; PRAGMA wal_checkpoint(FULL)");
  open_ = false;
}

void refuse_network_folder(const std::string& path) {
  throw InputError(path, "files cannot be locked here, as in many a network folder",
                   "name a file on a local disk with --db, and copy it there afterwards");
}

}  // namespace acreplay::store
