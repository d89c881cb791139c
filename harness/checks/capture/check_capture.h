// `check CAPTURE`: compares a core with the results of retail's motion code that a capture holds.
// docs/reference/capture-evidence.md says what those are. No game data is needed.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decoders/capture/capture.h"
#include "decoders/io/progress.h"
#include "harness/checks/capture/findings.h"

namespace acreplay::capture_check {

struct CaptureCheckOptions {
  std::optional<std::string> client;  // By default every client is judged.
  Engine* port = nullptr;             // Borrowed. With none, the built-in core.
  unsigned threads = 0;               // For the built-in core. 0 is one for each processor.
  Warn warn = ignore_warning;
  Progress progress;
  EvidenceSet left_out;
  GameData data;                         // For movement. By default, the measured stand-in.
  std::shared_ptr<const GameLand> land;  // For the ground.
};

// A rule that one of the capture's own senders breaks, as an audit finds it.
struct SenderBreach {
  const catalogue::RetailRule* rule;
  sender::Side side;
  sender::Breach first;
  std::uint64_t exceptions;
  bool explains_difference;  // It is the likely cause of the first difference.
};

struct CaptureCheck {
  struct Part {
    std::string capture;
    BriefFindings findings;
    std::string error;  // Why it could not be read, if so.
  };

  std::string name;
  std::string engine;       // "the built-in core", or the port's command.
  std::vector<Part> parts;  // One for each capture of a folder or archive.
  Findings total;
  std::string data;  // The name of the user's, if movement ran on that.

  std::vector<PassedOver> passed_over;

  std::vector<SenderBreach> breaches;  // Filled in by the caller: see checks/audit/suspects.h.
  const SenderBreach* suspect() const {
    const auto found = std::ranges::find(breaches, true, &SenderBreach::explains_difference);
    return found == breaches.end() ? nullptr : &*found;
  }
};

// All that the check did not compare.
std::vector<Note> notes_on(const CaptureCheck& check);

// Of a capture, or of a folder or archive of them. Throws InputError if not one can be read.
CaptureCheck check_captures(const InputFile& file, const CaptureCheckOptions& options = {});
CaptureCheck check_capture(const Capture& capture, const CaptureCheckOptions& options = {});

}  // namespace acreplay::capture_check
