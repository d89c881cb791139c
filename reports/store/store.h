// The SQLite file that keeps runs, regressions and sign-offs. The other headers here read and write them.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "reports/store/sqlite.h"

namespace acreplay::store {

inline constexpr const char* kDefaultStorePath = ".acreplay/reports.db";

// Opening throws InputError, and leaves the file as it is, if it is not ours, is damaged, or is newer.
class Store : public Database {
 public:
  // Makes the file and its folder if need be, and brings an older one up to date.
  static Store open_or_create(const std::string& path);
  // The same, for a file that must be there.
  static Store open_to_change(const std::string& path);
  // Sees the file as it is at this moment, through a copy, and never changes it.
  static Store open_to_read(const std::string& path);

  // Keeps the bytes unless they are there already, and returns their hash.
  std::string put_blob(std::string_view bytes) const;
  std::string blob(const std::string& hash) const;

  // A hash that ties a port's command to this very file on this disk. A command is run again unasked only
  // if its seal holds, so a database from somebody else cannot make the program run anything.
  std::string seal_of(std::string_view command) const;

  // The enumerator of a name that was read from the file.
  template <class Enum>
  Enum enumerator(std::span<const std::string_view> names, std::string_view name) const {
    return static_cast<Enum>(position_of(names, name));
  }

 private:
  explicit Store(Database database) : Database(std::move(database)) {}

  std::size_t position_of(std::span<const std::string_view> names, std::string_view name) const;
};

// A larger file of a failing case is not kept.
inline constexpr std::size_t kLargestBlob = std::size_t{256} << 20;

}  // namespace acreplay::store
