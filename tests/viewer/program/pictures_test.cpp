// `acreplay view` with no display.
#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>

#include <cstdlib>
#include <memory>

#include "tests/support/program.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class Picture {
 public:
  explicit Picture(const std::string& path)
      : pixels_(stbi_load(path.c_str(), &width, &height, nullptr, 3), stbi_image_free) {}

  // The share of the pixels between two columns that have the colour of a door's leaf.
  double share_of_wood(int left, int right) const {
    return share_of(left, right, [](int red, int green, int blue) {
      return red > 60 && std::abs(red - 2 * green) < 8 && blue * 4 < red;
    });
  }

  double share_of(int left, int right, bool (*fits)(int red, int green, int blue)) const {
    int count = 0;
    for (int y = 0; y < height; ++y) {
      for (int x = left; x < right; ++x) {
        const stbi_uc* pixel = pixels_.get() + 3 * static_cast<std::size_t>(y * width + x);
        count += int{fits(pixel[0], pixel[1], pixel[2])};
      }
    }
    return count / (1.0 * height * (right - left));
  }

  int width = 0, height = 0;

 private:
  std::unique_ptr<stbi_uc, void (*)(void*)> pixels_;
};

class ViewPictures : public ProgramTest {
 protected:
  void SetUp() override {
    write("door.scn",
          "spawn 0x1 table=0x09000202 kind=object\ntick 2\nupdate_motion 0x1 forward=On\ntick 40\n");
  }
  Outcome view(const std::string& arguments) const {
    return shell((kOnWindows ? "acreplay view " : "env -u DISPLAY -u WAYLAND_DISPLAY acreplay view ") +
                 arguments);
  }
};

TEST_F(ViewPictures, ATickGivesTheSameBytesEachTimeAndAnotherTickOthers) {
  for (const std::string picture : {"a.png --tick 0", "b.png --tick 0", "c.png --tick 40"}) {
    ASSERT_EQ(view("door.scn --size 400x300 --png " + picture).exit, 0);
  }
  EXPECT_TRUE(read("a.png") == read("b.png"));
  EXPECT_FALSE(read("a.png") == read("c.png"));
  const Picture picture(path("a.png"));
  EXPECT_EQ(std::pair(picture.width, picture.height), std::pair(400, 300));
  EXPECT_GT(picture.share_of_wood(150, 250), 0.2) << "the door is framed";
}

TEST_F(ViewPictures, TheLandIsGrassOutsideAHouseAndStoneInItsCellar) {
  const auto grass_at = [&](const std::string& tick) {
    EXPECT_EQ(view(sh_word(source_path("traces/land/down-to-the-cellar.scn")) +
                   " --size 400x300 --png a.png --tick " + tick)
                  .exit,
              0);
    return Picture(path("a.png")).share_of(0, 400, [](int red, int green, int blue) {
      return green > red + 20 && green > blue + 20;
    });
  };
  EXPECT_GT(grass_at("0"), 0.2);
  EXPECT_EQ(grass_at("200"), 0);
}

TEST_F(ViewPictures, APortsWrongEndOfATransitionIsRedBesideTheRightOne) {
  const auto red_with = [&](const char* fault) {
    const Outcome outcome =
        acreplay({"view", source_path("traces/collision/room-pillar.tsv"), "--port",
                  faulty_program(fault) + " port", "--png", "a.png", "--size", "400x300"});
    EXPECT_EQ(outcome.exit, 0) << outcome;
    return Picture(path("a.png")).share_of(20, 380, [](int red, int green, int blue) {
      return red > 200 && green < 120 && blue < 120;
    });
  };
  EXPECT_GT(red_with("static-object-loses-its-own-room"), 0.018);
  EXPECT_EQ(red_with("trial-is-in-floats"), 0);
}

TEST_F(ViewPictures, APortsDoorFlashIsPlainToSee) {
  const Outcome outcome =
      acreplay({"view", "door.scn", "--port", faulty_program("client-door-flashes") + " port", "--png",
                "flash.png", "--size", "800x300"});
  ASSERT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.err, HasSubstr("DIVERGED at tick"));
  const Picture flash(path("flash.png"));
  EXPECT_GT(flash.share_of_wood(565, 595), 0.3) << "the port's doorway is shut";
  EXPECT_LT(flash.share_of_wood(165, 195), 0.3) << "the core's is open";
}

TEST_F(ViewPictures, AWrongOffsetOfAnEnteredPortIsADivergence) {
  write("leap.scn",
        "spawn 1 table=0x09000001 kind=player\ndo_motion 1 WalkForward\ntick 30\njump 1\ntick 60\n");
  shell(
      R"(acreplay convert leap.scn --to scenario --entry object > given; acreplay port --entry object given > right.trace
           sed '/Offset/s/ y=0\./ y=1./' right.trace > wrong.trace)");
  const auto verdict_on = [&](const char* trace) {
    return acreplay({"view", "leap.scn", "--recorded", trace, "--png", "leap.png", "--size", "400x300"}).err;
  };
  EXPECT_THAT(verdict_on("right.trace"), HasSubstr("MATCH"));
  EXPECT_THAT(verdict_on("wrong.trace"), HasSubstr("changed Answer::Offset: y"));
}

TEST_F(ViewPictures, ThePageCanHoldAFailingCasesSheet) {
  acreplay(
      {"run", "--case", "door/swings-both-ways", "--port", faulty_program("client-door-flashes") + " port"});
  const std::string png_in_base64 = "iVBORw0KGgo";
  EXPECT_THAT(acreplay({"report", "html", "--sheets"}).out, HasSubstr(png_in_base64));
  EXPECT_THAT(acreplay({"report", "html"}).out, testing::Not(HasSubstr(png_in_base64)));
}

TEST_F(ViewPictures, ASheetShowsAWholeCaseWithADatsModels) {
  ASSERT_EQ(
      acreplay({"view", "-", "--data", standin_dat_path(), "--sheet", "a sheet.png"}, read("door.scn")).exit,
      0);
  const Picture sheet(path("a sheet.png"));
  EXPECT_EQ(std::pair(sheet.width, sheet.height / 270), std::pair(1440, 2));
  EXPECT_EQ(sheet.share_of_wood(0, sheet.width), 0) << "it is not the built-in door";
}

TEST_F(ViewPictures, ASheetHasTheSizeThatIsAskedFor) {
  for (const auto& [width, height] : {std::pair(800, 600), std::pair(320, 240)}) {
    const std::string size = std::to_string(width) + 'x' + std::to_string(height);
    ASSERT_EQ(view("door.scn --port 'acreplay port' --sheet a.png --size " + size).exit, 0);
    const Picture sheet(path("a.png"));
    EXPECT_EQ(std::pair(sheet.width, sheet.height), std::pair(width, height));
    EXPECT_GT(sheet.share_of_wood(0, width), 0.01);
  }
}

TEST_F(ViewPictures, EachMistakeIsNamedWithItsCure) {
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "nothing to show"},
           {"door.scn", "--png or --sheet"},
           {"door.scn --png x.png --tick 43", "ends at tick 42"},
           {"door.scn --png x.png --frame 4", "is no capture"},
           {"door.scn --png x.png --size 9x9", "write it as 1280x720"},
           {"door.scn --png x.png --object 0x2", "has no object 0x00000002"},
           {"door.scn --png x.png --setup 1=2", "add --data"},
           {"door.scn --png door.scn", "door.scn"},
           {"door.scn --who me", "add --signoff"}}) {
    if (kOnWindows && arguments == "door.scn") continue;  // There a window can always be opened.
    const Outcome outcome = view(arguments);
    EXPECT_EQ(outcome.exit, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_FALSE(exists("x.png"));
}

TEST_F(ViewPictures, WithoutTheViewerOrADriverItSaysWhatToInstall) {
  SKIP_ON_WINDOWS("there is no EGL, and no package to install");
  const Outcome alone = shell("cp \"$(command -v acreplay)\" alone && PATH=/nowhere ./alone view door.scn");
  EXPECT_EQ(alone.exit, 2);
  EXPECT_THAT(alone.err, HasSubstr("libglfw3-dev"));
  const Outcome driverless = shell("__EGL_VENDOR_LIBRARY_DIRS=. acreplay view door.scn --png x.png");
  EXPECT_EQ(driverless.exit, 2);
  EXPECT_THAT(driverless.err, HasSubstr("libegl-mesa0"));
}

}  // namespace
}  // namespace acreplay::test
