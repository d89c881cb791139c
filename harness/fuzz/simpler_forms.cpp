#include "harness/fuzz/simpler_forms.h"

#include <set>

#include "decoders/scenario/verbs.h"

namespace acreplay::fuzzing {
namespace {

// Copies one key's value to another of the same type.
struct KeyCopier {
  const KeyTarget& from;

  template <class Value>
  void operator()(Value* to) const {
    *to = *std::get<Value*>(from);
  }
  template <class Speed>
  void operator()(Speed to) const {
    *to.value = *std::get<Speed>(from).value;
  }
};

}  // namespace

std::size_t key_count_of(Input input) {
  std::vector<Key> keys;
  list_keys(input, keys);
  return keys.size();
}

std::optional<Input> without_key(Input input, std::size_t key) {
  Input usual{.verb = default_verb(input.verb.index())};
  std::vector<Key> keys, defaults;
  list_keys(input, keys);
  list_keys(usual, defaults);
  if ((keys[key].role != KeyRole::Optional && keys[key].role != KeyRole::Rare) ||
      key_text(keys[key].target, {}) == key_text(defaults[key].target, {}))
    return std::nullopt;
  std::visit(KeyCopier{defaults[key].target}, keys[key].target);
  return input;
}

std::vector<Input> simpler_forms(const Input& input) {
  std::vector<Input> forms;
  for (std::size_t key = 0, keys = key_count_of(input); key < keys; ++key) {
    if (std::optional<Input> form = without_key(input, key)) forms.push_back(std::move(*form));
  }
  if (const auto* tick = std::get_if<verb::Tick>(&input.verb); tick && tick->count > 1) {
    for (const std::uint32_t count : std::set{1U, tick->count / 2, tick->count - (tick->count + 7) / 8}) {
      forms.push_back({.verb = verb::Tick{count, tick->dt}});
    }
  }
  if (const auto* message = std::get_if<verb::UpdateMotion>(&input.verb);
      message && message->actions.size() > 1) {
    for (std::ptrdiff_t dropped = 0; dropped < std::ssize(message->actions); ++dropped) {
      auto& actions = std::get<verb::UpdateMotion>(forms.emplace_back(input).verb).actions;
      actions.erase(actions.begin() + dropped);
    }
  }
  return forms;
}

}  // namespace acreplay::fuzzing
