// What a port that is entered below the world is given, as text: see docs/reference/entries.md.
#pragma once

#include <span>
#include <string>

#include "core/entries.h"
#include "decoders/scenario/keys.h"

namespace acreplay::inline scenario {

inline constexpr std::array<std::string_view, 3> kEntryNames{"world", "object", "table"};
inline std::string_view name_of(Entry entry) { return kEntryNames[raw(entry)]; }
// In any letter case. Throws InputError, at `where`.
Entry read_entry(std::string_view name, const std::string& where);

struct EntryLine {
  ObjectId object{};  // None for the clock and a mark.
  Request asked;
};

// In the order of Request's alternatives.
std::span<const std::string_view> request_names();

class EntryLineFormat {
 public:
  // With its end, and every key.
  void append(EntryLine line, std::string& text);
  EntryLine read(std::string_view line);  // Throws BadLine.

 private:
  void list_keys(EntryLine& line);

  std::vector<Key> keys_;
};

}  // namespace acreplay::inline scenario
