// What a port says that it supports, in comment lines of its output. What it has not spoken of, it supports,
// but for the land.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/entries.h"
#include "decoders/trace/function_set.h"

namespace acreplay::port {

// A port has these only if it says so. The first stands for play on the land, and the second for `obstacle`
// too.
inline constexpr std::string_view kLandVerb = "land", kTransitionVerb = "transition";

class PortDeclarations {
 public:
  // Takes in an `# entry:`, `# verbs:`, `# traced:` or `# fields:` line, and passes over any other.
  // Throws InputError for a name that does not exist.
  void read_line(std::string_view line);

  // For a file, whose own reader is more forgiving of `# traced:`.
  void set_functions(const std::optional<FunctionSet>& functions) { functions_ = functions; }

  Entry entry() const { return entry_.value_or(Entry::World); }
  const std::optional<FunctionSet>& functions() const { return functions_; }
  const FieldSet& fields() const { return fields_; }
  // Its verbs are those of a lower entry, which it has not declared.
  bool forgets_its_entry() const {
    return !entry_ && verbs_ && verbs_->contains("step") && !verbs_->contains("tick");
  }
  bool has_named_its_verbs() const { return verbs_.has_value(); }
  // Of a scenario that it is given at that entry.
  Selection unsupported(Entry given) const;
  // Of those that are `used`. `has_crashed` says that the port was given them, and died of it.
  std::vector<std::string> unsupported_verbs(std::set<std::string_view> used, bool has_crashed = false) const;

 private:
  std::optional<Entry> entry_;
  std::optional<std::set<std::string, std::less<>>> verbs_;
  std::optional<FunctionSet> functions_;
  FieldSet fields_;
};

// The lines with which this build, as a port, declares all that it has.
std::string own_declarations(Entry entry = Entry::World);

}  // namespace acreplay::port
