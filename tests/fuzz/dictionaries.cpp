#include "tests/fuzz/dictionaries.h"

#include <fmt/format.h>

#include <set>

#include "core/functions.h"
#include "core/motion.h"
#include "decoders/io/byte_writer.h"
#include "decoders/io/text.h"
#include "decoders/wire/opcodes.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

// Longer ones are messages, and not words of a format.
void add_literals(std::string_view line, std::set<std::string>& words) {
  constexpr std::size_t kLongestLiteral = 28;
  if (line.starts_with("#include")) return;
  const std::vector<std::string_view> parts = split(line, '"');
  for (std::size_t i = 1; i + 1 < parts.size(); i += 2) {
    const std::string_view word = parts[i];
    if (!word.empty() && word.size() <= kLongestLiteral && word.find("{}") == std::string_view::npos)
      words.emplace(word);
  }
}

// Most commands are emotes that differ in nothing but their number, and would crowd out the other words.
std::vector<Command> commands_worth_trying() {
  constexpr std::size_t kOneActionIn = 12;
  std::vector<Command> commands;
  for (std::size_t count = 0; const Command& command : all_commands()) {
    const bool is_common = wire_index(command.late) < 0x20 || is_style(command.late);
    if (is_common || count++ % kOneActionIn == 0) commands.push_back(command);
  }
  return commands;
}

}  // namespace

Texts literals_in(std::initializer_list<std::string_view> beginnings) {
  std::set<std::string> words;
  for (const std::string_view beginning : beginnings) {
    const std::size_t slash = beginning.rfind('/');
    const std::string folder = source_path(beginning.substr(0, slash));
    for (const std::string& path : files_under(folder, "")) {
      const bool is_source = path.ends_with(".cpp") || path.ends_with(".h");
      if (!is_source || !path.substr(folder.size() + 1).starts_with(beginning.substr(slash + 1))) continue;
      const std::string source = read_bytes(path);
      for (const std::string_view line : split(source, '\n')) add_literals(line, words);
    }
  }
  return {words.begin(), words.end()};
}

Texts function_words() {
  std::set<std::string> words{"obj", "tick"};
  for (const FunctionInfo& function : kFunctions) {
    words.emplace(function.name);
    for (const FieldInfo& field : function.fields) words.emplace(field.name);
  }
  return {words.begin(), words.end()};
}

Texts motion_words() {
  Texts words;
  for (const Command& command : commands_worth_trying()) {
    words.emplace_back(command.name);
    words.push_back(fmt::format("{:08x}", raw(command.late)));
  }
  return words;
}

Texts motion_bytes() {
  Texts words;
  for (const Command& command : commands_worth_trying()) {
    words.push_back(ByteWriter().u32(raw(command.late)).bytes);
    words.push_back(ByteWriter().u16(wire_index(command.late)).bytes);
  }
  return words;
}

Texts opcode_bytes() {
  Texts words;
  for (const wire::OpcodeInfo& each : wire::all_opcodes())
    words.push_back(ByteWriter().u32(number_of(each.opcode)).bytes);
  return words;
}

const Texts& edge_numbers() {
  static const Texts numbers{"0",
                             "1",
                             "2",
                             "-1",
                             "0.5",
                             "-0.0",
                             "255",
                             "65535",
                             "65536",
                             "2147483647",
                             "2147483648",
                             "-2147483648",
                             "4294967295",
                             "4294967296",
                             "9223372036854775807",
                             "-9223372036854775808",
                             "18446744073709551615",
                             "1e-45",
                             "1e-7",
                             "99999",
                             "3e38",
                             "-3e38",
                             "1e308",
                             "nan",
                             "inf",
                             "-inf",
                             "0xFFFFFFFF",
                             "00000000",
                             "ffffffff",
                             "7fc00000",
                             "7f800000",
                             "7f7fffff",
                             "80000000"};
  return numbers;
}

const Texts& edge_bytes() {
  static const Texts words = [] {
    Texts all;
    for (const std::string& number : edge_numbers()) {
      if (const auto whole = parse_u32(number)) all.push_back(ByteWriter().u32(*whole).bytes);
      if (const auto real = parse_float(number)) all.push_back(ByteWriter().number(*real).bytes);
    }
    return all;
  }();
  return words;
}

}  // namespace acreplay::test
