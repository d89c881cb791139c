#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "decoders/io/text.h"
#include "decoders/scenario/key_words.h"
#include "decoders/scenario/keys.h"

namespace acreplay::inline scenario {
namespace {

constexpr std::uint32_t kLastActionStamp = 0x7FFF;

// As in "1,500", but not "0,500" or "1,5".
bool could_group_thousands(std::string_view number) {
  if (number.starts_with('-')) number.remove_prefix(1);
  const std::size_t comma = number.find(',');
  return comma >= 1 && comma <= 3 && number.size() == comma + 4 && number.front() != '0';
}

[[noreturn]] void refuse_unknown_motion(std::string_view text, Numbering numbering) {
  if (numbering == Numbering::Of2013 && find_motion(text, Numbering::Late)) {
    throw BadLine(fmt::format("{} exists only in the late numbering", in_quotes(text)),
                  "begin the scenario with 'numbering late'");
  }
  std::vector<std::string_view> names;
  for (const Command& command : all_commands()) names.push_back(command.name);
  throw BadLine("unknown motion " + in_quotes(text),
                fmt::format("write {} or a full hex value, such as 0x44000007",
                            nearest_word(text, names).value_or("a name such as RunForward")));
}

// Reads the text of one key into a variable of any of the types that keys have.
struct ValueReader {
  std::string_view key;
  std::string_view text;
  Numbering numbering;

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw BadLine(fmt::format("{} cannot be {}", key, text.empty() ? "empty" : in_quotes(text)),
                  std::string(wanted));
  }

  ValueReader part(std::string_view other) const { return {key, other, numbering}; }

  template <class Number>
  Number any_number(std::optional<Number> (*parse)(std::string_view)) const {
    if (const auto value = parse(text)) return *value;
    std::string with_point(text);
    std::ranges::replace(with_point, ',', '.');
    const auto value = parse(with_point);
    if (!value) refuse("write a number, such as 1.5");
    if (could_group_thousands(text))
      refuse("the comma could mark decimals or thousands: write a point, or no comma");
    return *value;
  }

  template <class Number>
  Number finite(std::optional<Number> (*parse)(std::string_view)) const {
    const Number value = any_number(parse);
    if (!std::isfinite(value)) refuse("write a finite number");
    return value;
  }

  std::uint32_t whole(std::uint32_t most) const {
    const auto value = parse_u32(text);
    if (!value || *value > most) refuse(fmt::format("write a whole number from 0 to {}", most));
    return *value;
  }

  void operator()(float* value) const { *value = finite(parse_float); }
  void operator()(double* value) const { *value = finite(parse_double); }
  void operator()(SpeedOf speed) const { *speed.value = any_number(parse_float); }
  void operator()(OptionalSpeedOf speed) const { *speed.value = any_number(parse_float); }
  void operator()(std::uint32_t* value) const { *value = whole(0xFFFFFFFF); }
  void operator()(std::uint16_t* value) const { *value = static_cast<std::uint16_t>(whole(0xFFFF)); }
  void operator()(MoveFlags* flags) const { (*this)(&flags->bits); }
  template <class Flag>
  void operator()(Flags<Flag>* flags) const {
    if (text.size() > 1 && !starts_ignoring_case(text, "0x"))
      refuse("write the bits in hex, such as 0x400C08");
    (*this)(&flags->bits);
  }
  void operator()(CellId* cell) const {
    const std::optional<std::uint32_t> value = parse_hex32(text);
    if (!value) refuse("write a cell's id in hex, such as 0x4050000A");
    *cell = CellId{*value};
  }
  void operator()(Motion* motion) const { *motion = read_motion(text, numbering); }
  void operator()(ObjectId* id) const { *id = read_guid(text); }
  void operator()(std::string* word) const { *word = text; }

  void operator()(bool* value) const {
    const auto is = [this](std::string_view word) { return equal_ignoring_case(text, word); };
    *value = is("1") || is("true") || is("on") || is("yes");
    if (!*value && !is("0") && !is("false") && !is("off") && !is("no")) refuse("write 0 or 1");
  }

  void operator()(MovementType* type) const {
    std::uint16_t number = 0;
    (*this)(&number);
    *type = static_cast<MovementType>(number);
  }

  template <class FileId>
    requires std::is_same_v<FileId, TableId> || std::is_same_v<FileId, SetupId>
  void operator()(FileId* id) const {
    // No id of the game has eight decimal digits and a leading zero, so such a one has lost its 0x.
    const auto value = text.size() == 8 && text.starts_with('0') ? parse_hex32(text) : parse_u32(text);
    if (!value && !equal_ignoring_case(text, "none")) refuse("write an id in hex, such as 0x09000001");
    *id = FileId{value.value_or(0)};
  }

  template <SpeltAsWord Enum>
  void operator()(Enum* value) const {
    const auto words = words_for(Enum{});
    const auto found = std::ranges::find(words, lowered(text));
    if (found == words.end()) refuse("use " + join_words(words, "or"));
    *value = static_cast<Enum>(found - words.begin());
  }

  void operator()(Vec3* vector) const {
    const std::vector<std::string_view> parts = split(text, ',');
    if (parts.size() != 3) refuse("write x,y,z with no spaces, and with points for decimals");
    *vector = {part(parts[0]).finite(parse_double), part(parts[1]).finite(parse_double),
               part(parts[2]).finite(parse_double)};
  }

  template <class Value>
  void operator()(std::optional<Value>* value) const {
    (*this)(&value->emplace());
  }

  template <class Item>
  void operator()(std::vector<Item>* actions) const {
    if (text.empty()) return;
    for (const std::string_view item : split(text, ',')) {
      const std::vector<std::string_view> parts = split(item, ':');
      const bool autonomous = parts.size() == 4 && equal_ignoring_case(parts[3], "auto");
      if (parts.size() != 3 && !autonomous) {
        refuse("write MOTION:stamp:speed or MOTION:stamp:speed:auto, with commas between actions");
      }
      auto& [command, stamp, speed, is_autonomous] = actions->emplace_back();
      part(parts[0])(&command);
      stamp = static_cast<std::uint16_t>(
          ValueReader{"an action's stamp", parts[1], numbering}.whole(kLastActionStamp));
      speed = ValueReader{"an action's speed", parts[2], numbering}.any_number(parse_float);
      is_autonomous = autonomous;
    }
  }
};

[[noreturn]] void refuse_unknown_key(std::string_view verb, std::string_view name,
                                     std::span<const Key> keys) {
  std::vector<std::string_view> names;
  for (const Key& key : keys) {
    if (!key.is_positional()) names.push_back(key.name);
  }
  throw BadLine(fmt::format("{} has no key {}", verb, in_quotes(name)),
                names.empty() ? "it takes none" : suggest(name, names));
}

}  // namespace

Motion read_motion(std::string_view text, Numbering numbering) {
  if (starts_ignoring_case(text, "0x") || text == "0") {
    const auto value = parse_hex32(text);
    if (value && *value > 0 && text.size() <= std::string_view("0xFFFF").size()) {
      throw BadLine(fmt::format("{} is a wire index, not a full motion", in_quotes(text)),
                    "write its name, or all eight digits, as in 0x44000007");
    }
    if (value) return Motion{*value};
  } else if (const auto named = find_motion(text, numbering)) {
    return *named;
  }
  refuse_unknown_motion(text, numbering);
}

ObjectId read_guid(std::string_view text) {
  if (const auto value = parse_hex32(text)) return ObjectId{*value};
  throw BadLine(in_quotes(text) + " is not an object", "write its guid in hex, such as 0x50000001");
}

void read_keys(std::string_view verb, std::string_view words, std::span<const Key> keys,
               Numbering numbering) {
  std::uint64_t given = 0;
  const auto bit_of = [&](const Key& key) { return std::uint64_t{1} << (&key - keys.data()); };

  for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
    const std::size_t equals = word.find('=');
    const bool named = equals != std::string_view::npos;
    const std::string_view name = word.substr(0, equals);
    const auto key = std::ranges::find_if(keys, [&](const Key& each) {
      return named ? each.name.size() == name.size() &&
                         (each.name == name || equal_ignoring_case(each.name, name))
                   : each.is_positional() && (given & bit_of(each)) == 0;
    });
    if (key == keys.end() && named && !name.empty()) refuse_unknown_key(verb, name, keys);
    if (key == keys.end()) {
      throw BadLine(fmt::format("{} does not expect {} here", verb, in_quotes(word)),
                    "write key=value, with no spaces");
    }
    if ((given & bit_of(*key)) != 0) throw BadLine(fmt::format("{} is given twice", key->name), "keep one");
    given |= bit_of(*key);
    std::visit(ValueReader{key->name, named ? word.substr(equals + 1) : word, numbering}, key->target);
  }

  for (const Key& key : keys) {
    if ((given & bit_of(key)) != 0 || (key.role != KeyRole::Required && key.role != KeyRole::Positional))
      continue;
    throw BadLine(fmt::format("{} lacks its {}", verb, key.name),
                  key.is_positional() ? "add it before any key=value" : fmt::format("add {}=...", key.name));
  }
}

}  // namespace acreplay::inline scenario
