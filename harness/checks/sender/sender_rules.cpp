#include "harness/checks/sender/sender_rules.h"

#include "decoders/io/byte_writer.h"
#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/wire/message_words.h"

namespace acreplay::sender {
namespace {

// Reports are stored and filed, so no name or chat gets into them.
std::string words_for(const Breach& breach, Numbering numbering) {
  const Bytes bytes = as_bytes(breach.bytes);
  const wire::Message message{*wire::read_envelope(bytes), breach.frame, 0, breach.direction, 0, bytes};
  wire::Body body = wire::decode(message);
  const bool has_text = std::visit(
      []<class Kind>(Kind& fields) {
        if constexpr (std::is_base_of_v<wire::CreateObject, Kind>) fields.weenie.name.clear();
        return requires { fields.text; };
      },
      body);
  return wire::message_in_words(message, has_text ? wire::Undecoded() : std::move(body), numbering);
}

}  // namespace

const catalogue::RetailRule& entry_of(Rule rule) { return catalogue::sender_rules()[raw(rule)]; }

Rule rule_named(const std::string& name, const std::string& where) {
  std::vector<std::string_view> names;
  for (const catalogue::RetailRule& rule : catalogue::sender_rules()) {
    if (equal_ignoring_case(trim(name), rule.name)) return static_cast<Rule>(names.size());
    names.push_back(rule.name);
  }
  const std::optional<std::string_view> near = nearest_word(lowered(name), names);
  throw InputError(where, in_quotes(name) + " is no rule of an audit",
                   near ? "did you mean " + in_quotes(*near) + '?' : "'acreplay explain' lists them");
}

Side side_named(const std::string& name, const std::string& where) {
  for (const Side side : catalogue::kSides) {
    if (equal_ignoring_case(trim(name), name_of(side))) return side;
  }
  throw InputError(where, "unknown side " + in_quotes(name), "use client or server");
}

bool RuleTally::count_exception(const wire::Message& message) {
  ++exceptions;
  frames.insert(std::ranges::upper_bound(frames, message.frame), message.frame);
  if (frames.size() > kMostFrames) frames.pop_back();
  if (first && first->frame <= message.frame) return false;
  first = Breach{message.frame, "", message.direction, std::string(as_text(message.bytes))};
  return true;
}

RuleTally& RuleTally::operator+=(const RuleTally& other) {
  instances += other.instances;
  exceptions += other.exceptions;
  exceptions_of_ace += other.exceptions_of_ace;
  if (!other.first) return *this;
  // Visits end in any order, but captures come one after the other.
  if (!first || (other.first->capture == first->capture && other.first->frame < first->frame))
    std::tie(first, frames) = std::tie(other.first, other.frames);
  return *this;
}

void Tallies::place(const std::string& capture, std::uint32_t visit, Numbering numbering,
                    bool sender_is_ace) {
  for (RuleTally& tally : rules_) {
    if (!tally.first) continue;
    tally.first->capture = capture;
    tally.first->visit = visit;
    tally.first->message = words_for(*tally.first, numbering);
    if (sender_is_ace) tally.exceptions_of_ace = tally.exceptions;
  }
}

Tallies& Tallies::operator+=(const Tallies& other) {
  for (std::size_t rule = 0; rule < kRuleCount; ++rule) rules_[rule] += other.rules_[rule];
  return *this;
}

}  // namespace acreplay::sender
