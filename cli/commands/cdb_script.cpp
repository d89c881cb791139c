#include "harness/tools/cdb/cdb_script.h"

#include <algorithm>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "decoders/io/input_error.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"

namespace acreplay::cli {
namespace {

constexpr std::uint32_t kMostHitsKnownToWork = 50'000;

struct CdbScriptOptions {
  std::optional<std::string> build;
  std::vector<std::string> only, ignore, add;
  bool all = false, collision = false, none = false;
  std::uint32_t most_hits = cdb::CdbScript().most_hits;
  std::optional<std::string> object;
  std::string output = "-";
};

void set_script_filter(const std::string& word, cdb::CdbScript& script) {
  const std::optional<std::uint32_t> guid = parse_hex32(word);
  if (equal_ignoring_case(word, "player")) {
    script.filter = cdb::CdbScript::ThePlayer{};
  } else if (guid.value_or(0) != 0) {
    script.filter = ObjectId{*guid};
  } else {
    throw InputError("--object", in_quotes(word) + " is not a guid",
                     "write it in hex, as 0x50000001, or write 'player'");
  }
}

// A class that is of the motion system too stands only for that part of it.
FunctionSet functions_for_script(const std::vector<std::string>& names) {
  FunctionSet functions;
  for (const std::string& name : names) {
    const FunctionSet named = parse_functions({&name, 1}, "--only");
    functions = functions | (kCollisionFunctions.has_all(named) ? named : named - kCollisionFunctions);
  }
  return functions;
}

ExitCode write_cdb_script(const CdbScriptOptions& options) {
  cdb::CdbScript script{.most_hits = options.most_hits};
  if (options.build)
    script.build = *std::ranges::find(cdb::client_builds(), *options.build, &cdb::ClientBuild::version);
  if (options.all) script.functions = cdb::client_functions();
  if (!options.only.empty()) script.functions = functions_for_script(options.only);
  if (options.collision)
    script.functions =
        cdb::kTransitionFunctions | (options.all || !options.only.empty() ? script.functions : FunctionSet());
  script.functions =
      options.none ? FunctionSet() : script.functions - parse_functions(options.ignore, "--ignore");
  for (const std::string& text : options.add)
    script.added.push_back(cdb::parse_breakpoint(text, script.build));
  if (options.object) set_script_filter(*options.object, script);

  write_file(options.output, cdb::cdb_script_text(script));
  if (!options.build) note("the script is for the client of 2013; for the last client, add --build 11.6096");
  std::ranges::for_each(cdb::doubts_about(script), warn);
  if (script.most_hits > kMostHitsKnownToWork) {
    warn("--max-hits: every hit stops the client, and no recording of over 50,000 is known to have worked");
  }
  return ExitCode::Ok;
}

}  // namespace

void define_cdb_script(Command& command) {
  const auto options = std::make_shared<CdbScriptOptions>();
  std::vector<std::string> builds;
  for (const cdb::ClientBuild& build : cdb::client_builds()) builds.emplace_back(build.version);
  command.describe("Write the debugger script that records a log. It has not been tried in a live client",
                   "acreplay cdb-script --build 11.6096 -o trace.cdb\nacreplay cdb-script --all --object "
                   "player -o trace.cdb\n"
                   "acreplay cdb-script --add \"CPhysicsObj::set_heading,degrees:float=arg1\" -o trace.cdb");
  const Option only =
      command.option("--only", options->only, "Record these functions, in place of the usual seven")
          .value_name("NAME,...")
          .comma_separated();
  const Option all =
      command.flag("--all", options->all, "Every function of the motion system that acreplay traces")
          .excludes(only);
  command.flag("--collision", options->collision, "Each transition's start and end, for 'check --land'");
  command
      .option("--add", options->add,
              "Another function, by name or address, and its values: NAME,FIELD=argN,...")
      .value_name("FUNCTION");
  command.flag("--only-added", options->none, "No functions but those of --add")
      .excludes(only)
      .excludes(all)
      .excludes(command.find("--collision"))
      .needs(command.find("--add"));
  command.option("--ignore", options->ignore, "Functions to leave out")
      .value_name("NAME,...")
      .comma_separated();
  command.option("--build", options->build, "The client's version (11.4186)")
      .value_name("VERSION")
      .one_of(builds);
  command.option("--max-hits", options->most_hits, "Detach after this many (2000)")
      .value_name("N")
      .between(1, 10'000'000);
  command.option("--object", options->object, "Print only this guid's calls; or write 'player'")
      .value_name("GUID");
  command.option("-o,--output", options->output, "Where to write it").value_name("FILE");
  command.on_run([options] { return write_cdb_script(*options); });
}

}  // namespace acreplay::cli
