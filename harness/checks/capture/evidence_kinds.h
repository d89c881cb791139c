// The kinds of evidence that a capture holds.
#pragma once

#include "decoders/trace/trace.h"
#include "harness/checks/capture/questions.h"

namespace acreplay::capture_check {

consteval std::size_t interp_field(std::string_view name) { return *info(Function::Interp).find_field(name); }

struct EvidenceRow {
  EvidenceKind kind;
  std::string_view name, plural;
  // Retail's answer to a question, as an Interp line of only the fields that it shows.
  void (*write_answer)(const Question& question, LoggedCall& line);
};

// In the order of EvidenceKind. Counts, verdicts and reports are all made by going through these.
extern const std::array<EvidenceRow, kEvidenceKindCount> kEvidenceRows;

inline std::string_view name_of(EvidenceKind kind) { return kEvidenceRows[raw(kind)].name; }

}  // namespace acreplay::capture_check
