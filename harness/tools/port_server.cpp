#include "harness/tools/port_server.h"

#include <string>

#include "decoders/io/text.h"
#include "decoders/trace/trace_writer.h"
#include "harness/engine/replayer.h"
#include "harness/port/declarations.h"
#include "harness/sources/source.h"
#include "harness/tools/entered_core.h"

namespace acreplay::tools {
namespace {

constexpr const char* kServedName = "the scenario on standard input";

void answer_entry_lines(std::string_view text, const GameData& data, TraceWriter& writer, OutputFile& out) {
  EnteredCore core(data.library(), writer);
  EntryLineFormat format;
  std::uint32_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (line == "numbering late") core.set_numbering(Numbering::Late);
    if (line.empty() || line.starts_with('#') || line.starts_with("numbering")) continue;
    try {
      const EntryLine read = format.read(line);
      core.take(read);
      if (!std::holds_alternative<request::Mark>(read.asked)) continue;
      writer.flush();
      out.write("# mark\n");
    } catch (const BadLine& bad) {
      throw InputError(place(kServedName, number), bad.what(), bad.cure);
    }
  }
}

void answer_scenario(const std::string& name, std::string_view text, const GameData& data, Entry entry,
                     OutputFile& out) {
  TraceWriter writer([&](std::string_view lines) { out.write(lines); });
  // Transitions come in the same form at every entry.
  if (entry == Entry::World || text.find("land \"") != std::string_view::npos) {
    const Scenario scenario = sources::parse_scenario(name, text, data);
    Replayer replayer(data, scenario.source, &writer);
    scenario.send_to(replayer);
  } else {
    answer_entry_lines(text, data, writer, out);
  }
  writer.flush();
  out.write("end\n");
  out.flush();
}

}  // namespace

void serve_as_port(std::istream& in, OutputFile& out, Entry entry, const std::optional<GameData>& data,
                   const Warn& warn, const std::optional<std::string>& file) {
  out.write(port::own_declarations(entry));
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
      answer_scenario(file.value_or(kServedName), scenario, current, entry, out);
      scenario.clear();
    } else if (!word.empty()) {
      scenario.append(line).push_back('\n');
    }
  }
  if (!scenario.empty()) answer_scenario(file.value_or(kServedName), scenario, current, entry, out);
}

}  // namespace acreplay::tools
