#include "harness/tools/port_server.h"

#include <string>

#include "decoders/io/text.h"
#include "decoders/trace/trace_writer.h"
#include "harness/engine/replayer.h"
#include "harness/port/declarations.h"
#include "harness/sources/source.h"

namespace acreplay::tools {
namespace {

void answer_scenario(std::string_view text, const GameData& data, OutputFile& out) {
  const Scenario scenario = sources::parse_scenario("the scenario on standard input", text, data);
  TraceWriter writer([&](std::string_view lines) { out.write(lines); });
  Replayer replayer(data, scenario.source, &writer);
  scenario.send_to(replayer);
  writer.flush();
  out.write("end\n");
  out.flush();
}

}  // namespace

void serve_as_port(std::istream& in, OutputFile& out, const std::optional<GameData>& data, const Warn& warn) {
  out.write(port::own_declarations());
  out.flush();
  GameData current = data.value_or(GameData());
  std::string scenario;
  for (std::string line; std::getline(in, line);) {
    if (line.ends_with('\r')) line.pop_back();
    std::string_view rest = line;
    const std::string_view word = take_word(rest);
    if (equal_ignoring_case(word, "begin")) {
      const std::string path(trim(rest));
      if (!data && path != current.path()) current = path.empty() ? GameData() : GameData::load(path, warn);
    } else if (equal_ignoring_case(word, "end")) {
      answer_scenario(scenario, current, out);
      scenario.clear();
    } else if (!word.empty()) {
      scenario.append(line).push_back('\n');
    }
  }
  if (!scenario.empty()) answer_scenario(scenario, current, out);
}

}  // namespace acreplay::tools
