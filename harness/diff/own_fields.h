// The fields of one function that the catalogue does not describe, and what their values show them to be.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/trace/trace.h"
#include "harness/diff/note.h"

namespace acreplay::inline diff {

// Arrays are by side: the expected one, and then the actual. `fields` is as a ForeignHit has them.
class OwnFields {
 public:
  void survey(std::string_view fields, std::size_t side);

  // Chooses those that are compared, and gives a note on each of the others. Throws InputError, at
  // `file`, if they are too many.
  OwnLayout lay_out(const std::string& name, Function function, std::array<std::uint64_t, 2> hits,
                    const std::function<bool(std::string_view key)>& is_ignored, std::vector<Note>& notes,
                    const std::string& file);
  // Whether that key is compared, or is ignored by the user.
  bool is_settled(std::string_view key) const;

  void fill_in(std::string_view fields, LoggedCall& call, OwnLayout& layout);

 private:
  struct Seen {
    std::string name;
    std::size_t order = 0;
    std::array<std::uint64_t, 2> values{}, unknown{};
    bool has_float = false, has_text = false;
    bool is_ignored = false;
    std::optional<std::size_t> field;  // Its number in a call, if it is compared.
  };

  std::map<std::string, Seen> seen_;  // By the name in lower case.
  std::map<std::string, std::uint32_t, std::less<>> text_numbers_;
};

}  // namespace acreplay::inline diff
