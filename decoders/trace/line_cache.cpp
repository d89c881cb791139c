#include "decoders/trace/line_cache.h"

#include <array>
#include <bit>
#include <cstring>

#include "decoders/trace/hit_values.h"

namespace acreplay::inline trace {
namespace {

constexpr int kSlotBits = 10;

// A line may be in either of two neighbouring slots, so that two common lines seldom evict each other.
std::size_t first_slot(std::uint64_t hash) { return (hash >> (64 - kSlotBits)) & ~std::size_t{1}; }

std::uint64_t mix_text(std::uint64_t hash, std::string_view text) {
  const auto mix = [&](std::uint64_t word) { hash = (std::rotl(hash, 23) ^ word) * 0x9E3779B97F4A7C15; };
  const auto word_at = [&](std::size_t at) {
    std::uint64_t word = 0;
    std::memcpy(&word, text.data() + at, sizeof word);
    return word;
  };
  if (text.size() < 8) {
    for (const char c : text) mix(static_cast<std::uint8_t>(c));
    return hash;
  }
  for (std::size_t at = 0; at + 8 < text.size(); at += 8) mix(word_at(at));
  mix(word_at(text.size() - 8));
  return hash;
}

// One to nine digits, which cannot overflow.
bool take_decimal(std::string_view& text, std::uint32_t& value) {
  std::size_t length = 0;
  std::uint32_t sum = 0;
  for (; length < text.size() && is_decimal_digit(text[length]); ++length) {
    sum = sum * 10 + static_cast<std::uint32_t>(text[length] - '0');
  }
  value = sum;
  text.remove_prefix(length);
  return length >= 1 && length <= 9;
}

bool take_eight_hex(std::string_view& text, std::uint32_t& value) {
  static constexpr auto kDigits = [] {
    std::array<std::uint8_t, 256> digits{};
    for (std::size_t c = 0; c < 256; ++c)
      digits[c] = static_cast<std::uint8_t>(hex_digit(static_cast<char>(c)));
    return digits;
  }();
  if (text.size() < 8) return false;
  std::uint32_t sum = 0;
  std::uint32_t seen = 0;
  for (std::size_t at = 0; at < 8; ++at) {
    const std::uint32_t digit = kDigits[static_cast<std::uint8_t>(text[at])];
    sum = sum << 4 | digit;
    seen |= digit;
  }
  value = sum;
  text.remove_prefix(8);
  return seen < 16;
}

template <std::size_t kSize>
bool take_literal(std::string_view& text, const char (&literal)[kSize]) {
  if (!text.starts_with(std::string_view(literal, kSize - 1))) return false;
  text.remove_prefix(kSize - 1);
  return true;
}

}  // namespace

bool split_line(std::string_view line, SplitLine& split) {
  if (take_literal(line, "[")) {
    if (!take_decimal(line, split.counter) || !take_literal(line, "] ")) return false;
    split.parts |= SplitLine::kCounter;
  }
  split.name = line.substr(0, line.find(' '));
  line.remove_prefix(split.name.size());
  if (!split.name.ends_with(':')) return false;
  if (take_literal(line, " obj=")) {
    if (!take_eight_hex(line, split.object)) return false;
    split.parts |= SplitLine::kObject;
  }
  if (take_literal(line, " tick=")) {
    if (!take_decimal(line, split.tick)) return false;
    split.parts |= SplitLine::kTick;
  }
  split.rest = line;
  split.hash = mix_text(mix_text(split.parts, split.name), line);
  return line.empty() || line[0] == ' ';
}

std::optional<Trace::ShapeId> LineCache::find(const SplitLine& line) const {
  if (slots_.empty()) return std::nullopt;
  const Slot* slot = &slots_[first_slot(line.hash)];
  if (slot->hash != line.hash) ++slot;
  const std::string_view text = slot->text;
  const bool same = slot->hash == line.hash && slot->parts == line.parts && text.starts_with(line.name) &&
                    text.substr(line.name.size()) == line.rest;
  return same ? std::optional(slot->shape) : std::nullopt;
}

void LineCache::remember(const SplitLine& line, Trace::ShapeId shape) {
  constexpr std::size_t kLongestRest = 1024;
  if (line.name.size() + line.rest.size() > kLongestRest) return;
  slots_.resize(std::size_t{1} << kSlotBits);
  Slot* slot = &slots_[first_slot(line.hash)];
  std::swap(slot[0], slot[1]);
  slot->text.assign(line.name).append(line.rest);
  slot->hash = line.hash;
  slot->shape = shape;
  slot->parts = line.parts;
}

}  // namespace acreplay::inline trace
