#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/scenario/keys.h"
#include "reports/inspect/file_summaries.h"
#include "reports/text/json_text.h"

namespace acreplay::inspect_report {
namespace {

std::string swing_name(Motion motion, Numbering numbering) { return key_text(&motion, numbering); }

}  // namespace

std::string swings_text(std::span<const gameplay::Swing> swings, Numbering numbering) {
  const auto start_of_row = [](std::string_view style, std::string_view motion, std::string_view length) {
    return fmt::format("{:<21} {:<20} {:>8}  ", style, motion, length);
  };
  std::string text = start_of_row("style", "swing", "length") + " hits at  tick  frame  of animation\n";
  for (const gameplay::Swing& swing : swings) {
    std::string start = start_of_row(swing_name(swing.style, numbering), swing_name(swing.motion, numbering),
                                     fmt::format("{:.3f} s", swing.seconds));
    if (swing.hits.empty()) text += start + "   never\n";
    for (const gameplay::SwingHit& hit : swing.hits) {
      text += fmt::format("{}{:6.3f} s  {:4}  {:5}  0x{:08X}\n", start, hit.seconds,
                          gameplay::tick_at(hit.seconds), hit.frame, raw(hit.anim));
      start.assign(start.size(), ' ');
    }
  }
  return text;
}

std::string swings_json(std::span<const gameplay::Swing> swings, Numbering numbering) {
  auto listed = Json::array();
  for (const gameplay::Swing& swing : swings) {
    auto hits = Json::array();
    for (const gameplay::SwingHit& hit : swing.hits) {
      hits.push_back({{"seconds", hit.seconds},
                      {"tick", gameplay::tick_at(hit.seconds)},
                      {"frame", hit.frame},
                      {"anim", fmt::format("0x{:08X}", raw(hit.anim))}});
    }
    listed.push_back({{"style", swing_name(swing.style, numbering)},
                      {"motion", swing_name(swing.motion, numbering)},
                      {"seconds", swing.seconds},
                      {"hits", hits}});
  }
  return json_text(Json{{"swings", listed}});
}

}  // namespace acreplay::inspect_report
