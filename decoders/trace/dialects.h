// Hits in other shapes than ours: the tagged ones, and those that a user describes.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace acreplay::inline trace {

struct DialectHit {
  std::string tag;   // Names the breakpoint. Empty for a hit that is in our own shape already.
  std::string name;  // With or without its class. Empty for a line that is to be skipped.
  std::optional<std::uint32_t> number;  // Of the breakpoint's hits, or of all.
  std::string fields;                   // " key=value key=value", with decimal or hex integers.
  std::uint32_t line = 0;
};

// None for a line that is not of the dialect.
using Dialect = std::function<std::optional<DialectHit>(std::string_view line)>;

// Those of a line that begins `[BP4] find_collisions hit#10170 collide=0` or `[fcl] px=155.3717`.
std::vector<DialectHit> scan_tagged_hits(std::string_view line);

// The hit's fields as we write them.
std::string plain_fields(const DialectHit& hit);

// Each hit of a file as we write it, with a counter that has a gap where the hits' own numbers show one.
std::vector<std::string> in_our_dialect(std::vector<DialectHit> hits);

}  // namespace acreplay::inline trace
