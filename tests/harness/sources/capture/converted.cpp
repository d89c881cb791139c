#include "tests/harness/sources/capture/converted.h"

#include <algorithm>
#include <fstream>

#include "decoders/io/temp_dir.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/scenario/verbs.h"
#include "decoders/trace/call_text.h"
#include "harness/engine/engine.h"
#include "harness/sources/source.h"

namespace acreplay::test {

std::vector<std::string> Converted::lines(const std::vector<std::string>& verbs) const {
  constexpr std::size_t kGuidLength = 11;
  std::vector<std::string> found;
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (input == nullptr || std::ranges::count(verbs, verb_name(input->verb)) == 0) continue;
    std::string text = input_text(*input, scenario.header.numbering);
    found.push_back(input->object == ObjectId::None ? text : text.erase(text.find(' '), kGuidLength));
  }
  return found;
}

std::vector<std::string> Converted::verbs_of(ObjectId object) const {
  std::vector<std::string> found;
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (input != nullptr && input->object == object) found.emplace_back(verb_name(input->verb));
  }
  return found;
}

std::uint64_t Converted::ticks() const {
  std::uint64_t total = 0;
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (const auto* tick = input ? std::get_if<verb::Tick>(&input->verb) : nullptr) total += tick->count;
  }
  return total;
}

Converted convert_file(const std::string& path, const from_capture::ConversionOptions& options) {
  Converted result;
  result.conversion = from_capture::convert_visit(wire::choose_visit(InputFile(path), std::nullopt, {}),
                                                  options, result.scenario);
  const Scenario from_text = sources::parse_scenario("converted.scn", scenario_text(result.scenario));
  EXPECT_TRUE(canonical_text(run_on_core(from_text).trace) ==
              canonical_text(run_on_core(result.scenario).trace));
  return result;
}

Converted convert(const MadeCapture& capture, const from_capture::ConversionOptions& options) {
  const TempDir folder;
  std::ofstream(folder / "made-up.pcap", std::ios::binary) << capture.pcap();
  return convert_file(folder / "made-up.pcap", options);
}

}  // namespace acreplay::test
