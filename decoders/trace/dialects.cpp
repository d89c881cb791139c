#include "decoders/trace/dialects.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::inline trace {
namespace {

// Reads a hit's tag, name and number off `text`.
std::optional<DialectHit> take_tagged_head(std::string_view& text) {
  constexpr std::size_t kLongestTag = 80;
  const std::size_t end = text.substr(0, kLongestTag).find(']');
  if (!text.starts_with('[') || end == text.npos || end < 2 || is_decimal_digit(text[1])) return std::nullopt;
  DialectHit hit{.tag = std::string(text.substr(1, end - 1))};
  if (!std::ranges::all_of(hit.tag, [](char c) { return is_name_letter(c) || c == '-' || c == ':'; }))
    return std::nullopt;
  std::string_view rest = trim(text.substr(end + 1));
  const auto is_at_number = [&] { return starts_ignoring_case(rest, "hit#"); };
  if (key_at(rest, 0).empty() && !is_at_number()) {
    const std::optional<ScannedName> name = scan_name(rest);
    if (!name || name->has_colon) return std::nullopt;
    hit.name = name->plain;
    rest = trim(rest.substr(name->length));
  } else {
    hit.name = hit.tag;
    std::ranges::replace(hit.name, '-', '_');
  }
  if (is_at_number()) {
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789", 4), rest.size());
    hit.number = parse_u32(rest.substr(4, digits - 4));
    rest = trim(rest.substr(digits));
  }
  if (!hit.number && key_at(rest, 0).empty()) return std::nullopt;
  text = rest;
  return hit;
}

// Of the catalogue's functions of that name, the one that knows the most of the hit's fields, if one does.
std::optional<Function> function_meant(const DialectHit& hit) {
  if (hit.name.find("::") != std::string::npos) return find_function(hit.name);
  std::multimap<std::size_t, Function, std::greater<>> by_fields_known;
  for (const FunctionInfo& each : kFunctions) {
    // People's own breakpoints on collision print fields of their own, so those stay the user's functions.
    if (each.is_pseudo() || kCollisionFunctions.has(each.function) ||
        !equal_ignoring_case(without_class(each.name), hit.name))
      continue;
    std::size_t known = 0;
    for (const std::string_view word : split(hit.fields, ' '))
      known += find_field(each.function, without_bits_ending(key_at(word, 0))) ? 1U : 0U;
    by_fields_known.emplace(known, each.function);
  }
  if (by_fields_known.empty() || by_fields_known.count(by_fields_known.begin()->first) > 1)
    return std::nullopt;
  return by_fields_known.begin()->second;
}

std::optional<std::uint32_t> integer_meant(std::optional<Function> function, std::string_view key,
                                           std::string_view value) {
  if (key != without_bits_ending(key)) return parse_hex32(value);
  const std::optional<std::size_t> field = function ? find_field(*function, key) : std::nullopt;
  if (field && is_float_field(*function, *field)) return std::nullopt;
  for (const std::string_view as_it_is : {"tick", "time", "in_speed"}) {
    if (equal_ignoring_case(key, as_it_is)) return std::nullopt;
  }
  const std::optional<Motion> motion =
      field && is_motion_field(*function, *field) ? find_motion(value, Numbering::Of2013) : std::nullopt;
  return motion ? std::optional(raw(*motion)) : logged_number(value);
}

// Two breakpoints may be on functions of one name, in classes that the lines leave out.
void name_with_classes(std::vector<DialectHit>& hits) {
  std::map<std::string, std::set<std::string>> tags;
  for (const DialectHit& hit : hits) tags[hit.name].insert(hit.tag);
  for (DialectHit& hit : hits) {
    if (const std::optional<Function> function = function_meant(hit)) {
      hit.name = info(*function).name;
    } else if (tags[hit.name].size() > 1 && hit.name.find("::") == std::string::npos) {
      hit.name = hit.tag + "::" + hit.name;
      std::ranges::replace(hit.name, '-', '_');
    }
  }
}

// Each breakpoint may count its own hits. A gap then shows at the next hit of each, and all of those go to
// one place.
std::vector<std::uint32_t> counters_for(const std::vector<DialectHit>& hits) {
  const auto fails_to_rise = [](const DialectHit& a, const DialectHit& b) {
    return !a.number || a.number >= b.number;
  };
  const bool share_a_count = std::ranges::adjacent_find(hits, fails_to_rise) == hits.end();
  std::map<std::size_t, std::optional<std::uint32_t>> lost_before;  // None where a new recording begins.
  std::map<std::string, std::size_t> last_of_tag;
  for (std::size_t at = 0; at < hits.size(); ++at) {
    const auto [last, is_first] = last_of_tag.try_emplace(share_a_count ? "" : hits[at].tag, at);
    const std::size_t before = std::exchange(last->second, at);
    const std::optional<std::uint32_t> then = hits[before].number, now = hits[at].number;
    if (is_first || !then || !now || *now == *then + 1) continue;
    const bool is_known_gap = !lost_before.empty() && lost_before.rbegin()->first > before;
    std::optional<std::uint32_t>& lost = is_known_gap ? lost_before.rbegin()->second : (lost_before[at] = 0);
    lost = lost && *now > *then ? std::optional(*lost + (*now - *then - 1)) : std::nullopt;
  }
  std::vector<std::uint32_t> counters;
  std::uint32_t counter = share_a_count && !hits.empty() ? hits.front().number.value_or(1) - 1 : 0;
  for (std::size_t at = 0; at < hits.size(); ++at) {
    if (const auto gap = lost_before.find(at); gap != lost_before.end())
      counter = gap->second ? counter + *gap->second : 0;
    counters.push_back(++counter);
  }
  return counters;
}

}  // namespace

std::vector<DialectHit> scan_tagged_hits(std::string_view line) {
  std::vector<DialectHit> hits;
  for (std::optional<DialectHit> hit = take_tagged_head(line); hit;) {
    // With no line end in the format, the next hit follows at once.
    std::string_view own = line;
    std::optional<DialectHit> next;
    for (std::size_t at = own.find('['); at != own.npos && !next; at = own.find('[', at + 1)) {
      line = own.substr(at);
      next = take_tagged_head(line);
      if (next) own = own.substr(0, at);
    }
    if (own.ends_with("\\n")) own.remove_suffix(2);
    for (std::string_view word = take_word(own); !word.empty(); word = take_word(own))
      hit->fields.append(" ").append(word);
    hits.push_back(*std::exchange(hit, std::move(next)));
  }
  return hits;
}

std::string plain_fields(const DialectHit& hit) {
  const std::optional<Function> function = find_function(hit.name);
  std::string text;
  std::string_view rest = hit.fields;
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const std::string_view key = key_at(word, 0);
    const std::optional<std::uint32_t> integer =
        key.empty() ? std::nullopt : integer_meant(function, key, word.substr(key.size() + 1));
    text += integer ? fmt::format(" {}={:08x}", key, *integer) : fmt::format(" {}", word);
  }
  return text;
}

std::vector<std::string> in_our_dialect(std::vector<DialectHit> hits) {
  name_with_classes(hits);
  const std::vector<std::uint32_t> counters = counters_for(hits);
  std::vector<std::string> lines;
  for (const DialectHit& hit : hits)
    lines.push_back(fmt::format("[{}] {}: {}", counters[lines.size()], hit.name,
                                trim(hit.tag.empty() ? hit.fields : plain_fields(hit))));
  return lines;
}

}  // namespace acreplay::inline trace
