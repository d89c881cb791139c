// A thin layer over SQLite. Every failure is an InputError that names the file and a cure.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace acreplay::store {

class Database;

// Bytes to bind as a BLOB rather than as text.
struct BlobBytes {
  std::string_view bytes;
};

class Statement {
 public:
  Statement(const Database& database, std::string_view sql);

  // Starts the statement anew with these parameters, which are copied.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  // Moves to the next row, if there is one.
  bool step();
  void run();

  // Each takes the row's next column. NULL reads as 0 or as empty.
  std::int64_t integer();
  double real();
  std::string text();

 private:
  struct Finalise {
    void operator()(sqlite3_stmt* statement) const;
  };

  void reset();
  void bind(int index, std::integral auto value) { bind_integer(index, static_cast<std::int64_t>(value)); }
  void bind_integer(int index, std::int64_t value);
  void bind(int index, double value);
  void bind(int index, std::string_view value);
  void bind(int index, BlobBytes value);

  const Database* database_;
  std::unique_ptr<sqlite3_stmt, Finalise> statement_;
  int column_ = 0;
};

class Database {
 public:
  enum class Mode : std::uint8_t {
    Create,
    Existing,
    Scratch,  // A private, temporary one. The path only names it in errors.
  };

  Database(std::string path, Mode mode);

  const std::string& path() const { return path_; }
  sqlite3* handle() const { return handle_.get(); }

  // Any number of statements.
  void execute(const std::string& sql) const;

  template <class... Values>
  Statement query(std::string_view sql, const Values&... values) const {
    Statement statement(*this, sql);
    statement.with(values...);
    return statement;
  }

  // The first column of the first row.
  template <class... Values>
  std::optional<std::int64_t> integer(std::string_view sql, const Values&... values) const {
    Statement statement = query(sql, values...);
    return statement.step() ? std::optional(statement.integer()) : std::nullopt;
  }

  std::int64_t last_id() const;
  std::uint64_t rows_changed() const;
  // A database of an older version keeps a log of writes beside it, and is whole only with that.
  void leave_write_ahead_log() const;
  // Unless this is allowed, closing leaves the file as it is even if a log of writes lies beside it.
  void allow_checkpoint_on_close(bool allowed) const;
  // Errors call it `name`.
  Database scratch_copy(std::string name) const;

  // Throws unless `status` is one of SQLite's kinds of success.
  void check(int status) const;
  [[noreturn]] void fail_as_damaged(const std::string& detail) const;

 private:
  struct Close {
    void operator()(sqlite3* handle) const;
  };

  std::string path_;
  std::unique_ptr<sqlite3, Close> handle_;
};

[[noreturn]] void refuse_network_folder(const std::string& path);

// Takes the write lock, waiting for other writers. Rolls back unless committed.
// One that is begun inside another is a part of it.
class Transaction {
 public:
  explicit Transaction(const Database& database);
  ~Transaction();
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;

  void commit();

 private:
  const Database* database_;
  bool open_;
};

}  // namespace acreplay::store
