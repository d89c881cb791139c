#include "reports/inspect/file_summaries.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/scenario/verbs.h"
#include "reports/text/json_text.h"
#include "reports/text/style.h"

namespace acreplay::inspect_report {
namespace {

const char* numbering_word(const ScenarioHeader& header) {
  return header.numbering == Numbering::Late ? "late" : "2013";
}
std::string_view stand_in_word(const ScenarioHeader& header) { return kStandInNames[raw(header.stand_in)]; }

struct TableCounts {
  std::size_t links = 0;
  std::set<AnimId> missing_animations;

  TableCounts(const MotionTable& table, const MotionLibrary& library) {
    const auto look_for = [&](const auto& entries) {
      for (const auto& [key, entry] : entries) {
        for (const AnimData& anim : entry.anims) {
          if (library.animation(anim.id) == nullptr) missing_animations.insert(anim.id);
        }
      }
    };
    look_for(table.cycles);
    for (const auto& [key, destinations] : table.links) {
      links += destinations.size();
      look_for(destinations);
    }
  }
};

}  // namespace

void ScenarioSummary::step(const Step& step) {
  if (const auto* directive = std::get_if<Directive>(&step.statement)) ++verbs_[directive->verb];
  const auto* input = std::get_if<Input>(&step.statement);
  if (input == nullptr) return;
  ++verbs_[std::string(verb_name(input->verb))];
  if (std::holds_alternative<verb::Spawn>(input->verb)) objects_.insert(input->object);
  if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) {
    ticks_ += tick->count;
    seconds_ += tick->count * tick->dt;
  }
}

std::string ScenarioSummary::text(const std::string& name) const {
  std::string verbs;
  for (const auto& [verb, count] : verbs_)
    verbs += fmt::format("{}{:>7} {}", verbs.empty() ? "" : "\n", with_commas(count), verb);
  return printable(name) + ": a scenario\n\n" +
         labelled_row("header", fmt::format("numbering {}, standin {}", numbering_word(header_),
                                            stand_in_word(header_))) +
         labelled_row("objects", with_commas(objects_.size())) +
         labelled_row("time", fmt::format("{}, {:.2f} s", counted(ticks_, "tick"), seconds_)) +
         labelled_row("verbs", verbs.empty() ? "none" : verbs);
}

std::string ScenarioSummary::json() const {
  const Json summary{{"kind", "scenario"},
                     {"numbering", numbering_word(header_)},
                     {"standin", stand_in_word(header_)},
                     {"objects", objects_.size()},
                     {"ticks", ticks_},
                     {"seconds", seconds_},
                     {"verbs", verbs_}};
  return json_text(summary);
}

std::string motion_set_text(const std::string& name, const MotionLibrary& library) {
  std::string text =
      fmt::format("{}: motion data, {}\n\n", printable(name), counted(library.table_ids().size(), "table"));
  for (const TableId id : library.table_ids()) {
    const MotionTable& table = *library.table(id);
    const TableCounts counts(table, library);
    text += fmt::format("  0x{:08X}  {}, {}, {}, {}", raw(id), counted(table.style_defaults.size(), "style"),
                        counted(table.cycles.size(), "cycle"), counted(table.modifiers.size(), "modifier"),
                        counted(counts.links, "link"));
    if (const std::size_t missing = counts.missing_animations.size())
      text += "; " + counted(missing, "animation") + " missing";
    text += '\n';
  }
  return text;
}

std::string motion_set_json(const MotionLibrary& library) {
  Json tables = Json::array();
  for (const TableId id : library.table_ids()) {
    const MotionTable& table = *library.table(id);
    const TableCounts counts(table, library);
    tables.push_back({{"id", fmt::format("0x{:08X}", raw(id))},
                      {"styles", table.style_defaults.size()},
                      {"cycles", table.cycles.size()},
                      {"modifiers", table.modifiers.size()},
                      {"links", counts.links},
                      {"missing_animations", counts.missing_animations.size()}});
  }
  return json_text(Json{{"kind", "motion-json"}, {"tables", tables}});
}

}  // namespace acreplay::inspect_report
