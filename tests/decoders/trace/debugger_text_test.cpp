// What cdb says of its own troubles.
#include <gmock/gmock.h>

#include "decoders/trace/trace_reader.h"

namespace acreplay {
namespace {

using testing::HasSubstr;

const std::string kQueueBreakpoint =
    R"(bp 0x0051bfe0 ".printf \"[%d] MotionTableManager::add_to_queue: motion=%08x\\n\", @$t0; gc")";
const std::string kSetUp =
    "# traced: DoObjectMotion MotionTableManager::add_to_queue truncate_animation_list\n"
    R"(0:017> bp 0x00523e90 ".printf \"[%d] CMotionTable::DoObjectMotion: motion=%08x\\n\", @$t0; gc")"
    "\n0:017> " +
    kQueueBreakpoint + '\n';
const std::string kOneHit = "[1] CMotionTable::DoObjectMotion: motion=41000003\n";

std::string excuses_in(const std::string& log) {
  std::string text;
  for (const Remark& remark : parse_trace("", log).remarks) {
    if (remark.kind == Remark::Kind::Excused) text += remark.text + '\n';
  }
  return text;
}

TEST(DebuggerText, ARejectedBreakpointsFunctionAloneIsNotTraced) {
  for (const std::string& error : std::vector<std::string>{
           "                 ^ Syntax error in '" + kQueueBreakpoint + "'",
           "                 ^ Syntax error in 'bp 0x0051bfe0'",
           "0:017> g\nUnable to insert breakpoint 1 at 0051bfe0, Win32 error 0n998\n    \"Invalid access to "
           "memory location.\"",
           "0:017> g\nUnable to insert breakpoint 7 at 00000000`0051bfe0, Win32 error 0n998",
           "0:017> g\nUnable to insert breakpoint 1",
           R"(0:017> g
Bad register error at '@exc; .printf "[%d] MotionTableManager::add_to_queue: motion=%08x\n", @$t0; gc')"}) {
    const std::string log = kSetUp + error + '\n' + kOneHit;
    EXPECT_EQ(parse_trace("", log).traced().functions,
              (FunctionSet{Function::CMotionTable_DoObjectMotion,
                           Function::MotionTableManager_truncate_animation_list}))
        << error;
    EXPECT_THAT(excuses_in(log), HasSubstr("for MotionTableManager::add_to_queue")) << error;
  }
}

TEST(DebuggerText, AnErrorOfNoKnownBreakpointLeavesOnlyWhatOccurs) {
  const Trace log = parse_trace("", kSetUp + "0:017> g\n" + kOneHit + "Bad register error at '@exc; gc'\n");
  EXPECT_EQ(log.traced().functions, FunctionSet{Function::CMotionTable_DoObjectMotion});
}

TEST(DebuggerText, AnExceptionCountsOnlyIfItEndsTheRecording) {
  const std::string exception = "(1a2c.1f30): Invalid handle - code c0000008 (first chance)\n";
  const std::string ctrl_c = "(1a2c.0a10): Break instruction exception - code 80000003 (first chance)\n";
  EXPECT_EQ(excuses_in(kOneHit + exception),
            "the recording ends at an exception: Invalid handle - code c0000008\n");
  EXPECT_EQ(excuses_in(exception + kOneHit), "");
  EXPECT_EQ(excuses_in(kOneHit + exception + ctrl_c), "");
  EXPECT_THAT(excuses_in("(1.2): Stack overflow - code c00000fd (!!! second chance !!!)\n" + kOneHit),
              HasSubstr("the client crashed"));
  EXPECT_THAT(excuses_in(kOneHit + "Last event: 1a2c.1f30: Exit process 0:1a2c, code 0\n"),
              HasSubstr("the client exited"));
  EXPECT_THAT(excuses_in(kOneHit + "WaitForEvent failed\n"), HasSubstr("WaitForEvent"));
  EXPECT_THAT(
      excuses_in("# acreplay: recording\n" + kOneHit + "# acreplay: ended after 3 of at most 9 hits\n"),
      HasSubstr("the last 2 hits"));
}

TEST(DebuggerText, ALogWithNoHitsSaysWhatFailed) {
  EXPECT_THAT(parse_trace("", "Cannot debug pid 6700, Win32 error 0n5\n").remarks.back().text,
              HasSubstr("no hits: the debugger could not attach"));
}

}  // namespace
}  // namespace acreplay
