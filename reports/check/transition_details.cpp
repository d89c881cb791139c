#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "harness/checks/transitions/transition_words.h"
#include "reports/check/details.h"
#include "reports/check/movement_details.h"

namespace acreplay::check_report {
namespace {

using transitions::RowDifference;

std::string rule_name_of(const RowDifference& difference) {
  return difference.rule ? std::string(transitions::entry_of(*difference.rule).name) : "";
}

// The commonest first.
std::string rows_by_rule(const transitions::TableCheck& check, const TerminalStyle& style) {
  std::map<std::string, std::vector<const RowDifference*>> by_rule;
  for (const RowDifference& each : check.differences) by_rule[rule_name_of(each)].push_back(&each);
  std::vector<std::pair<std::string, std::vector<const RowDifference*>>> sorted(by_rule.begin(),
                                                                                by_rule.end());
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const auto& each) { return each.first.empty() ? 0 : each.second.size(); });
  std::vector<std::string> phrases;
  phrases.reserve(sorted.size());
  for (const auto& [rule, rows] : sorted)
    phrases.push_back(fmt::format("{} {} (as {})", with_commas(rows.size()),
                                  rule.empty() ? "with no clear rule" : rule,
                                  printable(rows.front()->row.name)));
  return phrases_in_lines(phrases, style);
}

std::string rules_acting_in(const collision::Story& story) {
  std::vector<std::string_view> names;
  names.reserve(story.events.size());
  for (const collision::Story::Event& event : story.events)
    names.push_back(transitions::entry_of(event.rule).name);
  return names.empty() ? ""
                       : "it is not clear which is broken; these apply to this row: " + join_words(names);
}

std::string row_and_ends(const transitions::TableCheck& check, const TerminalStyle& style) {
  const RowDifference& first = check.differences.front();
  return style.prose_row("input",
                         fmt::format("line {}: {}", first.row.line, transitions::words_of(first.row.asked))) +
         style.prose_row("where", transitions::place_in_words(check.story, first.rule)) +
         style.prose_row("expected", transitions::columns_in_words(first.row.end, first.columns)) +
         style.prose_row("actual",
                         first.actual ? transitions::columns_in_words(*first.actual, first.columns) : "");
}

std::string view_command(const transitions::TableCheck& check) {
  return printable(fmt::format("acreplay view {} --row {}{}", shell_word(check.name),
                               shell_word(check.differences.front().row.name), check.options));
}

Json end_json(const tables::EndValues& end, tables::EndColumns columns, Json line) {
  const std::string text = transitions::columns_in_words(end, columns);
  return {{"line", std::move(line)},
          {"function", info(Function::CPhysicsObj_transition).name},
          {"call", text},
          {"text", text}};
}

Json row_difference_json(const RowDifference& difference) {
  return {{"expected", end_json(difference.row.end, difference.columns, difference.row.line)},
          {"actual", difference.actual ? end_json(*difference.actual, difference.columns, nullptr) : Json()},
          {"fields", tables::names_of(difference.columns)},
          {"name", difference.row.name},
          {"difference", difference.words()},
          {"rule_name", difference.rule ? Json(rule_name_of(difference)) : Json()}};
}

}  // namespace

Brief brief_of(const transitions::TableCheck& check, const TerminalStyle& style) {
  Brief brief{.amount = counted(check.compared, "transition"),
              .tested = core_or_port(check.tested),
              .remark = and_so_many_differ(check.differing)};
  if (check.differences.empty()) return brief;
  const RowDifference& first = check.differences.front();
  brief.headline = fmt::format("in the transition '{}', {}", printable(first.row.name), first.words());
  brief.rows = row_and_ends(check, style);
  brief.next = first.rule ? "" : view_command(check);
  return brief;
}

std::string detail_rows(const transitions::TableCheck& check, const TerminalStyle& style) {
  std::string text = labelled_row("land", printable(check.land));
  if (check.differences.empty() || check.failure) return text;
  const RowDifference& first = check.differences.front();
  text += '\n' +
          style.prose_row("first", fmt::format("{}, line {}: {}", printable(first.row.name), first.row.line,
                                               first.words())) +
          row_and_ends(check, style) + labelled_row("see it", view_command(check));
  if (check.differing > 1) text += labelled_row("all rows", rows_by_rule(check, style));
  return first.rule || !first.actual ? text : text + style.prose_row("rule", rules_acting_in(check.story));
}

void add_details(const transitions::TableCheck& check, Json& json) {
  json["land"] = check.land;
  json["differences"] = Json::array();
  for (const RowDifference& difference : check.differences)
    json["differences"].push_back(row_difference_json(difference));
  if (check.differences.empty() || check.failure) return;
  json["first"] = json["differences"].front();
  json["first"]["where"] = transitions::place_in_words(check.story, check.differences.front().rule);
}

std::string ground_rows(const capture_check::GroundFindings& found, const TerminalStyle& style) {
  if (found.misses.empty()) return "";
  const capture_check::GroundMiss& first = found.misses.front();
  return style.prose_row("ground", fmt::format("in frame {} of {} the player stands in {}, but {}",
                                               first.frame, printable(first.capture),
                                               transitions::words_of(first.reported), first.words())) +
         scenery_hint_row(first, style) + '\n';
}

std::string scenery_hint_row(const capture_check::GroundMiss& miss, const TerminalStyle& style) {
  if (!miss.is_above_the_ground()) return "";
  return style.prose_row("hint", "trees and rocks are not in the land, so the player may be standing on one");
}

Json ground_miss_json(const capture_check::GroundMiss& miss) {
  const auto side = [](Json line, const std::string& text) {
    return Json{{"line", std::move(line)},
                {"function", info(Function::Land_Position).name},
                {"call", text},
                {"text", text}};
  };
  return {{"expected", side(miss.frame, transitions::words_of(miss.reported))},
          {"actual", miss.ground ? side(nullptr, transitions::words_of(*miss.ground)) : Json()},
          {"fields", {miss.ground && miss.ground->cell != miss.reported.cell ? "cell" : "z"}},
          {"kind", "ground"},
          {"capture", miss.capture},
          {"frame", miss.frame},
          {"difference", miss.words()}};
}

}  // namespace acreplay::check_report
