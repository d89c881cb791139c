// The catalogue of retail's rules against the code, the suite and the manual.
#include "harness/catalogue/catalogue.h"

#include <nlohmann/json.hpp>

#include <set>

#include "decoders/io/text.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;
using RuleCatalogue = ProgramTest;

TEST_F(RuleCatalogue, EveryRuleIsWhole) {
  const std::set<std::string_view> known_ports{"GDLE", "ACE", "Dereth", "OpenAC"};
  std::set<std::string_view> names;
  for (const catalogue::RetailRule& rule : catalogue::all_rules()) {
    SCOPED_TRACE(rule.name);
    EXPECT_TRUE(names.insert(rule.name).second);
    EXPECT_TRUE(rule.sentence.ends_with('.'));
    EXPECT_LE(rule.sentence.size(), 195U) << "it must fit two lines of a report";
    EXPECT_TRUE(rule.audit_facts ? rule.audit_facts->harm.ends_with('.') : !rule.functions.empty());
    std::vector<std::string_view> ports = rule.ports_that_agree;
    for (const auto& departure : rule.departures) ports.push_back(departure.port);
    EXPECT_THAT(ports, testing::IsSubsetOf(known_ports)) << "each at most once";
  }
}

TEST_F(RuleCatalogue, EveryRuleHasCasesThatExist) {
  const std::string listed = acreplay({"run", "--list"}).out;
  const std::vector<std::string_view> cases = split(listed, '\n');
  for (const catalogue::RetailRule& rule : catalogue::all_rules()) {
    if (rule.audit_facts) continue;
    EXPECT_FALSE(rule.cases.empty()) << rule.name;
    for (const std::string_view name : rule.cases) {
      const auto fits = [&](std::string_view each) {
        return name.ends_with('*') ? each.starts_with(name.substr(0, name.size() - 1)) : each == name;
      };
      EXPECT_TRUE(std::ranges::any_of(cases, fits)) << rule.name << " names " << name;
    }
  }
}

TEST_F(RuleCatalogue, TheCommentsOfTheCodeNameEveryRuleAndNoOther) {
  const std::string comments =
      shell("cd '" + source_path("") +
            "' && grep -rhE '^ *// Rules?:' core harness | sed 's/.*://' | tr -s ', ' '\\n'")
          .out;
  std::set<std::string_view> named, known{""};
  for (const std::string_view name : split(comments, '\n')) named.insert(name);
  for (const catalogue::RetailRule& rule : catalogue::all_rules()) known.insert(rule.name);
  for (const catalogue::RetailRule& rule : catalogue::collision_rules()) known.erase(rule.name);
  EXPECT_THAT(named, testing::ContainerEq(known));
}

TEST_F(RuleCatalogue, TheRulesOfCollisionAreThoseThatTheCoreNotesInTheirOrder) {
  const auto names_from = [&](const std::string& command) {
    return shell("cd '" + source_path("core/collision") + "' && " + command +
                 R"( | sed -E 's/\B[A-Z]/-&/g' | tr A-Z a-z)")
        .out;
  };
  const std::string listed =
      names_from(R"(sed -n '/^enum class Rule/,/^}/s/^  \([A-Za-z]*\),$/\1/p' story.h)");
  const std::string noted = '\n' + names_from(R"(grep -ohE 'Rule::[A-Za-z]+' *.cpp | sed 's/.*://')");
  std::string known;
  for (const catalogue::RetailRule& rule : catalogue::collision_rules()) {
    known += std::string(rule.name) + '\n';
    EXPECT_THAT(noted, HasSubstr('\n' + std::string(rule.name) + '\n'));
  }
  EXPECT_EQ(listed, known);
}

TEST_F(RuleCatalogue, ItsPageIsUpToDate) {
  EXPECT_TRUE(acreplay({"explain", "--markdown"}).out == read_bytes(source_path("docs/retail-rules.md")))
      << "run: acreplay explain --markdown > docs/retail-rules.md";
}

TEST_F(RuleCatalogue, ExplainPrintsARuleOrAFunctionAndIsHonestAboutStrength) {
  const std::string rule = acreplay({"explain", "Jump-Postures"}).out;
  for (const char* part : {"motion_allows_jump", "0x005279E0 in 11.4186", "11.6096", "ACE: it tests Falling",
                           "own-movement/fallen", "No recording of retail"})
    EXPECT_THAT(rule, HasSubstr(part));
  EXPECT_THAT(acreplay({"explain", "omega-hook"}).out, HasSubstr("decompilation alone"));
  EXPECT_THAT(acreplay({"explain", "whole-frames"}).out, HasSubstr("seen in a retail capture"));
  EXPECT_THAT(acreplay({"explain", "re_modify"}).out, HasSubstr("newest-modifier-twice"));
  EXPECT_EQ(nlohmann::json::parse(acreplay({"explain", "--json"}).out)["rules"].size(),
            catalogue::all_rules().size());

  const Outcome mistyped = acreplay({"explain", "jump-posture"});
  EXPECT_EQ(mistyped.exit, 2);
  EXPECT_THAT(mistyped.err, HasSubstr("did you mean 'jump-postures'?"));
}

}  // namespace
}  // namespace acreplay::test
