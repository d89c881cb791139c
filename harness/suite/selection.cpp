#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/io/wildcards.h"
#include "harness/suite/suite.h"

namespace acreplay::suite {
namespace {

bool name_fits(const Case& each, const std::string& pattern) {
  const std::string name = lowered(each.name), wanted = lowered(pattern);
  if (wanted.find_first_of("*?") == std::string::npos) return name.find(wanted) != std::string::npos;
  return fits_wildcards(name, wanted) || fits_wildcards(name, "*/" + wanted);
}

bool passes_filter(const Case& each, const CaseFilter& filter) {
  const auto has_tag = [&](const std::string& tag) {
    return std::ranges::count(each.settings.tags, lowered(tag)) > 0;
  };
  const auto fits = [&](const std::string& pattern) { return name_fits(each, pattern); };
  return (filter.names.empty() || std::ranges::count(filter.names, each.name) > 0) &&
         (filter.patterns.empty() || std::ranges::any_of(filter.patterns, fits)) &&
         (filter.tags.empty() || std::ranges::any_of(filter.tags, has_tag)) &&
         std::ranges::none_of(filter.skipped_tags, has_tag);
}

void require_case(const Suite& suite, const std::string& name) {
  if (std::ranges::binary_search(suite.cases, name, {}, &Case::name)) return;
  std::vector<std::string_view> names;
  names.reserve(suite.cases.size());
  for (const Case& each : suite.cases) names.emplace_back(each.name);
  const auto nearest = nearest_word(name, names);
  throw InputError(
      suite.folder, "there is no case " + in_quotes(name),
      nearest ? "did you mean " + in_quotes(*nearest) + '?' : "'acreplay run --list' names them");
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const auto index = parse_u32(trim(parts.front()));
  const auto count = parse_u32(trim(parts.back()));
  if (parts.size() != 2 || !index || !count || *index < 1 || *index > *count) {
    throw InputError("--shard", in_quotes(text) + " is not a shard",
                     "write I/N with I from 1 to N, such as 2/3");
  }
  return {*index, *count};
}

std::vector<Case> select_cases(const Suite& suite, const CaseFilter& filter) {
  for (const std::string& name : filter.names) require_case(suite, name);
  std::vector<Case> chosen;
  std::ranges::copy_if(suite.cases, std::back_inserter(chosen),
                       [&](const Case& each) { return passes_filter(each, filter); });
  return chosen;
}

std::vector<Case> shard_of(std::vector<Case> cases, Shard shard) {
  std::vector<Case> share;
  for (std::size_t i = shard.index - 1; i < cases.size(); i += shard.count)
    share.push_back(std::move(cases[i]));
  return share;
}

}  // namespace acreplay::suite
