#include "harness/tools/cdb/cdb_script.h"

#include <fmt/format.h>

#include <vector>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::cdb {
namespace {

// cdb's free variables: $t0 counts the hits, $t1 is the guid, and the rest hold what is read through a
// pointer.
constexpr int kFirstScratchVariable = 2;

std::string plus(const std::string& base, std::uint32_t offset) {
  return offset == 0 ? base : fmt::format("{}+{:#x}", base, offset);
}

std::string argument_slot(std::uint32_t number) { return plus("@esp", 4 * number); }

// A failed read would lose the hit and leave the client stopped.
std::string unless_null(const std::string& pointer, const std::string& command) {
  return fmt::format(".if ({} != 0) {{ {} }}", pointer, command);
}

std::string commands_to_read_guid(Function function) {
  const ObjectPath path = object_path(function);
  const std::string start =
      path.argument == 0 ? "@ecx" : fmt::format("poi({})", argument_slot(path.argument));
  const std::string object = path.pointer ? fmt::format("poi({})", plus(start, *path.pointer)) : start;
  const std::string read =
      unless_null(object, fmt::format("r $t1 = dwo({})", plus(object, client_offset::kGuid)));
  return "r $t1 = 0; " + (path.pointer ? unless_null(start, read) : read);
}

// The commands that print one hit. Floats are printed as their bits, which is exact.
class HitPrinter {
 public:
  explicit HitPrinter(Function function) : format_(fmt::format("[%d] {}: obj=%08x", info(function).name)) {
    for (const FieldInfo& field : info(function).fields) add_field(field);
    if (function == Function::MotionTableManager_PerformMovement) add_state();
    format_ += " time=%I64x";
    values_ += fmt::format(", qwo({:#x})", kSystemTimeAddress);
  }

  std::string commands() const {
    return fmt::format(R"(r $t0 = @$t0 + 1; {}.printf \"{}\\n\", @$t0, @$t1{})", reads_, format_, values_);
  }

 private:
  void add(std::string_view name, const std::string& value) {
    format_ += fmt::format(" {}=%08x", name);
    values_ += ", " + value;
  }

  // Reads into a variable, which stays 0 if the pointer is null.
  std::string through(const std::string& pointer, std::uint32_t offset, std::string_view mask = {}) {
    const std::string variable = fmt::format("$t{}", next_variable_++);
    const std::string read = fmt::format("r {} = dwo({}){}", variable, plus(pointer, offset), mask);
    reads_ += fmt::format("r {} = 0; {}; ", variable, unless_null(pointer, read));
    return "@" + variable;
  }

  // A place is "arg2" or "arg2+0x14".
  void add_field(const FieldInfo& field) {
    const std::vector<std::string_view> parts = split(field.place.substr(3), '+');
    const std::string slot = argument_slot(parse_u32(parts.front()).value());
    if (parts.size() == 1) return add(field.name, fmt::format("dwo({})", slot));
    const std::string mask = field.name == "flags" ? fmt::format(" & {:#x}", kNamedMoveFlags) : "";
    add(field.name, through(fmt::format("poi({})", slot), parse_u32(parts.back()).value(), mask));
  }

  // What a log begun in mid-play otherwise lacks. `this` is sound here: the function reads the same.
  void add_state() {
    add("table",
        through(fmt::format("poi({})", plus("@ecx", client_offset::kTable)), client_offset::kTableId));
    add("in_style", fmt::format("dwo({})", plus("@ecx", client_offset::kStyle)));
    add("in_substate", fmt::format("dwo({})", plus("@ecx", client_offset::kSubstate)));
    add("in_speed", fmt::format("dwo({})", plus("@ecx", client_offset::kSpeed)));
  }

  std::string format_, values_, reads_;
  int next_variable_ = kFirstScratchVariable;
};

// Arithmetic has 64 bits, and a guid with its top bit set may have been sign-extended.
std::string filtered(const CdbScript& script, const std::string& commands) {
  const auto if_guid_is = [&](const std::string& guid) {
    return fmt::format(".if ((@$t1 & 0xffffffff) == {}) {{ {} }}", guid, commands);
  };
  if (const auto* guid = std::get_if<ObjectId>(&script.filter))
    return if_guid_is(fmt::format("{:#010x}", raw(*guid)));
  if (!std::holds_alternative<CdbScript::ThePlayer>(script.filter)) return commands;
  const std::string player = fmt::format("poi({:#010x})", script.build.player_object);
  return unless_null(player,
                     if_guid_is(fmt::format("(dwo({}) & 0xffffffff)", plus(player, client_offset::kGuid))));
}

// At the cap it does not resume, and cdb goes on with the file. Whether `qd` works in here is not known.
std::string breakpoint(const CdbScript& script, Function function) {
  return fmt::format("bp {:#010x} \"{}; {}; .if (@$t0 < 0n{}) {{ gc }}\"\n",
                     script.build.address_of(function).value(), commands_to_read_guid(function),
                     filtered(script, HitPrinter(function).commands()), script.most_hits);
}

std::string opening_comment(const CdbScript& script) {
  const auto* guid = std::get_if<ObjectId>(&script.filter);
  const bool is_player = std::holds_alternative<CdbScript::ThePlayer>(script.filter);
  const std::string whose = guid        ? fmt::format("object {:#010x}", raw(*guid))
                            : is_player ? "the player"
                                        : "every object";
  return fmt::format(
      "* acreplay: acclient.exe {}, {}, at most {} hits of {}\n"
      "* This script has not been tried in a live client.\n"
      "* Breakpoints on another build can crash it. First see that this prints {}\n"
      "*     certutil -hashfile acclient.exe MD5\n"
      "* Save the script as trace.cdb, log in, and start the x86 debugger:\n"
      "*     cdb -pd -pn acclient.exe -logo trace.log -cf trace.cdb\n"
      "* It detaches at the last hit, or on Ctrl+C. Then: acreplay check trace.log\n",
      script.build.version, counted(script.functions.size(), "function"), script.most_hits, whose,
      script.build.md5);
}

void require_addresses(const CdbScript& script) {
  if (script.functions.empty())
    throw InputError("cdb-script", "no function is left to trace", "name one with --only");
  const FunctionSet unknown = script.functions - script.build.known_functions();
  if (unknown.empty()) return;
  const FunctionInfo& first = info(unknown.list().front());
  if (first.is_pseudo()) {
    throw InputError("cdb-script", fmt::format("{} is no function of the client", first.name),
                     "leave it out");
  }
  throw InputError("cdb-script",
                   fmt::format("the address of {} in {} is not known", first.name, script.build.version),
                   fmt::format("leave it out, or trace the client {}", client_builds().front().version));
}

}  // namespace

std::string cdb_script_text(const CdbScript& script) {
  require_addresses(script);
  std::string text =
      opening_comment(script) + ".expr /s masm\nsxd av\nr $t0 = 0\n.echo # origin: retail\n.echo # traced:";
  for (const std::string_view name : script.functions.names()) text += fmt::format(" {}", name);
  text += "\n";
  for (const Function function : script.functions.list()) text += breakpoint(script, function);
  return text + "bl\ng\nbc *\nqd\n";
}

}  // namespace acreplay::cdb
