#include <fmt/format.h>

#include <algorithm>

#include "core/sequencer.h"
#include "core/world.h"
#include "decoders/io/text.h"
#include "decoders/motion/stand_in.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/engine/engine.h"
#include "harness/sources/gameplay/maneuvers.h"
#include "harness/sources/gameplay/swing_hits.h"
#include "harness/sources/source.h"
#include "harness/tools/timeline/timeline.h"
#include "tests/support/program.h"
#include "tests/support/standin_dat.h"

namespace acreplay {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string kCast =
    "spawn 50000001 table=0x09000001 kind=player\n"
    "spawn 50000002 table=0x09000001 pos=3,0,0\n"
    "spawn 80000010 table=0x09000003 pos=0,4,0\n"
    "spawn 7A000001 table=0x09000202 kind=object pos=-5,0,0\n";
constexpr std::uint32_t kCastLines = 4;
// Every command exists there, so nothing is substituted.
const std::string kPlausibleCast = "numbering late\nstandin plausible\n" + kCast;

// The inputs that follow the spawns, as text.
std::vector<std::string> expansion(const std::string& text, const GameData& data = {}) {
  const Scenario scenario = sources::parse_scenario("play.scn", text, data);
  std::vector<std::string> lines;
  for (const Step& step : scenario.steps) {
    if (const auto* input = std::get_if<Input>(&step.statement))
      lines.push_back(input_text(*input, scenario.header.numbering));
  }
  lines.erase(lines.begin(), lines.begin() + kCastLines);
  return lines;
}

std::string refusal_of(const std::string& text) {
  try {
    run_on_core(sources::parse_scenario("play.scn", kCast + text));
  } catch (const InputError& error) {
    return error.what();
  }
  return "no refusal";
}

TEST(Gameplay, LaterMessagesSplitTheTickAndKeepTheVerbsLine) {
  const std::string text = kCast + "use 50000002 eat\ntick 30\n";
  // 17 frames at 25.687 a second are 19.85 ticks.
  EXPECT_THAT(expansion(text), ElementsAre("update_motion 0x50000002 forward=Eat", "tick 20",
                                           "update_motion 0x50000002", "tick 10"));
  const Scenario scenario = sources::parse_scenario("play.scn", text);
  EXPECT_EQ(scenario.steps.rbegin()[1].line, kCastLines + 1);
  EXPECT_EQ(scenario.steps.back().line, kCastLines + 2);
}

TEST(Gameplay, AMessageIsDueOnTheVeryTickOfItsTime) {
  EXPECT_THAT(expansion(kCast + "open 7A000001 close_after=30\ntick 901\n"),
              ElementsAre("update_motion 0x7A000001 forward=On", "tick 900",
                          "update_motion 0x7A000001 forward=Off", "tick 1"));
}

TEST(Gameplay, ANewVerbDropsWhatIsUnsentButLeavesNobodyHidden) {
  EXPECT_THAT(expansion(kCast + "use 50000002 eat\ntick 5\nemote 50000002 sit\ntick 60\n"),
              ElementsAre("update_motion 0x50000002 forward=Eat", "tick 5",
                          "update_motion 0x50000002 forward=Sitting autonomous=1", "tick 60"));
  EXPECT_THAT(expansion(kCast + "teleport 50000002 pos=9,0,0\nemote 50000002 wave\n"),
              Contains("set_state 0x50000002"));
}

TEST(Gameplay, ASwingWaitsForAnArrivalThatMayNeverCome) {
  const std::string start = kCast + "combat_mode 50000002 melee\nattack 50000002 target=80000010\ntick 3\n";
  EXPECT_THAT(expansion(start + "tick 150\n"),
              Contains(HasSubstr("actions=AttackMed1:1:1 stick_to=0x80000010")));
  EXPECT_THAT(expansion(start + "despawn 80000010\ntick 150\n"), Not(Contains(HasSubstr("actions="))));
}

TEST(Gameplay, TheConvertedTextReplaysTheSame) {
  for (const std::string& path : test::files_under(test::source_path("traces/signoff"), ".scn")) {
    Scenario scenario = sources::load_scenario(InputFile(path));
    const std::string plain = scenario_text(scenario, ScenarioForm::Plain);
    EXPECT_EQ(scenario_text(sources::parse_scenario("again.scn", plain), ScenarioForm::Plain), plain) << path;
  }
}

TEST(Gameplay, WordsMayBeInAnyLetterCase) {
  const std::string text =
      "combat_mode 50000001 melee weapon=sword\nattack 50000001 height=high\npress 50000001 forward\n"
      "emote 50000002 wave\nuse 50000002 eat\n";
  std::string upper = text;
  for (char& c : upper) c = static_cast<char>(std::toupper(c));
  EXPECT_EQ(expansion(kCast + upper), expansion(kCast + text));
}

TEST(Gameplay, ChoosesTheSwing) {
  const std::vector<std::array<std::string, 3>> rows{
      {"", "height=high power=0.1", "AttackHigh2:1:1"},
      {"", "power=0.67", "AttackMed2:1:1"},
      {"", "height=low power=0.1", "AttackLow1:1:1"},
      {"", "power=0.76", "AttackMed3:1:1"},
      {"weapon=sword", "power=0.32", "ThrustMed:1:1"},
      {"weapon=sword", "power=0.65", "BackhandMed:1:1"},
      {"weapon=sword", "power=0.66", "SlashMed:1:1"},
      {"weapon=axe", "power=0.32 height=low", "BackhandLow:1:1"},
      {"weapon=axe", "power=0.33", "SlashMed:1:1"},
      {"weapon=axe", "weapon=spear power=1 height=high", "ThrustHigh:1:1"},
      {"weapon=triple_slash", "power=1", "TripleSlashMed:1:1"},
      {"weapon=double_thrust", "power=0", "ThrustMed:1:1"},
      {"weapon=axe offhand=weapon", "", "SlashMed:1:1.2"},
      {"", "quickness=100 weapon_speed=15", "AttackMed2:1:1.3043479"},
  };
  for (const auto& [held, keys, action] : rows) {
    EXPECT_THAT(expansion(fmt::format("{}combat_mode 50000002 melee {}\nattack 50000002 {}\n", kPlausibleCast,
                                      held, keys))
                    .back(),
                testing::EndsWith("actions=" + action))
        << held << ' ' << keys;
  }
  EXPECT_EQ(gameplay::attack_speed(300, 0, false), 2);
  EXPECT_EQ(gameplay::attack_speed(0, 300, false), 0.5F);
}

TEST(Gameplay, TheDatsTablesComeFirst) {
  const GameData dat = GameData::load(test::standin_dat_path(), ignore_warning);
  EXPECT_THAT(expansion(kCast + "emote 50000002 hello\n", dat).back(), HasSubstr("actions=Wave:1:1:auto"));
  EXPECT_THAT(expansion(kCast + "emote 50000002 waving\n", dat).back(), HasSubstr("forward=WaveState"));

  const CombatTable own{{Motion::DualWieldCombat, ManeuverHeight::Low, 0x4, 0, Motion::SpinAttack},
                        {Motion::DualWieldCombat, ManeuverHeight::Low, 0x400, 0, Motion::Bite}};
  gameplay::SwingChoice choice{Motion::DualWieldCombat, ManeuverHeight::Low, 1, &gameplay::all_weapons()[1]};
  EXPECT_EQ(gameplay::swings_for(choice, &own, Numbering::Late).front(), Motion::SpinAttack);
  choice.off_hand = true;
  EXPECT_EQ(gameplay::swings_for(choice, &own, Numbering::Late).front(), Motion::Bite);
}

TEST(Gameplay, AimsWindUpsAndReaches) {
  const auto last_of = [](const std::string& text) { return expansion(kPlausibleCast + text).back(); };
  const std::string bow = "combat_mode 50000002 missile ammo=0\n";
  EXPECT_THAT(last_of(bow + "shoot 50000002 elevation=30\n"), HasSubstr("AimHigh45"));
  EXPECT_THAT(last_of(bow + "shoot 50000002 elevation=-90\n"), HasSubstr("AimLow90"));
  EXPECT_THAT(last_of(bow + "shoot 50000002 elevation=-4\n"), HasSubstr("AimLevel"));
  const std::string wand = "combat_mode 50000002 magic\n";
  EXPECT_THAT(last_of(wand + "cast 50000002 scarabs=gold,lead,mana\n"),
              HasSubstr("actions=MagicPowerUp08:1:2,MagicPowerUp08Purple:2:2"));
  EXPECT_THAT(last_of(wand + "cast 50000002 level=7 fast=1\n"),
              HasSubstr("forward=MagicBlast forward_speed=2"));
  EXPECT_THAT(last_of("use 50000002 pickup height=0.7\n"), HasSubstr("Pickup15"));
  EXPECT_THAT(expansion(kCast + wand + "cast 50000002 level=4\n").back(), HasSubstr("MagicPowerUp03"));
}

TEST(Gameplay, TakingControlAppliesTheKeysButTheNewOne) {
  EXPECT_THAT(expansion(kCast + "press 50000001 turn_left\n"),
              ElementsAre("stop_completely 0x50000001 take_control=1", "hold_run 0x50000001 on=0",
                          "do_motion 0x50000001 Ready", "stop_motion 0x50000001 SideStepRight",
                          "stop_motion 0x50000001 TurnRight", "stop_motion 0x50000001 SideStepRight",
                          "do_motion 0x50000001 TurnLeft"));
}

TEST(Gameplay, AKeyThatComesUpMayMakeNoCall) {
  for (const std::string between :
       {"update_motion 50000001\n", "press 50000001 Crouch\n", "press 50000001 autorun\n"}) {
    const std::string start = kCast + "press 50000001 forward\n" + between;
    EXPECT_EQ(expansion(start + "release 50000001 forward\n"), expansion(start)) << between;
  }
}

TEST(Gameplay, RefusesWithTheLineAndACure) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"attack 50000001", "combat_mode 0x50000001 melee"},
      {"shoot 50000001", "combat_mode 0x50000001 missile"},
      {"cast 50000001", "combat_mode 0x50000001 magic"},
      {"cast 50000001 level=9", "from 1 to 8"},
      {"combat_mode 50000001 melee weapon=bow", "sword, axe"},
      {"attack 50000001 power=2", "from 0 to 1"},
      {"use 50000001 door", "add target="},
      {"use 50000001 door target=99", "no object 0x00000099"},
      {"emote 50000001 laugh held=1", "cannot be held"},
      {"emote 50000001 juggle", "wave, bow"},
      {"press 50000002 forward", "kind=player"},
      {"press 50000001 RunForward", "forward, backward"},
      {"respawn 50000001", "is not dead"},
      {"die 50000009", "spawn it first"},
      {"die", "lacks its object"},
      {"set_deck 50000001 water", "ground or air"},
      {"set_deck 80000010 air", "no labels"},
      {"set_animation 50000001 juggle", "ground_idle"},
      {"deck_action 50000001 juggle", "ground_idle"},
      {"spawn 9 table=0x09000002 deck=air", "no labels"},
  };
  for (const auto& [line, cure] : rows) {
    EXPECT_THAT(refusal_of(line), testing::AllOf(HasSubstr("play.scn:5"), HasSubstr(cure))) << line;
  }
}

TEST(Gameplay, TheTimelineReadsEachVerbBack) {
  struct Row {
    std::string text;
    timeline::EpisodeKind kind;
    std::vector<Motion> motions;
  };
  const std::vector<Row> rows{
      {"combat_mode @ melee weapon=sword", timeline::EpisodeKind::Stance, {Motion::SwordCombat}},
      {"combat_mode @ missile ammo=0", timeline::EpisodeKind::Stance, {Motion::BowCombat}},
      {"combat_mode @ melee\nattack @ target=80000010 height=low",
       timeline::EpisodeKind::Melee,
       {Motion::AttackLow1}},
      {"combat_mode @ missile ammo=0\nshoot @ target=80000010",
       timeline::EpisodeKind::Missile,
       {Motion::AimLevel}},
      {"combat_mode @ magic\ncast @ level=2 fizzle=1",
       timeline::EpisodeKind::Spell,
       {Motion::MagicPowerUp02, Motion::MagicBlast}},
      {"use @ pickup", timeline::EpisodeKind::Use, {Motion::Pickup}},
      {"use @ eat", timeline::EpisodeKind::Use, {Motion::Eat}},
      {"use @ drink", timeline::EpisodeKind::Use, {Motion::Drink}},
      {"use @ read", timeline::EpisodeKind::Use, {Motion::Reading}},
      {"use @ lifestone", timeline::EpisodeKind::Use, {Motion::Sanctuary}},
      {"use @ recall", timeline::EpisodeKind::Teleport, {}},
      {"use @ door target=7A000001", timeline::EpisodeKind::Door, {Motion::On}},
      {"open 7A000001", timeline::EpisodeKind::Door, {Motion::On}},
      {"open 7A000001\nclose 7A000001", timeline::EpisodeKind::Door, {Motion::Off}},
      {"emote @ wave", timeline::EpisodeKind::Emote, {Motion::Wave}},
      {"emote @ kneel held=1", timeline::EpisodeKind::Emote, {Motion::KneelState}},
      {"die @ corpse=80000020", timeline::EpisodeKind::Death, {}},
      {"die 80000010 corpse=80000020", timeline::EpisodeKind::Death, {}},
      {"die @\ntick 60\nrespawn @", timeline::EpisodeKind::Respawn, {}},
      {"teleport @ pos=9,9,0", timeline::EpisodeKind::Teleport, {}},
  };
  for (const std::string actor : {"50000001", "50000002"}) {
    for (const Row& row : rows) {
      std::string text;
      for (const char c : row.text) text += c == '@' ? actor : std::string(1, c);
      const timeline::Timeline timeline =
          timeline::timeline_of(sources::parse_scenario("play.scn", kCast + text + "\ntick 240\n"));
      ASSERT_FALSE(timeline.episodes.empty()) << text;
      const timeline::Episode& last = timeline.episodes.back();
      EXPECT_EQ(timeline::episode_kind_name(last.kind), timeline::episode_kind_name(row.kind)) << text;
      EXPECT_TRUE(std::ranges::search(last.motions, row.motions).size() == row.motions.size()) << text;
    }
  }
}

// Less what a recipe cannot know: where things stand, the run rate, earlier stamps, and left-over turn
// speeds.
std::string recipe_part(Input input) {
  if (auto* move = std::get_if<verb::MoveToObject>(&input.verb)) {
    move->pos = {};
    move->run_rate = 1;
    float& distance = move->params.distance_to_object;
    if (move->params.fail_distance == 100 && distance >= 0.8F && distance <= 1.7F) distance = 0.8F;
  }
  if (auto* turn = std::get_if<verb::TurnToObject>(&input.verb)) turn->fallback_heading = 0;
  if (auto* position = std::get_if<verb::UpdatePosition>(&input.verb))
    *position = {.teleport = position->teleport};
  if (auto* message = std::get_if<verb::UpdateMotion>(&input.verb)) {
    message->movement.turn.speed = 1;
    for (Action& action : message->actions) action.stamp = 1;
  }
  return input_text(input, Numbering::Late);
}

TEST(Gameplay, RecipesAgreeWithTheAcademyCapture) {
  SKIP_WITHOUT_SHARED();
  const Scenario capture =
      sources::load_scenario(InputFile(test::shared_path("samples/captures/retail-2017-academy.pcap")));
  struct Row {
    std::uint32_t first_frame, last_frame;
    std::string target, text;  // The verb's line comes last.
  };
  const std::string armed = "combat_mode 501417CA melee\ncombat_mode DCBE58B1 melee\ntick 30\n";
  const std::vector<Row> rows{
      {147, 148, "", "combat_mode 501417CA melee"},
      {157, 158, "", armed + "combat_mode 501417CA peace"},
      {1558, 1558, "", "combat_mode DCBE58B1 melee"},
      {1550, 1557, "", armed + "attack 501417CA target=DCBE58B1 height=high power=0.3 quickness=50"},
      {1565, 1567, "", armed + "attack DCBE58B1 target=501417CA motion=AttackHigh1 quickness=10"},
      {1611, 1611, "", armed + "die DCBE58B1"},
      {474, 479, "", "use 501417CA pickup"},
      {722, 740, "", "use 501417CA pickup height=0.25"},
      {351, 351, "77303033", "use 501417CA door target=77303033"},
      {2018, 2023, "77303052", "use 501417CA chest target=77303052"},
      {3859, 3865, "", "use 501417CA combine"},
      {4952, 4956, "77303008", "use 501417CA lifestone target=77303008"},
      {2448, 2497, "", "teleport 501417CA pos=1,2,3"},
      {7191, 7191, "", "emote DCBB011D nod"},
  };
  for (const Row& row : rows) {
    const std::string text = fmt::format(
        "numbering late\nstandin plausible\nspawn 501417CA table=1 kind=player\nspawn DCBE58B1 table=1 "
        "pos=0,5,0\n"
        "spawn DCBB011D table=1\nspawn {} table=1 kind=object pos=0,6,0\n{}\n",
        row.target.empty() ? "1" : row.target, row.text);
    std::vector<std::string> sent, recorded;
    for (const Step& step : sources::parse_scenario("play.scn", text + "tick 300\n").steps) {
      const auto* input = std::get_if<Input>(&step.statement);
      if (input && step.line == std::ranges::count(text, '\n')) sent.push_back(recipe_part(*input));
    }
    for (const Step& step : capture.steps) {
      const auto* input = std::get_if<Input>(&step.statement);
      if (input && step.line >= row.first_frame && step.line <= row.last_frame)
        recorded.push_back(recipe_part(*input));
    }
    EXPECT_FALSE(sent.empty());
    auto next = recorded.begin();
    for (const std::string& message : sent) {
      next = std::find(next, recorded.end(), message);
      ASSERT_NE(next++, recorded.end()) << message << "\nis not among " << testing::PrintToString(recorded);
    }
  }
}

TEST(Hits, AreWhenTheCoreFiresTheHooks) {
  const MotionLibrary& library = fixed_stand_in();
  std::size_t hits = 0;
  for (const TableId table : library.table_ids()) {
    for (const float speed : {0.5F, 1.3F, 2.0F}) {
      for (const gameplay::Swing& swing :
           gameplay::find_swings(*library.table(table), library, {.speed = speed})) {
        const Trace trace =
            run_on_core(
                sources::parse_scenario(
                    "swing.scn",
                    fmt::format("spawn 1 table={0}\nupdate_motion 1 style=0x{1:X}\ntick 100\nupdate_motion 1 "
                                "style=0x{1:X} actions=0x{2:X}:1:{3}\ntick 150\n",
                                raw(table), raw(swing.style), raw(swing.motion), speed)))
                .trace;
        std::vector<std::uint64_t> fired, foretold;
        for (std::size_t i = 0; i < trace.size(); ++i) {
          if (trace.function(i) == Function::Hook && trace[i].field("type")->bits == 3)
            fired.push_back(*trace[i].tick - 99);
        }
        for (const gameplay::SwingHit& hit : swing.hits) foretold.push_back(gameplay::tick_at(hit.seconds));
        EXPECT_EQ(foretold, fired) << motion_name(swing.motion, Numbering::Of2013) << " at " << speed;
        hits += fired.size();
      }
    }
  }
  EXPECT_GT(hits, 45U);
}

TEST(Sequencer, RoutesResolvesAndAdvances) {
  EXPECT_EQ(route_of(Motion::RunForward), Route::SetCycle);
  EXPECT_EQ(route_of(Motion::TurnRight), Route::PlayAction);
  EXPECT_EQ(route_of(Motion::Wave), Route::PlayAction);
  EXPECT_EQ(route_of(Motion::Magic), Route::Ignored);
  EXPECT_EQ(route_of(Motion::AutoRun), Route::Ignored);

  World world(fixed_stand_in());
  ASSERT_EQ(world.apply({ObjectId{1}, verb::Spawn{.table = TableId{0x09000001}}}), InputStatus::Applied);
  Object& object = *world.scene().find(ObjectId{1});
  AnimationSequencer sequencer({world.scene(), object});
  EXPECT_EQ(sequencer.RouteWireCommand(0x3E, 1), Code::NoSuchMotion);
  EXPECT_EQ(sequencer.RouteWireCommand(0x87, 1), Code::Ok);
  EXPECT_EQ(sequencer.Advance(1.5F).hooks.size(), 1U);
  EXPECT_TRUE(object.motion.actions.empty());
  EXPECT_EQ(sequencer.RouteWireCommand(0x06, 1), Code::Ok);
  EXPECT_NEAR(sequencer.Advance(2).offset.origin.y, 2 * -0.65 * 3.12, 0.15);
  EXPECT_EQ(object.motion.substate, Motion::WalkForward);
}

using HitsCommand = test::ProgramTest;

TEST_F(HitsCommand, GivesFramesAndTimes) {
  EXPECT_THAT(acreplay({"hits", "ThrustMed", "--speed", "1.3"}).out,
              HasSubstr("0.279 s     9      8  0x03000065"));
  EXPECT_THAT(acreplay({"hits", "AttackLow1", "--table", "0x09000002", "--json"}).out,
              HasSubstr("\"hits\": []"));
  EXPECT_EQ(acreplay({"hits", "Bite"}).exit, 2);
}

}  // namespace
}  // namespace acreplay
