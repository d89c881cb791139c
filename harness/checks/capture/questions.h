// A capture's echoes and jumps as questions for a core: a scenario that asks them, and retail's answers.
// All of it follows from the capture alone, so a wrong core cannot choose what it is compared with.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/motion_data.h"
#include "decoders/scenario/scenario.h"
#include "decoders/trace/trace.h"
#include "harness/checks/capture/evidence_kinds.h"

namespace acreplay::capture_check {

consteval std::size_t interp_field(std::string_view name) { return *info(Function::Interp).find_field(name); }

// These kinds are asked about in one scenario, and answered by Interp lines.
inline constexpr std::array kKindsOfKeys{EvidenceKind::Echo, EvidenceKind::Jump};

// Why an echo or a jump cannot be judged. The first that applies is given.
enum class CannotTell : std::uint8_t {
  Unpaired,       // It is not known which keys it answers.
  ServerControl,  // The server was moving the player.
  RunRate,        // It depends on a run rate that nothing else confirms.
  Skipped,        // The port does not report what it needs.
};
inline constexpr std::size_t kCannotTellCount = raw(CannotTell::Skipped) + 1;

struct Question {
  EvidenceKind kind{};
  std::uint32_t frame = 0;  // Of the echo or the Jump.
  std::optional<CannotTell> cannot_tell;

  // The rest is known unless it is unpaired.
  std::uint32_t id = 0;        // Of its probe_interp.
  std::size_t first_step = 0;  // The steps that its message became.
  std::size_t probe_step = 0;
  std::uint32_t keys_frame = 0;  // Of the MoveToState that it answers or follows.
  KeysSent sent;
  float run_rate = 1;
  from_capture::AxisKeys keys_before;  // Of an echo, as is the next.
  Movement echoed;
  std::uint32_t keys_event = 0, echo_event = 0;  // Of an echo too: their places in the log.
  JumpSent jump;
  bool run_key_moved = false;  // The MoveToState after this jump has another hold key.

  // An Interp line of only the fields that retail shows. Its line is the frame.
  LoggedCall retail_answer() const;
};

// Such a line as a scenario's `expect`.
std::string expect_line_for(const LoggedCall& answer, ObjectId player, Numbering numbering);

struct Questions {
  Scenario scenario;
  std::vector<Question> list;  // By frame.
};

Questions questions_in(const PlayerLog& log, const EchoPairing& pairing);
// Without the scenario, so their steps mean nothing.
std::vector<Question> bare_questions_in(const PlayerLog& log, const EchoPairing& pairing);

// The data to run it on: one table that refuses no key, since the real tables are not being tested.
MotionSet motion_data_for(const Scenario& scenario);
inline constexpr TableId kEvidenceTable{0x09000001};

}  // namespace acreplay::capture_check
