#include "tests/cli/suite/suite_fixture.h"

#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "harness/engine/engine.h"
#include "harness/sources/source.h"
#include "reports/store/sqlite.h"

namespace acreplay::test {
namespace {

nlohmann::json value_at(const Outcome& outcome, const std::string& pointer) {
  return nlohmann::json::parse(outcome.out).at(nlohmann::json::json_pointer(pointer));
}

std::string plain_text(const nlohmann::json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

std::string port_edited_by(const std::string& script) {
  return "acreplay replay {scenario} 2>&- | sed " + sh_word(script);
}

std::string json_at(const Outcome& outcome, const std::string& pointer) {
  return plain_text(value_at(outcome, pointer));
}

std::string json_column(const Outcome& outcome, const std::string& pointer, const std::string& key) {
  std::string text;
  for (const nlohmann::json& each : value_at(outcome, pointer))
    text += (text.empty() ? "" : " ") + plain_text(each.at(key));
  return text;
}

void SuiteTest::SetUp() {
  add_case("a/walk", kWalk);
  add_case("a/run", kRun);
  add_case("b/run-too", kRun + "do_motion 0x50000001 TurnRight\ntick 5\n");
}

void SuiteTest::add_case(const std::string& name, const std::string& scenario,
                         const std::string& origin) const {
  write("s/traces/" + name + ".scn", scenario);
  write("s/expected/" + name + ".trace",
        (origin.empty() ? "" : "# origin: " + origin + '\n') +
            canonical_text(run_on_core(sources::parse_scenario(name, scenario)).trace));
}

Outcome SuiteTest::run(Arguments arguments) const {
  arguments.insert(arguments.begin(), {"run", "s"});
  return acreplay(arguments);
}

Outcome SuiteTest::run_broken(Arguments arguments) const {
  arguments.insert(arguments.end(), {"--port", port_edited_by(kRunsAsWalk)});
  return run(std::move(arguments));
}

std::string SuiteTest::sql(const std::string& query, const std::string& db) const {
  const store::Database database(path(db), store::Database::Mode::Create);
  store::Statement row = database.query(query);
  return row.step() ? row.text() : "";
}

}  // namespace acreplay::test
