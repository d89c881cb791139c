#include "decoders/scenario/path_expectation.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/scenario/keys.h"

namespace acreplay::inline scenario {
namespace {

constexpr std::array<std::string_view, 4> kPathWords{"passes", "ends", "flies", "pace"};

std::vector<Key> keys_of(PathExpectation& line) {
  using enum KeyRole;
  using Kind = PathExpectation::Kind;
  const Key object{"object", &line.object, Positional};
  if (line.kind == Kind::Pace) return {};
  if (line.kind == Kind::Flies)
    return {object, {"from_z", &line.from_z}, {"forward", &line.y, Required}, {"to_z", &line.z, Required}};
  std::vector<Key> keys{
      object, {"x", &line.x, Required}, {"y", &line.y, Required}, {"turn", &line.turn, Required}};
  if (line.kind == Kind::Passes) keys.push_back({"seconds", &line.seconds});
  return keys;
}

}  // namespace

std::optional<PathExpectation> read_path_expectation(const Directive& directive) {
  std::string_view rest = directive.rest;
  const auto* word = std::ranges::find(kPathWords, lowered(take_word(rest)));
  if (word == kPathWords.end()) return std::nullopt;
  if (directive.verb != "expect")
    throw BadLine(in_quotes(*word) + " goes only with expect", "say where the object does go");
  PathExpectation line{static_cast<PathExpectation::Kind>(word - kPathWords.begin())};
  read_keys("expect " + std::string(*word), rest, keys_of(line), {});
  if (line.seconds && *line.seconds <= 0) throw BadLine("seconds must be above 0", "or leave it out");
  return line;
}

std::string line_of(PathExpectation expectation) {
  std::string line = "expect " + std::string(kPathWords[raw(expectation.kind)]);
  for (const Key& key : keys_of(expectation)) {
    const std::string value = key_text(key.target, std::nullopt);
    if (!value.empty()) line += ' ' + (key.is_positional() ? "" : std::string(key.name) + '=') + value;
  }
  return line;
}

}  // namespace acreplay::inline scenario
