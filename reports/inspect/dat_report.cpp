#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "reports/inspect/file_summaries.h"
#include "reports/text/json_text.h"

namespace acreplay::inspect_report {
namespace {

std::string dat_edition(const auto& summary, std::uint32_t at_end_of_retail) {
  if (!summary.iteration) return "not stated";
  return fmt::format("iteration {}{}", *summary.iteration,
                     *summary.iteration == at_end_of_retail ? ", the end of retail" : "");
}

std::string dat_numbering(const DatSummary& summary) {
  if (!summary.numbering) return "late (assumed: its tables fit both equally)";
  return summary.numbering == Numbering::Late ? "late" : "2013";
}

std::string dat_contents(const DatSummary& summary) {
  const auto count = [&](DatType type, std::string_view singular, std::string_view plural = {}) {
    const auto found = summary.files_by_type.find(type);
    return counted(found == summary.files_by_type.end() ? 0 : found->second, singular, plural);
  };
  return labelled_row("motion",
                      count(DatType::MotionTable, "table") + ", " + count(DatType::Animation, "animation")) +
         labelled_row("models",
                      count(DatType::Setup, "setup") + ", " + count(DatType::Mesh, "mesh", "meshes")) +
         labelled_row("gameplay", count(DatType::CombatTable, "combat table") +
                                      (summary.has_chat_poses ? ", the chat poses" : ", no chat poses"));
}

std::string dat_damage_rows(const auto& summary, const TerminalStyle& style) {
  constexpr std::size_t kMostShown = 20;
  if (summary.damage.empty()) return labelled_row("damage", "none found");
  std::string text = style.paint(Tone::Bad, counted(summary.damage.size(), "place"));
  for (std::size_t i = 0; i < std::min(kMostShown, summary.damage.size()); ++i) {
    text += '\n' + printable(summary.damage[i]);
  }
  if (summary.damage.size() > kMostShown) text += "\n... --json lists them all";
  return labelled_row("damage", text);
}

Json dat_header_json(const DatHeader& header) {
  return {{"block_size", header.block_size},
          {"file_size", header.size},
          {"engine_version", header.engine_version},
          {"game_version", header.game_version},
          {"minor_version", header.minor_version}};
}

}  // namespace

std::string render_dat_summary(const DatSummary& summary, const TerminalStyle& style) {
  std::string text =
      fmt::format("{}: a portal dat of {} bytes\n", style.paint(Tone::Strong, printable(summary.name)),
                  with_commas(summary.size));
  text += labelled_row("edition", dat_edition(summary, 2072));
  text += labelled_row("numbering", dat_numbering(summary));
  text +=
      labelled_row("files", fmt::format("{} in blocks of {} bytes; {} compressed", with_commas(summary.files),
                                        summary.header.block_size, with_commas(summary.compressed.size())));
  text += dat_contents(summary);
  text += labelled_row("parsed", summary.parsed == summary.usable
                                     ? fmt::format("all {} of those", with_commas(summary.usable))
                                     : fmt::format("{} of those {}; the rest are checked when they are used",
                                                   with_commas(summary.parsed), with_commas(summary.usable)));
  return text + dat_damage_rows(summary, style);
}

std::string dat_summary_json(const DatSummary& summary) {
  Json by_type = Json::object(), compressed = Json::array();
  for (const auto& [type, count] : summary.files_by_type) by_type[fmt::format("0x{:02X}", raw(type))] = count;
  for (const DatId id : summary.compressed) compressed.push_back(fmt::format("0x{:08X}", raw(id)));
  const Json json{
      {"kind", "dat"},
      {"header", dat_header_json(summary.header)},
      {"iteration", summary.iteration ? Json(*summary.iteration) : Json()},
      {"numbering", summary.numbering == Numbering::Of2013 ? "2013" : "late"},
      {"numbering_assumed", !summary.numbering},
      {"directory",
       {{"files", summary.files},
        {"levels", summary.levels},
        {"nodes", summary.nodes},
        {"files_by_type", by_type},
        {"compressed", compressed}}},
      {"usable", summary.usable},
      {"parsed", summary.parsed},
      {"damage", summary.damage},
  };
  return json_text(json);
}

std::string render_dat_summary(const CellDatSummary& summary, const TerminalStyle& style) {
  std::string text =
      fmt::format("{}: a cell dat of {} bytes, for --land\n",
                  style.paint(Tone::Strong, printable(summary.name)), with_commas(summary.size));
  text += labelled_row("edition", summary.is_invented ? "the invented land, which holds no game data"
                                                      : dat_edition(summary, 982));
  text += labelled_row("files", fmt::format("{} in blocks of {} bytes", with_commas(summary.files),
                                            summary.header.block_size));
  const auto& range = summary.landblock_range;
  text += labelled_row("terrain", counted(summary.landblocks, "landblock") +
                                      (range ? fmt::format(", from {:04X} to {:04X}", raw(range->first) >> 16,
                                                           raw(range->second) >> 16)
                                             : ""));
  text +=
      labelled_row("on it", fmt::format("{} with objects or buildings; {}",
                                        counted(summary.infos, "landblock"), counted(summary.rooms, "room")));
  const bool is_all = summary.parsed == summary.landblocks + summary.infos + summary.rooms;
  text += labelled_row(
      "parsed",
      fmt::format("{} {}, which hold {} and {}", is_all ? "all" : "the first", with_commas(summary.parsed),
                  counted(summary.objects, "static object"), counted(summary.buildings, "building")));
  return text + dat_damage_rows(summary, style);
}

std::string dat_summary_json(const CellDatSummary& summary) {
  return json_text({{"kind", "cell_dat"},
                    {"header", dat_header_json(summary.header)},
                    {"iteration", summary.iteration ? Json(*summary.iteration) : Json()},
                    {"invented", summary.is_invented},
                    {"files", summary.files},
                    {"landblocks", summary.landblocks},
                    {"infos", summary.infos},
                    {"rooms", summary.rooms},
                    {"parsed", summary.parsed},
                    {"objects", summary.objects},
                    {"buildings", summary.buildings},
                    {"damage", summary.damage}});
}

}  // namespace acreplay::inspect_report
