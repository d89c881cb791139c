#include "decoders/scenario/scenario_reader.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/scenario/verbs.h"

namespace acreplay::inline scenario {
namespace {

// `words` are in lower case.
const std::string_view* find_word(std::span<const std::string_view> words, std::string_view word) {
  auto found = std::ranges::find(words, word);  // Much the quicker, and how nearly all are written.
  if (found == words.end()) found = std::ranges::find(words, lowered(word));
  return found == words.end() ? nullptr : &*found;
}

// Its place among the words.
std::uint8_t read_choice(std::string_view verb, std::string_view rest,
                         std::span<const std::string_view> words) {
  const std::string_view* found = find_word(words, trim(rest));
  if (found != nullptr) return static_cast<std::uint8_t>(found - words.data());
  throw BadLine(std::string(verb) + " cannot be " + in_quotes(trim(rest)), "use " + join_words(words, "or"));
}

bool says_origin_is_retail(std::string_view line) {
  constexpr std::string_view kHeading = "origin:";
  if (!trim(line).starts_with('#')) return false;
  const std::string_view comment = trim(trim(line).substr(1));
  return starts_ignoring_case(comment, kHeading) &&
         equal_ignoring_case(trim(comment.substr(kHeading.size())), "retail");
}

class ScenarioParser {
 public:
  ScenarioParser(ScenarioSink& sink, std::span<const std::string_view> directives, const std::string& name)
      : sink_(sink), directives_(directives), folder_(std::filesystem::path(name).parent_path()) {}

  void read_line(std::string_view line, std::uint32_t number) {
    if (!begun_ && says_origin_is_retail(line)) header_.expects_retail = true;
    const std::string_view whole = line;
    line = line.substr(0, line.find('#'));
    const std::string_view verb = take_word(line);
    if (verb.empty()) return;
    if (const std::string_view* basic = find_word(verb_names(), verb)) {
      send({read_input(*basic, line), number});
    } else if (const std::string_view* directive = find_word(directives_, verb)) {
      send({Directive{std::string(*directive), std::string(trim(line))}, number});
    } else {
      read_header_line(verb, line, whole);
    }
  }

  void finish() {
    begin_once();
    sink_.end();
  }

 private:
  void begin_once() {
    if (!std::exchange(begun_, true)) sink_.begin(header_);
  }

  void send(const Step& step) {
    begin_once();
    sink_.step(step);
  }

  // `name` is an element of verb_names().
  Input read_input(const std::string_view& name, std::string_view words) {
    Input input{.verb = default_verb(static_cast<std::size_t>(&name - verb_names().data()))};
    list_keys(input, keys_);
    read_keys(name, words, keys_, header_.numbering);
    if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) {
      check_tick(*tick);
    } else if (input.object == ObjectId::None) {
      throw BadLine("0 is nobody's guid", "write one such as 0x50000001");
    } else if (const std::optional<PlaceInCell> place = place_in_cell(input.verb)) {
      *place->pos += place->corner;
    }
    return input;
  }

  void check_tick(const verb::Tick& tick) {
    if (tick.dt < 0) throw BadLine("dt cannot be negative", "time only goes forward");
    ticks_ += tick.count;
    if (ticks_ > kMostTicks) {
      throw BadLine("the scenario has more than " + with_commas(kMostTicks) + " ticks",
                    "split it, or use a longer dt");
    }
  }

  void read_header_line(std::string_view verb, std::string_view rest, std::string_view whole) {
    if (equal_ignoring_case(verb, "numbering")) {
      header_.numbering =
          Numbering{read_choice("numbering", rest, std::array<std::string_view, 2>{"2013", "late"})};
    } else if (equal_ignoring_case(verb, "standin")) {
      header_.stand_in = StandIn{read_choice("standin", rest, kStandInNames)};
    } else if (equal_ignoring_case(verb, "land")) {
      header_.land = equal_ignoring_case(trim(rest), "builtin") ? LandFiles() : read_land_paths(whole);
    } else {
      refuse_unknown_verb(verb);
    }
    if (begun_) throw BadLine(lowered(verb) + " comes too late", "move it above every other verb");
  }

  // A path may hold a #, so no comment has been cut from `line`.
  LandFiles read_land_paths(std::string_view line) const {
    const std::vector<std::string_view> parts = split(line, '"');
    if (parts.size() != 5 || parts[1].empty() || parts[3].empty())
      throw BadLine(
          "land names no land",
          R"(write land builtin, or land "CELL_DAT" "PORTAL_DAT"; or leave it out, and give --land)");
    return {(folder_ / parts[1]).string(), (folder_ / parts[3]).string()};
  }

  [[noreturn]] void refuse_unknown_verb(std::string_view verb) const {
    std::vector<std::string_view> names(verb_names().begin(), verb_names().end());
    names.insert(names.end(), directives_.begin(), directives_.end());
    names.insert(names.end(), {"numbering", "standin", "land"});
    throw BadLine("unknown verb " + in_quotes(verb), suggest(verb, names));
  }

  ScenarioSink& sink_;
  std::span<const std::string_view> directives_;
  std::filesystem::path folder_;
  ScenarioHeader header_;
  bool begun_ = false;
  std::uint64_t ticks_ = 0;
  std::vector<Key> keys_;
};

}  // namespace

void read_scenario(LineReader& lines, ScenarioSink& sink, std::span<const std::string_view> directives) {
  ScenarioParser parser(sink, directives, lines.name());
  try {
    while (const auto line = lines.next()) parser.read_line(*line, lines.line_number());
    parser.finish();
  } catch (const BadLine& bad) {
    throw InputError(lines.where(), bad.what(), bad.cure);
  }
}

}  // namespace acreplay::inline scenario
