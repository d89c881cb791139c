#include <fmt/core.h>

#include "decoders/io/text.h"
#include "harness/checks/capture/check_capture.h"

namespace acreplay::capture_check {
namespace {

void note_cannot_tell(const Findings& found, std::vector<Note>& notes) {
  constexpr std::array<std::string_view, kCannotTellCount> kMeanings{
      "it is not certain which keys came before", "the server was moving the player",
      "nothing else confirms it", "the port does not report it"};
  for (const EvidenceRow& row : kEvidenceRows) {
    for (std::uint8_t reason = 0; reason < kCannotTellCount; ++reason) {
      const std::size_t count = found[row.kind].cannot_tell_frames[reason].size();
      if (count == 0) continue;
      notes.push_back({Note::Kind::CannotTell,
                       fmt::format("{}: {}", name_of(CannotTell{reason}), kMeanings[reason]), count,
                       std::string(row.name)});
    }
  }
}

}  // namespace

std::vector<Note> notes_on(const CaptureCheck& check) {
  using enum Note::Kind;
  const Findings& found = check.total;
  std::vector<Note> notes;
  const auto count = [&](Note::Kind kind, const std::string& reason, std::uint64_t number, const char* unit) {
    if (number > 0) add_note(notes, {kind, printable(reason), number, unit});
  };
  for (const CaptureCheck::Part& part : check.parts)
    count(Unaccounted, part.capture + ": " + part.error, part.error.empty() ? 0 : 1, "file");
  for (const PassedOver& file : check.passed_over) {
    file.problem.empty() ? count(LeftOut, "files that are no capture", 1, "file")
                         : count(Unaccounted, file.name + ": " + file.problem, 1, "file");
  }
  note_cannot_tell(found, notes);
  count(Note::Kind::CannotTell, "the player is not known", found.without_player, "visit");
  count(Assumed, "play had begun: the player is whoever gets the game events", found.in_mid_play, "visit");
  count(LeftOut, "messages with an impossible number or a repeated order", found.unusable, "message");
  count(LeftOut, "what is damaged or cut, as 'acreplay inspect' shows", found.damaged, "packet");
  count(LeftOut, "the end of a file that is cut short", found.cut_short, "capture");
  count(Skipped,
        "fields that the port does not report: " +
            join_words(field_names(Function::Interp, found.unreported_fields)),
        static_cast<std::uint64_t>(std::popcount(found.unreported_fields)), "field");
  if (found.compared() == 0) return notes;
  notes.push_back(
      {LeftOut,
       "everything below the interpreter (links, queues, frames, the order of calls), and other objects"});
  notes.push_back(
      {Assumed, "run rate, jump height and style are taken from the capture. No game data is used"});
  return notes;
}

}  // namespace acreplay::capture_check
