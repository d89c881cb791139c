#include <gmock/gmock.h>

#include <set>

#include "decoders/motion/stand_in.h"
#include "decoders/scenario/scenario_writer.h"
#include "decoders/scenario/verbs.h"
#include "decoders/trace/call_text.h"
#include "harness/engine/engine.h"
#include "harness/fuzz/generator.h"
#include "harness/sources/source.h"

namespace acreplay {
namespace {

std::string rewritten(const std::string& text, ScenarioForm form = ScenarioForm::Readable) {
  return scenario_text(sources::parse_scenario("s.scn", text), form);
}

std::string complaint_about(const std::string& text) {
  try {
    run_on_core(sources::parse_scenario("s.scn", text));
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(ScenarioText, BothFormsReadBackAsTheSameReplay) {
  const fuzzing::ScenarioGenerator generator(fixed_stand_in());
  std::set<std::string_view> verbs;
  for (std::uint64_t index = 0; index < 150; ++index) {
    const Scenario scenario = generator.make(3, index);
    for (const Step& step : scenario.steps) verbs.insert(verb_name(std::get<Input>(step.statement).verb));
    const std::string trace = canonical_text(run_on_core(scenario).trace);
    for (const ScenarioForm form : {ScenarioForm::Readable, ScenarioForm::Plain}) {
      const std::string text = scenario_text(scenario, form);
      ASSERT_EQ(canonical_text(run_on_core(sources::parse_scenario("s.scn", text)).trace), trace) << text;
    }
  }
  EXPECT_EQ(verbs.size(), verb_names().size() - 8)
      << "all but the three verbs of decks, the three of the body, and the two of collision";
}

TEST(ScenarioText, ThePlainFormHasDefaultsAndNoNames) {
  EXPECT_EQ(rewritten("# note\ndo_motion 5 WalkForward\ntick\nexpect Result code=0", ScenarioForm::Plain),
            "do_motion 0x00000005 0x45000005 speed=1 hold_key=invalid set_hold_key=1\ntick 1 "
            "dt=0.03333333333333333\n");
}

TEST(ScenarioText, IsReadAsPeopleTypeIt) {
  const std::string clean =
      "spawn 0x5000000A table=0x09000001 kind=player\ndo_motion 0x5000000A WalkBackwards speed=1.5\n";
  EXPECT_EQ(rewritten("\xEF\xBB\xBF\tSPAWN\t0X5000000a TABLE=09000001 Kind=PLAYER # me\r\n\r\n"
                      "do_motion 5000000A walkbackward speed=1,5"),
            clean);
}

TEST(ScenarioText, NamesMeanWhatTheNumberingSays) {
  EXPECT_THAT(rewritten("do_motion 1 SitState", ScenarioForm::Plain), testing::HasSubstr("0x4300013A"));
  EXPECT_THAT(rewritten("numbering late\ndo_motion 1 SitState", ScenarioForm::Plain),
              testing::HasSubstr("0x4300013D"));
}

TEST(ScenarioText, EachMistakeGetsItsPlaceAndCure) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"do_moton 1 Wave", "unknown verb 'do_moton'; did you mean 'do_motion'?"},
      {"do_motion 1 RunFoward", "unknown motion 'RunFoward'; write RunForward or"},
      {"do_motion 1 0x0007", "'0x0007' is a wire index"},
      {"do_motion 1 CombatEat", "'CombatEat' exists only in the late numbering"},
      {"do_motion 1", "do_motion lacks its motion"},
      {"do_motion 1 Wave sped=2", "do_motion has no key 'sped'; did you mean 'speed'?"},
      {"do_motion 1 Wave speed = 2", "do_motion does not expect 'speed' here; write key=value"},
      {"do_motion 1 Wave speed=1 speed=2", "speed is given twice"},
      {"do_motion 1 Wave speed=1,500", "speed cannot be '1,500'; the comma could mark decimals or thousands"},
      {"do_motion Wave", "'Wave' is not an object"},
      {"probe 2", "there is no object 0x00000002; spawn it first"},
      {"probe 0", "0 is nobody's guid"},
      {"spawn 1 table=0x09000001", "there is an object 0x00000001 already"},
      {"spawn 2", "spawn lacks its table; add table=..."},
      {"spawn 2 table=0x09000999",
       "the built-in stand-in has no motion table 0x09000999; use one of 0x09000001"},
      {"spawn 2 table=none pos=1,5,2,5,0", "pos cannot be '1,5,2,5,0'; write x,y,z"},
      {"spawn 2 table=none heading=nan", "heading cannot be 'nan'; write a finite number"},
      {"spawn 2 table=none kind=npc", "kind cannot be 'npc'; use creature, player or object"},
      {"hold_run 1 on=2", "on cannot be '2'; write 0 or 1"},
      {"update_motion 1 actions=Wave", "actions cannot be 'Wave'; write MOTION:stamp:speed"},
      {"update_motion 1 actions=Wave:32768:1", "an action's stamp cannot be '32768'"},
      {"tick -1", "count cannot be '-1'"},
      {"tick dt=-1", "dt cannot be negative"},
      {"tick 4000000000", "the scenario has more than 10,000,000 ticks"},
      {"numbering late", "numbering comes too late"},
      {"numbering 2017", "numbering cannot be '2017'; use 2013 or late"},
      {"expect add_to_queue", "'add_to_queue' could be several functions"},
      {"expect Result cod=0", "Result has no field 'cod'; did you mean 'code'?"},
      {"expect Result code>=0", "cannot read the test"},
      {"expect State x=0", "it does not say whose state is meant"},
      {"forbid Hook times=1", "times= goes only with expect"},
  };
  for (const auto& [line, complaint] : mistakes) {
    EXPECT_THAT(complaint_about("spawn 1 table=0x09000001\n" + line),
                testing::StartsWith("s.scn:2: " + complaint));
  }
}

}  // namespace
}  // namespace acreplay
