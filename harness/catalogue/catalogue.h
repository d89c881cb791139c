// The catalogue of retail's rules, from retail-rules.txt, and of its functions' addresses.
// These are not the rules of a `--rules` file, which are the user's own.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace acreplay::catalogue {

struct RetailFunction {
  struct Address {
    std::uint32_t of_2013 = 0;  // In 11.4186.
    std::uint32_t of_last = 0;  // In 11.6096.
    bool is_predicted = false;  // The function changed between the two, so the second is less certain.
  };

  std::string_view name;
  std::vector<Address> addresses;  // Several if it is overloaded.
};

enum class Side : std::uint8_t { Client, Server };
inline constexpr std::array kSides{Side::Client, Side::Server};
constexpr std::string_view name_of(Side side) { return side == Side::Client ? "client" : "server"; }

// What only a rule about messages has. `audit` judges a capture's senders by these.
struct AuditRuleFacts {
  std::optional<Side> side;  // None if it binds both.
  bool is_habit = false;     // Retail keeps it, but need not: a breach only warns.
  std::string_view harm;
  std::string_view judged;  // When, if not always.

  bool binds(Side sender) const { return side.value_or(sender) == sender; }
  std::string_view kind() const { return is_habit ? "habit" : "must"; }
};

struct RetailRule {
  struct Departure {
    std::string_view port, how;
  };

  std::string_view name, topic, sentence;
  std::vector<const RetailFunction*> functions;  // It lies mainly in the first. A server's may have none.
  std::string_view in_capture, in_log;           // What shows it there; empty if nothing does.
  std::vector<std::string_view> ports_that_agree;
  std::vector<Departure> departures;
  std::vector<std::string_view> cases;  // A * stands for any ending.
  std::optional<AuditRuleFacts> audit_facts;

  bool is_seen_in_retail() const { return !in_capture.empty() || !in_log.empty(); }
};

std::span<const RetailRule> all_rules();
// They come in this order.
std::span<const RetailRule> motion_rules();
std::span<const RetailRule> collision_rules();
std::span<const RetailRule> sender_rules();
std::span<const RetailFunction> all_functions();

// In any letter case. Null if there is none.
const RetailRule* find_rule(std::string_view name);
// `Class::function`; or, without its class, all of that name.
std::vector<const RetailFunction*> find_functions(std::string_view name);
std::vector<const RetailRule*> rules_in(const RetailFunction& function);

}  // namespace acreplay::catalogue
