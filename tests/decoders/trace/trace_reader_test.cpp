#include "decoders/trace/trace_reader.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

std::string canonical(std::string_view log) { return canonical_text(parse_trace("log", log)); }

std::string remarks_on(std::string_view log) {
  std::string text;
  report_remarks(parse_trace("log", log), [&](const std::string& warning) { text += warning + '\n'; });
  return text;
}

std::string refusal_of(std::string_view log) {
  try {
    parse_trace("log", log);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

float speed_spelt(const std::string& spelling) {
  const Trace trace =
      parse_trace("port", "CMotionTable::DoObjectMotion: tick=1 speed=" + spelling + " motion=5\n");
  EXPECT_EQ(trace[0].field("motion"), FieldValue{5}) << spelling;
  return trace[0].field("speed")->as_float();
}

void expect_conversions(const std::string& folder, std::size_t count) {
  const std::vector<std::string> traces = files_under(folder, ".expected.trace");
  EXPECT_EQ(traces.size(), count);
  for (const std::string& path : traces) {
    const std::string log = path.substr(0, path.rfind(".expected")) + ".log";
    EXPECT_EQ(canonical_text(read_trace(InputFile(log))), read_bytes(path)) << log;
  }
}

TEST(LogReading, ConstructedLogsGiveTheirHits) { expect_conversions(data_path("cdb"), 8); }

TEST(LogReading, RecordedLogsGiveTheirHits) {
  SKIP_WITHOUT_SHARED();
  expect_conversions(shared_path("samples/cdb"), 10);
}

TEST(LogReading, ATraceReadsTheSameHoweverItIsSaved) {
  const std::string text = read_bytes(source_path("expected/own-movement/walk-to-run.trace"));
  std::string shouted;
  std::string utf16 = "\xFF\xFE";
  for (const char c : text) {
    shouted += c == '\n' ? "\r\n"
                         : std::string(1, c == ' '   ? '\t'
                                          : c == '.' ? ','
                                                     : static_cast<char>(std::toupper(c)));
    utf16 += {c, '\0'};
  }
  const std::string clean = canonical(text);
  EXPECT_EQ(clean.substr(0, clean.find("State:")), text.substr(0, text.find("State:")));
  EXPECT_EQ(std::ranges::count(clean, '\n'), std::ranges::count(text, '\n'));
  for (const std::string& variant : {clean, shouted, utf16, lowered(text), text.substr(0, text.size() - 1)}) {
    EXPECT_TRUE(canonical(variant) == clean) << variant.substr(0, 100);
  }
}

TEST(LogReading, FloatsMayBeSpeltAnyWay) {
  for (const char* spelling : {"1.5", "1,5", "1,500", "+1.5", "15e-1", "0.15E+01", "1.5f", ".15e1",
                               "3fc00000", "0x3FC00000", "000000003fc00000"}) {
    EXPECT_EQ(speed_spelt(spelling), 1.5F) << spelling;
  }
  EXPECT_EQ(speed_spelt("\xE2\x88\x92"
                        "2"),
            -2.0F);
  EXPECT_EQ(speed_spelt("40000000"), 2.0F);
  EXPECT_EQ(speed_spelt("40000000.0"), 4e7F);
  EXPECT_EQ(speed_spelt("400000000"), 4e8F);
  EXPECT_EQ(speed_spelt("-Infinity"), -INFINITY);
  EXPECT_TRUE(std::isnan(speed_spelt("-nan(ind)")));
}

TEST(LogReading, AProgramsUnreadableValueIsRefusedWithItsPlace) {
  for (const std::string field : {"speed=1,234.5", "speed=1.234,5", "speed=fast", "motion=-1", "motion=False",
                                  "motion=1.5", "motion=", "motion=1 motion=2"}) {
    EXPECT_THAT(refusal_of("\nCMotionTable::DoObjectMotion: tick=1 " + field + '\n'), HasSubstr("log:2: "))
        << field;
  }
  EXPECT_THAT(refusal_of("CMotionInterp::jump: extent=0.5\nCMotionInterp::jump: extent=1,250\n"),
              HasSubstr("log:2: a comma"));
  EXPECT_THAT(refusal_of("[1] Result: tick=0 code=0\nResult: tick=0 code=0\n"),
              HasSubstr("every line or on none"));
}

TEST(LogReading, SixteenDigitsAreOneValueOnlyIfTheyWidenIt) {
  EXPECT_EQ(canonical("[1] Result: code=00000000`00000048\n"), canonical("[1] Result: code=00000048\n"));
  EXPECT_EQ(canonical("[1] Result: code=ffffffffffffff48\n"), canonical("[1] Result: code=ffffff48\n"));
  // The next text follows at once, as when a breakpoint prints no line end.
  EXPECT_EQ(canonical("[1] Result: code=0000004800400000\n"), canonical("[1] Result: code=00000048\n"));
}

TEST(LogReading, WhatIsNotComparedIsNamed) {
  EXPECT_THAT(remarks_on("[1] Result: code=00000048\n[BP1] CMotionTable::DoObjectMotion motion=0x45000005\n"),
              HasSubstr("in another dialect than the other calls"));
  EXPECT_THAT(remarks_on("[1] CMotionTable::DoObjectMoton: motion=1\n"),
              HasSubstr("did you mean 'CMotionTable::DoObjectMotion'"));
  EXPECT_THAT(remarks_on("[1] CMotionTable::DoObjectMotion: sped=1\n"), HasSubstr("no field 'sped'"));
  EXPECT_THAT(remarks_on("[1] CMotionTable::DoObjectMotion: motion=????????\n"), HasSubstr("cannot read"));
  EXPECT_THAT(remarks_on("[1] CMotionTable::DoObjectMotion: motion=1157627909\n"),
              HasSubstr("over eight digits"));
  EXPECT_THAT(remarks_on("[1] CMotionTable::DoObjectMotion: motion=45000005, speed=1\n"),
              HasSubstr("'speed'"));
  EXPECT_THAT(remarks_on("[1] CMotionTable::DoObjectMotion motion=45000005\n"), HasSubstr("no colon"));
}

TEST(LogReading, AddressesAndContextAreNoFields) {
  const Trace trace =
      parse_trace("log",
                  "[1] MotionTableManager::PerformMovement: arg1=0019f860 table=09000001 in_speed=3f800000 "
                  "time=1d5b2c3a4b5c6d7\n");
  EXPECT_EQ(trace[0].known_fields(), 0U);
  EXPECT_EQ(trace[0].before, (StateContext{.table = 0x09000001, .speed = 1.0F}));
  EXPECT_EQ(trace[0].time, 0x1D5B2C3A4B5C6D7U);
}

TEST(LogReading, RepeatedLinesKeepTheirOwnObjectAndTick) {
  EXPECT_EQ(
      canonical(
          "Result: code=0 obj=1 tick=2\nResult: code=0 obj=1 tick=2\nResult: obj=00000003 tick=4 code=0\n"
          "Result: obj=00000005 tick=6 code=0\n"),
      "Result: obj=00000001 tick=2 code=00000000\nResult: obj=00000001 tick=2 code=00000000\n"
      "Result: obj=00000003 tick=4 code=00000000\nResult: obj=00000005 tick=6 code=00000000\n");
}

TEST(LogReading, ALastHitThatMayBeCutIsDroppedAndReported) {
  const std::string hit = "[1] CMotionTable::DoObjectMotion:";
  EXPECT_EQ(canonical(hit + " motion=45000005"), hit + " motion=45000005\n");
  EXPECT_EQ(canonical(hit + " motion=45\\n"), hit + " motion=00000045\n");
  for (const std::string& log : {hit, hit + " motion=4500", hit + " tick=1 motion=4500"}) {
    EXPECT_THAT(remarks_on("[0] Result: code=0\n" + log), HasSubstr("log:2: the last hit")) << log;
  }
}

TEST(LogReading, TracedFunctionsComeFromTheBestSource) {
  const Trace echoed = read_trace(InputFile(data_path("cdb/constructed-03-stops-and-errors.log")));
  EXPECT_EQ(echoed.traced().by, TracedBy::Breakpoints);
  EXPECT_EQ(echoed.traced().functions.size(), 7U);
  EXPECT_EQ(echoed.traced(FunctionSet{Function::Hook}).functions, FunctionSet{Function::Hook});
  const std::string hit = "[1] CMotionInterp::jump:\n";
  const std::string armed =
      "0:001> bp acclient!CMotionInterp::HitGrund \".printf \\\"[%d] CMotionInterp::HitGround:\\\"\"\n";
  const std::string failed =
      "Bp expression 'acclient!CMotionInterp::HitGrund' could not be resolved, adding deferred bp\n";
  EXPECT_TRUE(parse_trace("log", armed + hit).traced().functions.has(Function::CMotionInterp_HitGround));
  EXPECT_FALSE(
      parse_trace("log", armed + failed + hit).traced().functions.has(Function::CMotionInterp_HitGround));
  EXPECT_EQ(parse_trace("log", hit).traced().by, TracedBy::Guess);
  EXPECT_EQ(parse_trace("log", "# traced: jump Hook\n" + hit).traced().functions,
            (FunctionSet{Function::CMotionInterp_jump, Function::Hook}));
}

TEST(LogReading, AnUnknownFunctionsHitIsNoCut) {
  const Trace trace =
      parse_trace("log", "[1] Result:\n[2] A::b: x=1\n[3] Result:\n[7] Result:\n[1] Result:\n");
  const std::vector<CounterBreak> breaks = trace.counter_breaks();
  ASSERT_EQ(breaks.size(), 2U);
  EXPECT_EQ(breaks[0].next_call, 2U);
  EXPECT_EQ(breaks[0].lost, 3U);
  EXPECT_EQ(breaks[1].lost, std::nullopt);
  EXPECT_EQ(canonical("Noise::line: x=1\n[1] A::b: x=1\n[2] Result:\n"), "[1] A::b: x=1\n[2] Result:\n");
}

TEST(LogReading, ALogWithNoHitsSaysWhy) {
  EXPECT_THAT(remarks_on("Breakpoint 3 hit\neax=00000001\nacclient!CMotionTable::DoObjectMotion:\n"),
              HasSubstr("without commands"));
  EXPECT_THAT(remarks_on("cells(seed=0xA9B40031, px=155.3717)\n"), HasSubstr("another dialect"));
}

TEST(LogReading, DamagedLogsAreReadOrRefusedAndTheirCanonicalFormIsStable) {
  std::mt19937 random(1);
  const std::string good = read_bytes(data_path("cdb/constructed-08-pasted-by-hand.log"));
  for (int round = 0; round < 200; ++round) {
    std::string log = good.substr(0, 1 + random() % good.size());
    for (int i = 0; i < 8; ++i) log[random() % log.size()] = good[random() % good.size()];
    if (refusal_of(log) != "accepted") continue;
    EXPECT_EQ(parse_trace("again", canonical(log)).size(), parse_trace("log", log).size()) << log;
  }
}

}  // namespace
}  // namespace acreplay::test
