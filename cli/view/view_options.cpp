#include "cli/view/view_options.h"

#include "cli/options/settings_option.h"
#include "decoders/io/input_error.h"

namespace acreplay::cli::inline view {

void ViewOptions::add_to(Command& command) {
  command.describe("Show a replay in a window or as a picture, and sign cases off",
                   "acreplay view play.pcap\n"
                   "acreplay view play.pcap --frame 66\n"
                   "acreplay view door.scn --port ./my-port --sheet door.png\n"
                   "acreplay view walk.scn --png walk.png --tick 40\n"
                   "acreplay view moves.tsv --port ./my-port --png move.png\n"
                   "acreplay view --signoff");
  command.option("INPUT", input,
                 "A scenario, capture, log or table of transitions; with --signoff, a suite (default: the "
                 "built-in one)");
  const Option expected =
      command.option("--against", against, "Show this trace or log as the expected side").value_name("TRACE");
  add_settings(command, settings, checks::kCheckSettings | checks::kAuditSettings);
  const Option actual =
      command.option("--recorded", recorded, "Show this trace, which a port wrote, as the actual side")
          .value_name("TRACE")
          .excludes(command.find("--port"));
  command.option("--setup", setups, "Draw the objects of a motion table with this model of the dat")
      .value_name("TABLE=SETUP");
  const Option picture =
      command.option("--png", png, "Write one tick as a picture, with no display").value_name("FILE");
  command.option("--tick", tick, "The tick to show (default: where it first goes wrong)").value_name("N");
  command.option("--frame", frame, "The frame of a capture to show, as check and audit number it")
      .value_name("N")
      .excludes(command.find("--tick"));
  command.option("--row", row, "The transition of a table to show (default: the first that differs)")
      .value_name("NAME")
      .excludes(command.find("--tick"))
      .excludes(command.find("--frame"));
  const Option contact =
      command.option("--sheet", sheet, "Write a sheet of small pictures from start to end, with no display")
          .value_name("FILE");
  command.option("--size", size, "Of the window, the picture or the sheet (default: 1280x720)")
      .value_name("WxH");
  command.flag("--panels", panels, "Put the window's panels and timeline in the --png picture");
  command.flag("--ghost", ghost, "Lay the expected side over the actual one, not beside it");
  command.flag("--interpolate", interpolate, "Blend between animation frames, as retail does not");

  command.flag("--signoff", signoff, "Walk through the cases that need a sign-off")
      .excludes(expected)
      .excludes(actual)
      .excludes(picture)
      .excludes(contact);
  command.flag("--all", all, "With --signoff: those that are approved already, too");
  command.option("--case", cases, "With --signoff: only this case").value_name("NAME");
  command.option("--db", db, "With --signoff: the database (default: .acreplay/reports.db)")
      .value_name("FILE");
  command.option("--label", label, "With --signoff: the build that is shown (default: the git commit)")
      .value_name("BUILD");
  command.option("--who", who, "With --signoff: who looks (default: the login name)").value_name("NAME");
}

void ViewOptions::check() const {
  if (!signoff && !input)
    throw InputError("", "there is nothing to show", "name a scenario, capture or log, or give --signoff");
  if (!signoff && (all || !cases.empty() || db || label || who)) {
    throw InputError("", "--all, --case, --db, --label and --who are for sign-off", "add --signoff");
  }
  if (panels && !png) throw InputError("", "--panels is for a picture", "add --png FILE");
}

}  // namespace acreplay::cli::inline view
