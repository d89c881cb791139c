// What `inspect` says of a scenario and of motion data.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>

#include "core/motion_data.h"
#include "decoders/dat/summary.h"
#include "decoders/land/cell_summary.h"
#include "decoders/land/transition_table.h"
#include "decoders/scenario/scenario.h"
#include "decoders/trace/trace.h"
#include "harness/sources/gameplay/swing_hits.h"
#include "reports/text/style.h"

namespace acreplay::inspect_report {

// Counts the steps that it is sent.
class ScenarioSummary final : public ScenarioSink {
 public:
  void begin(const ScenarioHeader& header) override { header_ = header; }
  void step(const Step& step) override;

  std::string text(const std::string& name) const;
  std::string json() const;

 private:
  ScenarioHeader header_;
  std::map<std::string, std::uint64_t, std::less<>> verbs_;
  std::set<ObjectId> objects_;
  std::uint64_t ticks_ = 0;
  double seconds_ = 0;
};

std::string motion_set_text(const std::string& name, const MotionLibrary& library);
std::string motion_set_json(const MotionLibrary& library);

// A dat's summary, for a terminal and as JSON.
std::string render_dat_summary(const DatSummary& summary, const TerminalStyle& style);
std::string dat_summary_json(const DatSummary& summary);
std::string render_dat_summary(const CellDatSummary& summary, const TerminalStyle& style);
std::string dat_summary_json(const CellDatSummary& summary);

std::string table_summary_text(const tables::TransitionTable& table);
std::string table_summary_json(const tables::TransitionTable& table);

// What `inspect` says of a log or trace.
std::string log_summary_text(const Trace& trace);
std::string log_summary_json(const Trace& trace);

// What `hits` prints.
std::string swings_text(std::span<const gameplay::Swing> swings, Numbering numbering);
std::string swings_json(std::span<const gameplay::Swing> swings, Numbering numbering);

}  // namespace acreplay::inspect_report
