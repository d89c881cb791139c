#include "harness/engine/engine.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/scenario/entry_lines.h"
#include "harness/engine/replayer.h"

namespace acreplay::inline engine {

std::string PortFailure::signature() const {
  constexpr std::array kWords{"the port crashed",
                              "the port hung",
                              "the port's output had no end",
                              "the port's output could not be read",
                              kNoTraceCause,
                              kNeverStartedCause};
  return kWords[raw(kind)];
}

std::string PortFailure::text() const {
  constexpr std::size_t kMostLines = 15;
  std::vector<std::string_view> lines = split(errors, '\n');
  std::erase_if(lines, [](std::string_view each) { return each.empty() || each == "\r"; });
  std::string result = printable(what);
  if (!line.empty()) result += "\n> " + printable(line.substr(0, 300));
  if (!lines.empty()) result += line.empty() ? "; its standard error ends:" : "\nits standard error ends:";
  for (std::size_t i = lines.size() - std::min(lines.size(), kMostLines); i < lines.size(); ++i) {
    result += "\n| " + printable(lines[i].substr(0, std::min<std::size_t>(lines[i].find('\r'), 300)));
  }
  return result;
}

std::optional<std::size_t> Replay::step_of_call(std::size_t call) const {
  const auto later = std::ranges::upper_bound(calls_before, call);
  if (later == calls_before.begin()) return std::nullopt;
  return static_cast<std::size_t>(later - calls_before.begin()) - 1;
}

std::optional<std::string> Replay::skip_reason() const {
  if (unsupported_verbs.empty()) return std::nullopt;
  const std::vector<std::string_view> verbs(unsupported_verbs.begin(), unsupported_verbs.end());
  if (is_beyond_entry)
    return "the entry '" + std::string(name_of(entry)) + "' does not reach " + join_words(verbs);
  return std::string("the port does not support the verb") + (verbs.size() > 1 ? "s " : " ") +
         join_words(verbs);
}

Replay run_on_core(const Scenario& scenario, const GameData& data) {
  Replay replay;
  replay.trace.name = kCoreName;
  TraceRecorder recorder(replay.trace);
  Replayer replayer(data, scenario.source, &recorder);
  replayer.begin(scenario.header);
  replay.calls_before.reserve(scenario.steps.size());
  for (const Step& step : scenario.steps) {
    replay.calls_before.push_back(static_cast<std::uint32_t>(replay.trace.size()));
    replayer.step(step);
  }
  replay.trace.is_on_land = replayer.land() != nullptr;
  replay.stand_in_data = replayer.used_stand_in();
  replay.stand_in_note = replayer.stand_in_note();
  replay.warnings = replayer.warnings();
  return replay;
}

}  // namespace acreplay::inline engine
