#include <fmt/format.h>

#include "decoders/scenario/key_words.h"
#include "decoders/scenario/keys.h"

namespace acreplay::inline scenario {
namespace {

struct ValueWriter {
  std::optional<Numbering> names;

  // fmt gives the shortest digits that read back as the same number.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  std::string operator()(const Number* value) const {
    return fmt::format("{}", +*value);
  }
  std::string operator()(SpeedOf speed) const { return (*this)(speed.value); }
  std::string operator()(OptionalSpeedOf speed) const { return (*this)(speed.value); }
  std::string operator()(const MovementType* type) const { return std::to_string(raw(*type)); }
  std::string operator()(const MoveFlags* flags) const { return fmt::format("0x{:X}", flags->bits); }
  template <class Flag>
  std::string operator()(const Flags<Flag>* flags) const {
    return fmt::format("0x{:X}", flags->bits);
  }
  std::string operator()(const Vec3* v) const { return fmt::format("{},{},{}", v->x, v->y, v->z); }
  std::string operator()(const std::string* word) const { return *word; }

  template <class Enum>
    requires std::is_enum_v<Enum>
  std::string operator()(const Enum* value) const {
    if constexpr (SpeltAsWord<Enum>) {
      return std::string(words_for(*value)[raw(*value)]);
    } else {
      return fmt::format("0x{:08X}", raw(*value));
    }
  }

  std::string operator()(const Motion* motion) const {
    const std::string_view name = names ? motion_name(*motion, *names) : "";
    return name.empty() ? fmt::format("0x{:08X}", raw(*motion)) : std::string(name);
  }

  template <class Value>
  std::string operator()(const std::optional<Value>* value) const {
    return *value ? (*this)(&**value) : "";
  }

  template <class Item>
  std::string operator()(const std::vector<Item>* actions) const {
    std::string text;
    for (const auto& [command, stamp, speed, autonomous] : *actions) {
      text += fmt::format("{}{}:{}:{}{}", text.empty() ? "" : ",", (*this)(&command), stamp, speed,
                          autonomous ? ":auto" : "");
    }
    return text;
  }
};

}  // namespace

std::string key_text(const KeyTarget& target, std::optional<Numbering> names) {
  return std::visit(ValueWriter{names}, target);
}

}  // namespace acreplay::inline scenario
