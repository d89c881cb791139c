#include "harness/suite/limits_of_run.h"

#include <fmt/format.h>

#include <set>

#include "decoders/io/hash.h"
#include "decoders/io/text.h"

namespace acreplay::suite {
namespace {

class LimitLines {
 public:
  explicit LimitLines(std::string_view text) {
    for (const std::string_view line : split(text, '\n')) {
      if (!line.empty() && line != "level = calls") lines.insert(line);
    }
  }

  static std::string_view key_of(std::string_view line) { return line.substr(0, line.find(' ')); }
  bool has_key(std::string_view key) const { return std::ranges::count(lines, key, key_of) > 0; }

  std::set<std::string_view> lines;
};

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, key) > 0;
}

// Whether the failure may have had this limit too, though its record cannot say so.
bool may_have_had(const LimitLines& then, std::string_view key) {
  const bool is_kept_settings = then.has_key("data");
  if (is_among(key, {"lacks", "skipped"})) return is_kept_settings || then.has_key("failed");
  if (key == "data_hash") return is_kept_settings && !then.lines.contains("data = builtin");
  return is_kept_settings &&
         (key == "rules" ? then.has_key(key) : is_among(key, {"client", "patterns", "whole", "window"}));
}

}  // namespace

std::string limits_of(const checks::Settings& settings) {
  std::string text;
  for (const checks::SettingRow& row : checks::setting_rows()) {
    if (checks::kPortSettings.has(row.id) || row.id == checks::Setting::Data) continue;
    for (const std::string& value : row.values_in(settings)) {
      if (row.id == checks::Setting::Level && value == name_of(Level::Calls)) continue;
      // A cell dat is too large to hash for each case.
      text += fmt::format("{} = {}\n", row.name,
                          row.value_name == "FILE" && row.id != checks::Setting::Land
                              ? hash_of_file(InputFile(value))
                              : printable(value));
    }
  }
  return text;
}

std::string limits_of(const CaseRun& run) {
  std::string text = limits_of(run.plan->check.settings);
  if (!run.plan->data_hash.empty()) text += "data_hash = " + run.plan->data_hash + '\n';
  for (const checks::Outcome& outcome : run.checks.outcomes) {
    if (outcome.failure) text += "failed = yes\n";
    if (outcome.is_skipped) text += "skipped = " + printable(outcome.why_inconclusive) + '\n';
    for (const FunctionInfo& each : kFunctions) {
      // A port of version 0.1.0 lacked this too, though its failures could not say so.
      if (each.function == Function::BodyState) continue;
      if (outcome.lacking.functions.has(each.function)) text += fmt::format("lacks = {}\n", each.name);
      for (const std::string_view field :
           field_names(each.function, outcome.lacking.fields.of(each.function)))
        text += fmt::format("lacks = {}.{}\n", each.name, field);
    }
  }
  return text;
}

bool compares_as_much(std::string_view now_text, std::string_view then_text) {
  const LimitLines now(now_text), then(then_text);
  const auto was_a_limit = [&](std::string_view line) {
    const std::string_view key = LimitLines::key_of(line);
    const bool lacked_the_function = key == "lacks" && then.lines.contains(line.substr(0, line.find('.')));
    // A later release may add a cure to the reason.
    const bool was_skipped = key == "skipped" && std::ranges::any_of(then.lines, [&](std::string_view old) {
                               return line.starts_with(std::string(old) + ". ");
                             });
    return then.lines.contains(line) || was_skipped || key == "strict" || lacked_the_function ||
           (key == "only" && then.has_key(key)) || may_have_had(then, key);
  };
  // Without one of these, something else is compared, or less.
  const auto still_holds = [&](std::string_view line) {
    const std::string_view key = LimitLines::key_of(line);
    const bool must_stay = key == "only" ? now.has_key(key)
                                         : is_among(key, {"data_hash", "client", "patterns", "traced",
                                                          "whole", "audit", "strict", "land", "objects"});
    return !must_stay || now.lines.contains(line);
  };
  return std::ranges::all_of(now.lines, was_a_limit) && std::ranges::all_of(then.lines, still_holds);
}

}  // namespace acreplay::suite
