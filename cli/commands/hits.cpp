#include <fmt/format.h>

#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "decoders/io/text.h"
#include "decoders/scenario/keys.h"
#include "reports/inspect/file_summaries.h"

namespace acreplay::cli {
namespace {

struct HitsOptions {
  std::optional<std::string> motion, style, numbering;
  std::string table = "0x09000001";
  double speed = 1;
  bool json = false;
  checks::Settings settings;
};

std::optional<Motion> motion_argument(const std::string& name, const std::optional<std::string>& text,
                                      Numbering numbering) {
  try {
    return text ? std::optional(read_motion(*text, numbering)) : std::nullopt;
  } catch (const BadLine& bad) {
    throw InputError(name, bad.what(), bad.cure);
  }
}

ExitCode hits(const HitsOptions& options) {
  const GameData data = checks::real_data_of(options.settings, warn);
  Numbering numbering = data.dat() ? data.dat()->numbering() : Numbering::Of2013;
  if (options.numbering) numbering = *options.numbering == "late" ? Numbering::Late : Numbering::Of2013;
  const MotionTable* table = data.library().table(TableId{parse_hex32(options.table).value_or(0)});
  if (table == nullptr) {
    throw InputError("--table",
                     fmt::format("{} has no motion table {}", data.name(), in_quotes(options.table)),
                     "write its id in hex, such as 0x09000001");
  }
  const std::vector<gameplay::Swing> swings = gameplay::find_swings(
      *table, data.library(),
      {motion_argument("MOTION", options.motion, numbering),
       motion_argument("--style", options.style, numbering), static_cast<float>(options.speed)});
  if (swings.empty() && options.motion) {
    throw InputError("MOTION",
                     fmt::format("table {} has no action {}{}", options.table, in_quotes(*options.motion),
                                 options.style ? " in that style" : ""),
                     "leave it out to list the table's swings");
  }
  print(options.json ? inspect_report::swings_json(swings, numbering)
                     : inspect_report::swings_text(swings, numbering));
  if (data.is_built_in())
    note("these times are from the invented stand-in data; give --data client_portal.dat for the game's");
  return ExitCode::Ok;
}

}  // namespace

void define_hits(Command& command) {
  const auto options = std::make_shared<HitsOptions>();
  command.describe(
      "List the animation frames and times at which a swing hits",
      "acreplay hits ThrustMed --speed 1.3\nacreplay hits --table 0x09000001 --data client_portal.dat");
  command.option("MOTION", options->motion, "The swing; by default all of the table's");
  command.option("--table", options->table, "The motion table; by default the human's, 0x09000001")
      .value_name("ID");
  command.option("--style", options->style, "Only in this style, such as SwordCombat").value_name("STYLE");
  command.option("--speed", options->speed, "The attack speed").between(0.01, 100);
  command
      .option("--numbering", options->numbering,
              "Which client's command names to use (default: the dat's, or else 2013)")
      .one_of({"2013", "late"});
  command.flag("--json", options->json, "Print one JSON object");
  add_settings(command, options->settings, {checks::Setting::Data});
  command.on_run([options] { return hits(*options); });
}

}  // namespace acreplay::cli
