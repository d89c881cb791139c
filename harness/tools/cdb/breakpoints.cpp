#include "harness/tools/cdb/breakpoints.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"

namespace acreplay::cdb {
namespace {

[[noreturn]] void refuse_addition(const std::string& problem, const std::string& cure) {
  throw InputError("--add", problem, cure);
}

// The names go into the script as they are.
bool is_identifier(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  return !text.empty() && text.size() <= kLongest && !is_decimal_digit(text[0]) &&
         std::ranges::all_of(text, is_name_letter);
}

// "arg2", "arg2+0x14", or "this+0x4+0x28".
Place parse_place(std::string_view text) {
  constexpr std::uint32_t kMostArguments = 32;
  constexpr std::size_t kMostSteps = 3;
  const std::vector<std::string_view> parts = split(text, '+');
  const std::string base = lowered(trim(parts.front()));
  Place place{.argument = base.starts_with("arg") ? parse_u32(base.substr(3)).value_or(0) : 0};
  bool is_sound = (base == "this" || (place.argument > 0 && place.argument <= kMostArguments)) &&
                  parts.size() <= kMostSteps + 1;
  for (const std::string_view step : std::span(parts).subspan(1)) {
    const std::optional<std::uint32_t> offset = parse_u32(trim(step));
    is_sound = is_sound && offset;
    place.offsets.push_back(offset.value_or(0));
  }
  if (!is_sound) refuse_addition(in_quotes(text) + " is no place", "write arg1, arg2+0x14 or this+0x8");
  return place;
}

std::optional<Place> guid_place(std::string_view function) {
  const std::optional<ObjectPath> path = object_path(function);
  if (!path) return std::nullopt;
  Place place{path->argument};
  if (path->pointer) place.offsets.push_back(*path->pointer);
  place.offsets.push_back(client_offset::kGuid);
  return place;
}

Breakpoint breakpoint_at(std::string_view function, ClientBuild::Address address) {
  return {.function = std::string(function),
          .address = address.value,
          .trust = address.is_predicted ? Breakpoint::Address::Predicted : Breakpoint::Address::Known,
          .guid = guid_place(function)};
}

Breakpoint known_breakpoint(std::string_view function, ClientBuild::Address address,
                            const ClientBuild& build) {
  const std::optional<Function> traced = find_function(function);
  const bool is_traced_one = traced && build.address_of(*traced)->value == address.value;
  // One of collision's gets only the fields that the user names, since it has no room for more.
  if (is_traced_one && !kCollisionFunctions.has(*traced)) return breakpoint_of(*traced, build);
  Breakpoint breakpoint = breakpoint_at(function, address);
  // An overload has other arguments, and so must not be read as the catalogue's function.
  if (traced && !is_traced_one) breakpoint.function += fmt::format("_{:08x}", address.value);
  breakpoint.guid_is_guessed = true;
  return breakpoint;
}

Breakpoint breakpoint_named(std::string_view name, const ClientBuild& build) {
  const std::vector<const catalogue::RetailFunction*> found = catalogue::find_functions(plain_name(name));
  std::vector<std::string> choices;
  for (const catalogue::RetailFunction* each : found) {
    for (const ClientBuild::Address& address : build.addresses_of(each->name))
      choices.push_back(fmt::format("{}@{:#010x}", each->name, address.value));
  }
  if (choices.empty()) {
    std::vector<std::string_view> names;
    for (const catalogue::RetailFunction& each : catalogue::all_functions()) names.push_back(each.name);
    const std::optional<std::string_view> near = nearest_word(name, names);
    refuse_addition(
        "the address of " + in_quotes(name) + " is not known",
        near ? fmt::format("did you mean '{}'?", *near) : "give it, as Class::function@0x00512345");
  }
  if (choices.size() > 1) {
    refuse_addition(
        in_quotes(name) + " is several functions",
        "choose one: " + join_words(std::vector<std::string_view>(choices.begin(), choices.end()), "or"));
  }
  return known_breakpoint(found.front()->name, build.addresses_of(found.front()->name).front(), build);
}

// A breakpoint that is not on an instruction's first byte can crash the client, so all that can be checked
// is.
Breakpoint breakpoint_by_address(std::string_view given_name, std::string_view digits,
                                 const ClientBuild& build) {
  const std::uint32_t address = parse_hex32(digits).value_or(0);
  if (address < kCodeStart || address >= kImageEnd)
    refuse_addition(in_quotes(digits) + " is no address in acclient.exe", "write it in hex, as 0x00512345");
  const std::string name = plain_name(given_name);
  if (const std::string_view known = build.function_at(address); !known.empty()) {
    if (!name.empty() && !equal_ignoring_case(name, known) &&
        !equal_ignoring_case(name, without_class(known)))
      refuse_addition(fmt::format("in {}, {:#010x} is {}", build.version, address, known),
                      "check the name and the address");
    const std::vector<ClientBuild::Address> addresses = build.addresses_of(known);
    return known_breakpoint(known, *std::ranges::find(addresses, address, &ClientBuild::Address::value),
                            build);
  }
  for (const ClientBuild& other : client_builds()) {
    if (const std::string_view known = other.function_at(address); !known.empty()) {
      refuse_addition(fmt::format("{:#010x} is {} in {}, but the script is for {}", address, known,
                                  other.version, build.version),
                      fmt::format("give the name alone, or --build {}", other.version));
    }
  }
  const std::string_view function = without_class(name);
  const std::string_view owner =
      std::string_view(name).substr(0, name.size() - std::min(name.size(), function.size() + 2));
  if (!name.empty() && (!is_identifier(function) || (function != name && !is_identifier(owner))))
    refuse_addition(in_quotes(name) + " is no name for a function", "write it as Class::function");
  if (const auto traced = find_function(name)) {
    refuse_addition(fmt::format("{} is not at {:#010x} in {}", info(*traced).name, address, build.version),
                    "give the name alone");
  }
  Breakpoint breakpoint = breakpoint_at(name.empty() ? fmt::format("sub_{:08x}", address) : name, {address});
  breakpoint.trust = Breakpoint::Address::Unchecked;
  breakpoint.guid_is_guessed = true;
  return breakpoint;
}

// "keep_heading=arg2", "degrees:float=arg1", or just "arg1".
void add_field(std::string_view text, Breakpoint& breakpoint) {
  const std::size_t equals = text.find('=');
  std::string name = lowered(trim(text.substr(0, equals)));
  const Place place = parse_place(text.substr(equals + 1));
  if (name.ends_with(":float")) name.replace(name.find(':'), name.npos, kBitsEnding);
  if (!is_identifier(name))
    refuse_addition(in_quotes(name) + " is no name for a field",
                    "write it as speed=arg1 or speed:float=arg2+0x14");
  const auto is_same = [&](const Breakpoint::Field& other) {
    return without_bits_ending(other.name) == without_bits_ending(name);
  };
  if (name == "tick" || name == "time" || std::ranges::any_of(breakpoint.fields, is_same))
    refuse_addition(fmt::format("{} has a field {} already", breakpoint.function, in_quotes(name)),
                    "choose another name");
  if (name != "obj") return breakpoint.fields.push_back({name, place});
  breakpoint.guid = place;
  breakpoint.guid_is_guessed = false;
}

}  // namespace

Breakpoint breakpoint_of(Function function, const ClientBuild& build) {
  const std::optional<ClientBuild::Address> address = build.address_of(function);
  if (!address)
    throw InputError("cdb-script", fmt::format("{} is no function of the client", info(function).name),
                     "leave it out");
  Breakpoint breakpoint = breakpoint_at(info(function).name, *address);
  for (const FieldInfo& field : info(function).fields) {
    if (field.place != "-")
      breakpoint.fields.push_back(
          {std::string(field.name), parse_place(field.place), field.name == "flags" ? kNamedMoveFlags : 0});
  }
  if (function != Function::MotionTableManager_PerformMovement) return breakpoint;
  // What a log begun in mid-play otherwise lacks.
  using namespace client_offset;
  breakpoint.fields.insert(breakpoint.fields.end(), {{"table", {0, {kTable, kTableId}}},
                                                     {"in_style", {0, {kStyle}}},
                                                     {"in_substate", {0, {kSubstate}}},
                                                     {"in_speed", {0, {kSpeed}}}});
  return breakpoint;
}

Breakpoint parse_breakpoint(std::string_view text, const ClientBuild& build) {
  const std::vector<std::string_view> parts = split(text, ',');
  const std::string_view head = trim(parts.front());
  const std::size_t at = head.rfind('@');
  Breakpoint breakpoint =
      at != head.npos ? breakpoint_by_address(head.substr(0, at), head.substr(at + 1), build)
      : !head.empty() && is_decimal_digit(head[0]) ? breakpoint_by_address("", head, build)
                                                   : breakpoint_named(head, build);
  for (const std::string_view field : std::span(parts).subspan(1)) add_field(field, breakpoint);
  if (breakpoint.fields.size() > kMostValues)
    refuse_addition(fmt::format("{} has over {} fields", breakpoint.function, kMostValues), "leave some out");
  return breakpoint;
}

}  // namespace acreplay::cdb
