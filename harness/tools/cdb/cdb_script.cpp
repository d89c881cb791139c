#include "harness/tools/cdb/cdb_script.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::cdb {
namespace {

// cdb's free variables. $t0 counts the hits, $t1 is the guid, and those from $t2 on hold a hit's values.
constexpr int kFirstValueVariable = 2;
constexpr std::string_view kStamp = "$t18", kMayRecord = "$t19";

std::string plus(const std::string& base, std::uint32_t offset) {
  return offset == 0 ? base : fmt::format("{}+{:#x}", base, offset);
}

std::string when(std::string_view condition, std::string_view commands) {
  return fmt::format(".if ({}) {{ {} }}", condition, commands);
}

// An error would end the whole command, and leave the client stopped.
std::string caught(std::string_view commands) { return fmt::format(".catch {{ {} }}", commands); }

std::string if_may_record(std::string_view commands) {
  return when(fmt::format("@{} == 1", kMayRecord), commands);
}

// A line for the reader of the log.
std::string say(std::string_view text, std::string_view values = {}) {
  return fmt::format(R"(.printf "# acreplay: {}\n"{})", text, values);
}

// Those that lead to a place which has offsets.
std::vector<std::string> pointers_to(const Place& place) {
  const std::string slot = plus("@esp", 4 * place.argument);
  std::vector<std::string> pointers{place.argument == 0 ? "@ecx" : "poi(" + slot + ')'};
  for (const std::uint32_t offset : std::span(place.offsets).first(place.offsets.size() - 1))
    pointers.push_back("poi(" + plus(pointers.back(), offset) + ')');
  return pointers;
}

std::string value_at(const Place& place) {
  if (!place.offsets.empty()) return "dwo(" + plus(pointers_to(place).back(), place.offsets.back()) + ')';
  return place.argument == 0 ? "@ecx" : "dwo(" + plus("@esp", 4 * place.argument) + ')';
}

// A null pointer on the way is normal while an object is built or torn down, and gives 0.
std::string read_into(const std::string& variable, const Place& place, std::uint32_t mask = 0) {
  std::string read = fmt::format("r {} = {}", variable, value_at(place));
  if (place.offsets.empty()) return read;
  std::vector<std::string> pointers = pointers_to(place);
  if (mask != 0) read += fmt::format(" & {:#x}", mask);
  for (; !pointers.empty(); pointers.pop_back()) read = when(pointers.back() + " != 0", read);
  return fmt::format("r {} = 0; {}", variable, read);
}

// All is read before anything is printed, so that a failure leaves no half line. Floats are printed as their
// bits.
std::string print_hit(const Breakpoint& breakpoint) {
  std::string reads, format = "[%d] " + breakpoint.function + ':', values = "@$t0";
  if (breakpoint.guid) format += " obj=%08x";
  if (breakpoint.guid) values += ", @$t1";
  int next = kFirstValueVariable;
  for (const Breakpoint::Field& field : breakpoint.fields) {
    format += ' ' + field.name + "=%08x";
    // Those that have no variable left lie in structures that have just been read.
    if (next == kFirstValueVariable + int{kMostValues}) {
      values += ", " + value_at(field.place);
      continue;
    }
    const std::string variable = fmt::format("$t{}", next++);
    reads += read_into(variable, field.place, field.mask) + "; ";
    values += ", @" + variable;
  }
  return fmt::format(R"({}.printf \"{} time=%I64x\\n\", {}, qwo({:#x}))", reads, format, values,
                     kSystemTimeAddress);
}

// Arithmetic has 64 bits, and a guid with its top bit set may have been sign-extended.
std::string filtered(const CdbScript& script, const std::string& commands) {
  const auto if_guid_is = [&](const std::string& guid) {
    return when("(@$t1 & 0xffffffff) == " + guid, commands);
  };
  if (const auto* guid = std::get_if<ObjectId>(&script.filter))
    return if_guid_is(fmt::format("{:#010x}", raw(*guid)));
  const std::string player = fmt::format("poi({:#010x})", script.build.player_object);
  return when(player + " != 0",
              if_guid_is(fmt::format("(dwo({}) & 0xffffffff)", plus(player, client_offset::kGuid))));
}

bool has_filter(const CdbScript& script) {
  return !std::holds_alternative<CdbScript::EveryObject>(script.filter);
}

// A hit is counted before its values are read, so one that is lost shows as a jump of the counter.
std::string hit_commands(const CdbScript& script, const Breakpoint& breakpoint) {
  const std::string count = "r $t0 = @$t0 + 1; ";
  if (!breakpoint.guid) return count + caught(print_hit(breakpoint));
  std::string guid = read_into("$t1", *breakpoint.guid);
  if (has_filter(script)) return caught(guid + "; " + filtered(script, count + print_hit(breakpoint)));
  if (breakpoint.guid_is_guessed) return count + caught(guid) + "; " + caught(print_hit(breakpoint));
  return count + caught(guid + "; " + print_hit(breakpoint));
}

// At the cap it does not resume, and cdb goes on with the file. Whether `qd` works in here is not known.
std::string breakpoint_command(const CdbScript& script, const Breakpoint& breakpoint) {
  return if_may_record(fmt::format(R"(bp {:#010x} "{}; {}")", breakpoint.address,
                                   hit_commands(script, breakpoint),
                                   when(fmt::format("@$t0 < 0n{}", script.most_hits), "gc")));
}

std::vector<Breakpoint> breakpoints_of(const CdbScript& script) {
  std::vector<Breakpoint> breakpoints;
  for (const Function function : script.functions.list())
    breakpoints.push_back(breakpoint_of(function, script.build));
  for (const Breakpoint& added : script.added) {
    if (std::ranges::count(script.added, added.address, &Breakpoint::address) > 1)
      throw InputError("--add", added.function + " is added twice", "give all its fields at once");
    std::erase_if(breakpoints,
                  [&](const Breakpoint& breakpoint) { return breakpoint.address == added.address; });
    breakpoints.push_back(added);
  }
  if (breakpoints.empty())
    throw InputError("cdb-script", "no function is left to trace", "name one with --only");
  return breakpoints;
}

using Lines = std::vector<std::string>;

Lines opening_comment(const CdbScript& script, std::size_t functions) {
  const auto* guid = std::get_if<ObjectId>(&script.filter);
  const std::string whose = guid                 ? fmt::format("object {:#010x}", raw(*guid))
                            : has_filter(script) ? "the player"
                                                 : "every object";
  return {fmt::format("* acreplay: acclient.exe {}, {}, at most {} hits of {}", script.build.version,
                      counted(functions, "function"), script.most_hits, whose),
          "* This script has not been tried in a live client.",
          fmt::format("* It sets no breakpoint in another build. This one's MD5 is {}", script.build.md5),
          "* Save the script as trace.cdb, log in, and start the x86 debugger:",
          "*     cdb -pd -pn acclient.exe -logo trace.log -cf trace.cdb",
          "* It detaches at the last hit, or on Ctrl+C. Never close its window, which may leave breakpoints "
          "in the game.",
          std::string("* Then: acreplay check trace.log") +
              (script.functions.has_all(kTransitionFunctions) ? " --land client_cell_1.dat" : "")};
}

// MASM has no || or &&, and `&` binds loosely, so each test has an .if of its own.
std::string if_build_is(const ClientBuild& build, const std::string& commands) {
  if (build.earliest_stamp == build.latest_stamp)
    return when(fmt::format("@{} == 0x{:08X}", kStamp, build.latest_stamp), commands);
  return when(fmt::format("@{} >= 0x{:08X}", kStamp, build.earliest_stamp),
              when(fmt::format("@{} <= 0x{:08X}", kStamp, build.latest_stamp), commands));
}

// Whether `qd` works inside braces is not known, so whatever follows tests kMayRecord itself.
Lines guards(const ClientBuild& build) {
  const auto if_x86 = [](const std::string& commands) { return when("@$ptrsize == 4", commands); };
  Lines lines{
      fmt::format("r {} = 0", kMayRecord),
      fmt::format("r {} = 0", kStamp),
      caught(fmt::format("r {0} = dwo({1:#x}+dwo({1:#x}+0x3c)+0x8)", kStamp, kImageStart)),
      if_x86(if_build_is(build, fmt::format("r {} = 1", kMayRecord))),
      when("@$ptrsize != 4",
           say("refused: this is the 64-bit debugger. Start the cdb.exe of the x86 folder")),
      if_x86(when(fmt::format("@{} == 0", kMayRecord),
                  say(fmt::format("refused: this client is not {}. Its time stamp is %08x", build.version),
                      fmt::format(", @{}", kStamp))))};
  for (const ClientBuild& other : client_builds()) {
    if (other.version == build.version) continue;
    lines.push_back(if_x86(if_build_is(
        other,
        say(fmt::format("refused: this client is {0}. Write the script with --build {0}", other.version)))));
  }
  return lines;
}

// The game handles exceptions of its own. `sxd *` leaves out the named ones; Ctrl+C needs bpe, and sbo is
// fatal. An invalid handle is thrown only under a debugger, so that one must not reach the game.
Lines exception_handling() {
  Lines lines;
  for (const char* name :
       {"*", "av", "asrt", "dm", "dz", "c000008e", "gp", "iov", "ip", "isc", "lsq", "sov", "wkd", "aph"})
    lines.push_back(fmt::format("sxd {}", name));
  lines.insert(lines.end(), {"sxn ch", "sxe hc"});
  return lines;
}

Lines heading(const CdbScript& script, const std::vector<Breakpoint>& breakpoints) {
  constexpr std::size_t kFullLine = 2000;
  Lines lines{".echo # origin: retail", ".echo # traced:"};
  for (const Breakpoint& breakpoint : breakpoints) {
    if (lines.back().size() > kFullLine) lines.emplace_back(".echo # traced:");
    lines.back() += ' ' + breakpoint.function;
  }
  for (const std::string& doubt : doubts_about(script)) lines.push_back(".echo # acreplay: doubt: " + doubt);
  return lines;
}

}  // namespace

std::vector<std::string> doubts_about(const CdbScript& script) {
  std::vector<std::string> doubts;
  for (const Breakpoint& breakpoint : breakpoints_of(script)) {
    if (breakpoint.trust == Breakpoint::Address::Predicted) {
      doubts.push_back(fmt::format(
          "the address of {} in {} is only predicted, since the function changed between the builds",
          breakpoint.function, script.build.version));
    }
    if (breakpoint.trust == Breakpoint::Address::Unchecked) {
      doubts.push_back(
          fmt::format("no known function begins at {:#010x}. Unless {} does, the client may crash",
                      breakpoint.address, breakpoint.function));
    }
    if (has_filter(script) && !breakpoint.guid)
      doubts.push_back(breakpoint.function + " is printed for every object, since it has no obj field");
  }
  return doubts;
}

std::string cdb_script_text(const CdbScript& script) {
  constexpr std::size_t kLongestCommand = 4096;
  const std::vector<Breakpoint> breakpoints = breakpoints_of(script);
  Lines commands;
  for (const Breakpoint& breakpoint : breakpoints) {
    commands.push_back(breakpoint_command(script, breakpoint));
    if (commands.back().size() > kLongestCommand)
      throw InputError("--add", "the command for " + breakpoint.function + " is too long for cdb",
                       "give it fewer fields");
  }
  const Lines run{
      "bl",
      if_may_record(say(fmt::format("recording {}", script.build.version))),
      if_may_record("g"),
      ".lastevent",
      if_may_record(say(fmt::format("ended after %d of at most {} hits", script.most_hits), ", @$t0")),
      "bc *",
      "qd"};
  std::string text;
  for (const Lines& part :
       {opening_comment(script, breakpoints.size()), Lines{".expr /s masm", "r $t0 = 0"},
        guards(script.build), exception_handling(), heading(script, breakpoints), commands, run}) {
    for (const std::string& line : part) text += line + '\n';
  }
  return text;
}

}  // namespace acreplay::cdb
