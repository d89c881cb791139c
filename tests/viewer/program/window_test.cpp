// The real window, on a display of its own, worked with keys and the mouse.
#include "decoders/io/hash.h"
#include "decoders/io/text.h"
#include "reports/store/signoffs.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class ViewWindow : public ProgramTest {
 protected:
  void SetUp() override {
    for (const std::string name : {"a", "b"}) {
      write("suite/traces/door/" + name + ".scn", door_);
      write("suite/traces/door/" + name + ".case", "signoff = yes\ndescription = The door opens once.\n");
    }
  }

  Outcome drive(const std::string& arguments, std::string_view steps) const {
    // Without -noreset, the server turns the viewer away whenever xdotool has just been its last client.
    return shell((kOnWindows ? "bash " : "xvfb-run -a -s '-noreset -screen 0 800x500x24' bash ") +
                     sh_word(source_path("tests/viewer/program/drive_window.sh")) +
                     " acreplay view --size 800x500 " + arguments,
                 steps);
  }
  int exit_of_run(const std::string& name, const std::string& port = "acreplay port") const {
    return acreplay({"run", "suite", "--case", name, "--port", port, "--require-signoff", "--db", "r.db"})
        .exit;
  }

  const std::string door_ =
      "spawn 0x1 table=0x09000202 kind=object\ntick 2\nupdate_motion 0x1 forward=On\ntick 40\nexpect State "
      "0x1 substate=On\n";
};

TEST_F(ViewWindow, PlaysStepsScrubsAndJumpsToADivergence) {
  const Outcome outcome = drive(
      "suite/traces/door/a.scn --tick 0 --port " + sh_word(faulty_program("client-door-flashes") + " port"),
      "title paused at tick 0\n"
      "key Right Right Right Left\ntitle paused at tick 2\n"
      "key n\ntitle paused at tick 30\n"
      "key g i h Escape space\ntitle paused at tick 42\n"
      // Along the bar for the whole run, and then over the stage.
      "mousemove 440 427 mousedown 1\ntitle paused at tick 21\n"
      "mousemove 104 427\ntitle paused at tick 0\n"
      "mouseup 1 mousemove 300 200 click 4\n"
      "key q\n");
  EXPECT_EQ(outcome.exit, 0) << outcome;
}

TEST_F(ViewWindow, RecordsAnApprovalAndARejectionWhichRunThenHeeds) {
  ASSERT_EQ(exit_of_run("door/a"), 1);
  const Outcome outcome =
      drive("--signoff suite --db r.db --who tester --label build-7",
            "title door/a: paused at tick 0\n"
            // It cannot be approved unseen.
            "key End a\ntitle door/a: paused at tick 42\n"
            "key Home a Right\ntitle door/a: paused at tick 1\n"
            "key space\ntitle door/a: paused at tick 42\n"
            "key Return\ntitle writing a note\ntype squares\nkey Return\ntitle tick 42 - acreplay\n"
            "mousemove 630 66 click 1\n"
            "title door/b: paused at tick 0\nkey r\n");
  ASSERT_EQ(outcome.exit, 0) << outcome;
  EXPECT_EQ(outcome.out, "approved  door/a: squares\nrejected  door/b\n");

  const std::vector<store::SignOff> stored = store::list_signoffs(store::Store::open_to_read(path("r.db")));
  ASSERT_EQ(stored.size(), 2U);
  EXPECT_TRUE(stored[0].approved && !stored[1].approved);
  EXPECT_EQ(std::tuple(stored[0].case_name, stored[0].note, stored[0].who, stored[0].build),
            std::tuple("door/a", "squares", "tester", "build-7"));
  EXPECT_GT(stored[0].time, 0);
  EXPECT_TRUE(stored[0].sheet_png.starts_with("\x89PNG"));
  EXPECT_EQ(stored[0].shown_hash, hash_of(stored[0].sheet_png));

  EXPECT_EQ(exit_of_run("door/a"), 0);
  EXPECT_EQ(exit_of_run("door/b"), 1);
  EXPECT_THAT(
      acreplay({"view", "--signoff", "suite", "--case", "door/a", "--db", "r.db", "--who", "tester"}).out,
      HasSubstr("Nothing to look at"));
  EXPECT_EQ(exit_of_run("door/a", faulty_program("client-door-flashes") + " port"), 1)
      << "it looks different";
  write("suite/traces/door/a.scn", "tick\n" + door_);
  EXPECT_EQ(exit_of_run("door/a"), 1) << "the approval is stale";
}

}  // namespace
}  // namespace acreplay::test
