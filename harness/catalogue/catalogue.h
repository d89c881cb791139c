// The catalogue of retail's rules, from retail-rules.txt, and of its functions' addresses.
// These are not the rules of a `--rules` file, which are the user's own.
#pragma once

#include <cstdint>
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

struct RetailRule {
  struct Departure {
    std::string_view port, how;
  };

  std::string_view name, topic, sentence;
  std::vector<const RetailFunction*> functions;  // Never empty. It lies mainly in the first.
  std::string_view in_capture, in_log;           // What shows it there; empty if nothing does.
  std::vector<std::string_view> ports_that_agree;
  std::vector<Departure> departures;
  std::vector<std::string_view> cases;  // A * stands for any ending.

  bool is_seen_in_retail() const { return !in_capture.empty() || !in_log.empty(); }
};

std::span<const RetailRule> all_rules();
std::span<const RetailFunction> all_functions();

// In any letter case. Null if there is none.
const RetailRule* find_rule(std::string_view name);
// `Class::function`; or, without its class, all of that name.
std::vector<const RetailFunction*> find_functions(std::string_view name);
std::vector<const RetailRule*> rules_in(const RetailFunction& function);

}  // namespace acreplay::catalogue
