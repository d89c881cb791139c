// What `check` and `audit` say of the input that is shown, and where in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decoders/io/progress.h"
#include "decoders/scenario/scenario.h"
#include "harness/engine/game_data.h"
#include "viewer/playback/capture_frames.h"
#include "viewer/playback/text_line.h"

namespace acreplay::checks {
class Checker;
struct Settings;
}  // namespace acreplay::checks

namespace acreplay::viewer::inline playback {

struct Finding {
  enum class Kind : std::uint8_t {
    Keys,  // An echo or a jump.
    Movement,
    Line,  // Of a log, or an `expect`.
    Audit,
    Habit,  // An audit's warning.
  };

  Kind kind{};
  std::uint32_t line = 0;  // In the input; of a capture, the frame.
  std::string words;
  ObjectId object{};
  Tick tick = 0;

  bool fails() const { return kind != Kind::Habit; }
  bool is_of_audit() const { return kind == Kind::Audit || kind == Kind::Habit; }
};

struct InputCheck {
  Verdict verdict = Verdict::Inconclusive;
  std::string words;
  std::uint32_t first_line = 0;  // That `check` reports; 0 if it names none.
  std::vector<TextLine> asides;
  std::vector<Finding> findings;  // With no ticks yet.
};

struct CheckRequest {
  const InputFile& input;
  const checks::Settings& settings;
  const GameData& data;
  checks::Checker& checker;
  Progress progress;
};

// The verdict is of all that the settings choose. The findings, an audit's too, are of the visit `shown`.
InputCheck check_shown_capture(const CheckRequest& request, const std::optional<std::string>& shown);
// Of a log, or of a scenario that has `expect` lines.
InputCheck check_shown_text(const CheckRequest& request);

// Gives each its tick and its object, and sorts them.
std::vector<Finding> placed_in_time(std::vector<Finding> findings, const Scenario& scenario,
                                    const CaptureFrames& frames);

}  // namespace acreplay::viewer::inline playback
