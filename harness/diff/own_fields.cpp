#include "harness/diff/own_fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::inline diff {
namespace {

// The name for all of a line that is not `key=value`.
constexpr std::string_view kRestOfLine = "text";

struct OwnValue {
  std::string key;
  std::string_view text;
  bool is_bits = false;
};

// A key that comes again is told apart as `x_2`.
std::vector<OwnValue> values_in(std::string_view fields) {
  std::vector<OwnValue> values;
  std::map<std::string, int> times;
  const auto add = [&](std::string_view key, std::string_view text) {
    const std::string_view stem = without_bits_ending(key);
    const int count = ++times[lowered(stem)];
    values.push_back({count == 1 ? std::string(stem) : fmt::format("{}_{}", stem, count), text, stem != key});
  };
  for (fields = trim(fields); !fields.empty(); fields = trim(fields)) {
    const std::string_view key = key_at(fields, 0);
    if (key.empty()) {
      add(kRestOfLine, fields);
      break;
    }
    add(key, take_word(fields).substr(key.size() + 1));
  }
  return values;
}

std::optional<std::uint32_t> as_integer(std::string_view text) {
  if (text.starts_with('-')) return logged_number(text);
  const std::optional<ScannedValue> value = scan_integer(text);
  if (!value || value->length != text.size()) return std::nullopt;
  return static_cast<std::uint32_t>(value->bits);
}

std::optional<float> as_float(const OwnValue& value) {
  const std::optional<std::uint32_t> bits = as_integer(value.text);
  if (value.is_bits && bits) return FieldValue{*bits}.as_float();
  // No float that a game prints has such bits: it is a whole number that another dialect wrote with no point.
  constexpr std::int32_t kWholeBelow = 1 << 20;
  const auto whole = static_cast<std::int32_t>(bits.value_or(kWholeBelow));
  if (value.text.size() == 8 && whole > -kWholeBelow && whole < kWholeBelow) return static_cast<float>(whole);
  const std::optional<ScannedValue> scanned = scan_float(value.text);
  if (!scanned || scanned->length != value.text.size()) return std::nullopt;
  return FieldValue{static_cast<std::uint32_t>(scanned->bits)}.as_float();
}

// They differ from one run of a program to the next.
bool is_address_or_clock(const std::string& key) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"this", "ptr", "addr", "ret", "caller", "ecx", "esp", "ebp", "tid", "time"});
  return std::ranges::count(kNames, key) > 0 || key.ends_with("_ptr") || key.ends_with("_addr");
}

}  // namespace

void OwnFields::survey(std::string_view fields, std::size_t side) {
  for (const OwnValue& value : values_in(fields)) {
    Seen& seen = seen_.try_emplace(lowered(value.key), Seen{value.key, seen_.size()}).first->second;
    // That is how a debugger prints memory that it cannot read.
    if (value.text.ends_with("????????")) {
      ++seen.unknown[side];
      continue;
    }
    ++seen.values[side];
    if (!value.is_bits && as_integer(value.text)) continue;
    (as_float(value) ? seen.has_float : seen.has_text) = true;
  }
}

OwnLayout OwnFields::lay_out(const std::string& name, Function function, std::array<std::uint64_t, 2> hits,
                             const std::function<bool(std::string_view key)>& is_ignored,
                             std::vector<Note>& notes, const std::string& file) {
  using enum Note::Kind;
  OwnLayout layout{.name = name, .first_field = info(function).fields.size()};
  std::map<std::size_t, Seen*> in_order;
  for (auto& [key, seen] : seen_) in_order[seen.order] = &seen;
  for (const auto& [order, seen] : in_order) {
    const std::string key = lowered(seen->name);
    const auto note = [&, &field = seen->name](Note::Kind kind, std::string_view why, std::uint64_t calls) {
      if (calls > 0) notes.push_back({kind, printable(field + std::string(why)), calls, "call"});
    };
    const std::uint64_t most = std::max(seen->values[0], seen->values[1]);
    seen->is_ignored = is_ignored(key);
    // Of the catalogue's functions, an argument that is no field is mostly a pointer.
    const bool is_argument =
        function != Function::Other && key.starts_with("arg") && parse_u32(key.substr(3));
    if (seen->is_ignored || is_argument || is_address_or_clock(key)) {
      note(LeftOut, seen->is_ignored ? " (--ignore)" : ", which is taken for an address or a clock", most);
      continue;
    }
    note(LeftOut, ", where the debugger could not read it", seen->unknown[0] + seen->unknown[1]);
    if (hits[0] > 0 && hits[1] > 0) {
      const std::uint64_t lacking = hits[1] - seen->values[1] - seen->unknown[1];
      const bool is_one_sided = seen->values[0] == 0 || seen->values[1] == 0;
      note(LeftOut, ", which only one side shows", is_one_sided ? most : 0);
      if (is_one_sided && key != "tick" && key != "obj") continue;
      if (!is_one_sided) {
        note(LeftOut, ", which the expected side does not show",
             hits[0] - seen->values[0] - seen->unknown[0]);
        const bool may_be_lacking = key == kRestOfLine || seen->values[0] + seen->unknown[0] < hits[0];
        note(may_be_lacking ? LeftOut : Unchecked,
             ", which the actual side shows on some lines and lacks on others", lacking);
      }
    } else if (function != Function::Other) {
      continue;
    }
    if (const auto shared =
            seen->has_float || seen->has_text ? std::nullopt : find_field(Function::Other, key)) {
      seen->field = shared;
      continue;
    }
    seen->field = layout.first_field + layout.fields.size();
    if (*seen->field == kMostFields) {
      throw InputError(file, fmt::format("{} has over {} fields", in_quotes(name), kMostFields),
                       "leave some out with --ignore");
    }
    using enum OwnLayout::Type;
    layout.fields.push_back({seen->name, seen->has_text ? Text : seen->has_float ? Float : Int});
  }
  return layout;
}

bool OwnFields::is_settled(std::string_view key) const {
  const auto seen = seen_.find(lowered(without_bits_ending(key)));
  return seen != seen_.end() && (seen->second.field || seen->second.is_ignored);
}

void OwnFields::fill_in(std::string_view fields, LoggedCall& call, OwnLayout& layout) {
  for (const OwnValue& value : values_in(fields)) {
    const std::optional<std::size_t> field = seen_.at(lowered(value.key)).field;
    if (!field || value.text.ends_with("????????")) continue;
    const OwnLayout::Field* own = own_field(&layout, *field);
    const std::optional<std::uint32_t> integer = as_integer(value.text);
    if (own == nullptr || own->type == OwnLayout::Type::Int) {
      call.set(*field, {*field == kTickField ? parse_u32(value.text).value_or(*integer) : *integer});
    } else if (own->type == OwnLayout::Type::Float) {
      call.set(*field, FieldValue::of(as_float(value).value_or(static_cast<float>(integer.value_or(0)))));
    } else {
      const std::string text = integer ? fmt::format("{:x}", *integer) : std::string(value.text);
      const auto [known, is_new] =
          text_numbers_.try_emplace(text, static_cast<std::uint32_t>(layout.texts.size()));
      if (is_new) layout.texts.emplace_back(value.text);
      call.set(*field, {known->second});
    }
  }
}

}  // namespace acreplay::inline diff
