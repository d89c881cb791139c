#include "decoders/scenario/scenario_writer.h"

#include <utility>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/scenario/verbs.h"

namespace acreplay::inline scenario {

namespace {

// So a port need look only at `sticky`, and not at the flag as well.
void spell_out_sticky(Verb& verb) {
  std::visit(
      [](auto& message) {
        if constexpr (requires { message.sticky; })
          message.sticky |= message.params.flags.has(MoveFlag::Sticky);
      },
      verb);
}

// With few digits, if those give the same place back.
void measure_from_landblock(const PlaceInCell& place) {
  for (const auto axis : {&Vec3::x, &Vec3::y}) {
    const double exact = place.pos->*axis - place.corner.*axis, shortened = std::round(exact * 1e6) / 1e6;
    place.pos->*axis = shortened + place.corner.*axis == place.pos->*axis ? shortened : exact;
  }
}

}  // namespace

std::string land_line(const LandFiles& land) {
  if (land.cell_dat.empty()) return "land builtin\n";
  for (const std::string& path : {land.cell_dat, land.portal_dat}) {
    if (path.find_first_of("\"\r\n") != std::string::npos)
      throw InputError(path, "a scenario cannot name a path that holds a quote or a line end", "rename it");
  }
  return "land \"" + land.cell_dat + "\" \"" + land.portal_dat + "\"\n";
}

std::string input_text(const Input& input, Numbering numbering, ScenarioForm form) {
  const std::optional<Numbering> names =
      form == ScenarioForm::Readable ? std::optional{numbering} : std::nullopt;
  Input given = input;
  if (form == ScenarioForm::Plain) spell_out_sticky(given.verb);
  if (const std::optional<PlaceInCell> place = place_in_cell(given.verb)) measure_from_landblock(*place);
  Input usual{.verb = default_verb(input.verb.index())};
  std::vector<Key> keys;
  std::vector<Key> defaults;
  list_keys(given, keys);
  list_keys(usual, defaults);

  std::string line(verb_name(input.verb));
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const Key& key = keys[i];
    const std::string value = key_text(key.target, names);
    const bool only_if_changed = key.role == KeyRole::Rare || (key.role == KeyRole::Optional && names);
    if (value.empty() || (only_if_changed && value == key_text(defaults[i].target, names))) continue;
    line += ' ';
    if (!key.is_positional()) line.append(key.name).push_back('=');
    line += value;
  }
  return line;
}

ScenarioWriter::ScenarioWriter(std::function<void(std::string_view)> write, ScenarioForm form)
    : write_(std::move(write)), form_(form) {}

void ScenarioWriter::begin(const ScenarioHeader& header) {
  numbering_ = header.numbering;
  const bool readable = form_ == ScenarioForm::Readable;
  const bool plausible = header.stand_in == StandIn::Plausible;
  if (readable && header.expects_retail) write_("# origin: retail\n");
  // What was converted states its numbering even when that is the default.
  if (numbering_ == Numbering::Late || (readable && plausible)) {
    write_(numbering_ == Numbering::Late ? "numbering late\n" : "numbering 2013\n");
  }
  if (header.land) write_(land_line(*header.land));
  // A port is handed the tables themselves.
  if (readable && header.stand_in != StandIn::Fixed)
    write_("standin " + std::string(kStandInNames[raw(header.stand_in)]) + '\n');
}

void ScenarioWriter::step(const Step& step) {
  if (const auto* input = std::get_if<Input>(&step.statement))
    return write_(input_text(*input, numbering_, form_) + '\n');
  if (form_ == ScenarioForm::Plain) return;
  if (const auto* directive = std::get_if<Directive>(&step.statement)) {
    return write_(directive->verb + ' ' + directive->rest + '\n');
  }
  for (const std::string_view line : split(std::get<Comment>(step.statement).text, '\n')) {
    write_(line.empty() ? "#\n" : "# " + printable(line) + '\n');
  }
}

std::string scenario_text(const Scenario& scenario, ScenarioForm form) {
  std::string text;
  ScenarioWriter writer([&](std::string_view line) { text += line; }, form);
  scenario.send_to(writer);
  return text;
}

}  // namespace acreplay::inline scenario
