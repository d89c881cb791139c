// Tables of transitions, as a user checks, fuzzes and makes them.
#include "decoders/io/text.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::AllOf, testing::HasSubstr;

class Transitions : public ProgramTest {
 protected:
  using Row = std::vector<std::pair<std::string, std::string>>;

  static std::string case_path(const std::string& name) {
    return source_path("traces/collision/" + name + ".tsv");
  }

  static Row row_of(const std::string& name) {
    const std::string text = read_bytes(case_path(name));
    const std::vector<std::string_view> lines = split(text, '\n'), values = split(lines[2], '\t');
    Row row;
    for (const std::string_view column : split(lines[1], '\t')) row.emplace_back(column, values[row.size()]);
    return row;
  }
  static std::string& at(Row& row, const std::string& column) {
    return std::ranges::find(row, column, &Row::value_type::first)->second;
  }
  static std::string text_of(const Row& row) {
    std::string names, values;
    for (const auto& [name, value] : row) {
      names += (names.empty() ? "" : "\t") + name;
      values += (values.empty() ? "" : "\t") + value;
    }
    return names + '\n' + values + '\n';
  }
  Outcome check_with(const std::string& column, const std::string& value) const {
    Row row = row_of("acute-corner");
    at(row, column) = value;
    return acreplay({"check", write("t.tsv", text_of(row))});
  }
  static void expect_refusal(const Outcome& outcome, const std::string& words) {
    EXPECT_EQ(outcome.exit, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }
  static std::string port_with(const char* fault) { return faulty_program(fault) + " port"; }

  const std::string random = case_path("random");
};

TEST_F(Transitions, TheVerdictSaysThatNoClientWasCompared) {
  const Outcome outcome = acreplay({"check", random});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("400 transitions compared"), HasSubstr("no transition has been compared")));
}

TEST_F(Transitions, ARowThatBeginsWithAHashIsCountedAsLeftOutAndATitleIsRefused) {
  const std::string table = text_of(row_of("acute-corner"));
  const Outcome outcome =
      acreplay({"check", write("t.tsv", table + "# a note\n#" + table.substr(table.find('\n') + 1))});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("begin with #, and so are comments (1 row)"));
  expect_refusal(acreplay({"check", write("t.tsv", "My moves\n" + table)}), "put # before it");
}

TEST_F(Transitions, EveryColumnOfTheEndIsComparedWithinItsTolerance) {
  const std::map<std::string, double> tolerances{
      {"out_x", 0.001},       {"out_y", 0.001},     {"out_z", 0.001},     {"out_heading", 0.01},
      {"out_nx", 0.002},      {"out_ny", 0.002},    {"out_nz", 0.002},    {"out_d", 0.002},
      {"out_hit_x", 0.002},   {"out_hit_y", 0.002}, {"out_hit_z", 0.002}, {"out_slide_x", 0.002},
      {"out_slide_y", 0.002}, {"out_vx", 0.01},     {"out_vy", 0.01},     {"out_vz", 0.01}};
  const std::map<std::string, std::string> wrong{
      {"out_cell", "40500003"}, {"out_transient", "3"},      {"out_plane_cell", "40500003"},
      {"out_environment", "1"}, {"out_touched", "80000001"}, {"out_cells", "40500002,40500003"}};
  for (const auto& [column, value] : row_of("acute-corner")) {
    if (!column.starts_with("out_")) continue;
    SCOPED_TRACE(column);
    if (wrong.contains(column)) {
      EXPECT_EQ(check_with(column, wrong.at(column)).exit, 1);
      continue;
    }
    const auto off_by = [&, &name = column, right = std::stod(value)](double share) {
      return check_with(name, std::to_string(right + share * tolerances.at(name)));
    };
    EXPECT_THAT(off_by(1.2).out, AllOf(HasSubstr("DIVERGED"), HasSubstr(column + '=')));
    // A normal that is turned a little moves its plane a lot, this far from the corner of the landblock.
    if (!column.starts_with("out_n")) {
      EXPECT_EQ(off_by(-0.8).exit, 0);
    }
  }
  EXPECT_EQ(check_with("result", "fails").exit, 2) << "it has an end all the same";
}

TEST_F(Transitions, WhatIsNotComparedIsNamedOrSpoilsTheMatch) {
  EXPECT_THAT(check_with("out_vx", "?").out,
              AllOf(HasSubstr("MATCH"), HasSubstr("out_vx, which the table does not know")));
  Row row = row_of("acute-corner");
  row.emplace_back("out_spin", "1");
  EXPECT_EQ(acreplay({"check", write("t.tsv", text_of(row))}).exit, 3);
  EXPECT_EQ(check_with("out_touched", "80000099").exit, 3);
  const std::string text = text_of(row_of("ball"));
  EXPECT_GE(acreplay({"check", write("t.tsv", text.substr(0, text.find('\n') + 1))}).exit, 2) << "no rows";
}

TEST_F(Transitions, ATableAsPeopleSaveItReadsTheSame) {
  Row row = row_of("ball");
  std::ranges::reverse(row);
  for (auto& [name, value] : row) name[0] = static_cast<char>(std::toupper(name[0]));
  std::string wide = "\xFF\xFE";
  for (const char letter : "\n" + text_of(row) + "\n")
    wide += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
  EXPECT_THAT(acreplay({"check", write("t.tsv", wide)}).out, HasSubstr("MATCH t.tsv: 1 transition"));
}

TEST_F(Transitions, ABadValueIsRefusedWithItsLineAndColumn) {
  for (const auto& [column, value] : Row{{"x", "12.5m"},
                                         {"x", "nan"},
                                         {"dy", "100001"},
                                         {"scale", "0"},
                                         {"scale", "101"},
                                         {"op", "fly"},
                                         {"out_z", "high"},
                                         {"out_cells", "1,x"}}) {
    const Outcome outcome = check_with(column, value);
    expect_refusal(outcome, "t.tsv:2");
    EXPECT_THAT(outcome.err, HasSubstr(column));
  }
  expect_refusal(check_with("setup", "02000999"), "0x02000999");
  expect_refusal(check_with("cell", "A9B40001"), "has no cell 0xA9B40001");
}

TEST_F(Transitions, ADifferenceNamesItsRuleItsPlaceAndWhatWasMet) {
  const Outcome outcome =
      acreplay({"check", case_path("stump"), "--port", port_with("cylinder-top-has-z-in-x")});
  EXPECT_EQ(outcome.exit, 1) << outcome;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("cylinder-top:"), HoldsPattern("slice [0-9] of"),
                                 HasSubstr("against cylinder 0")));
}

TEST_F(Transitions, APortThatDoesNotDeclareTheVerbIsNeverGivenIt) {
  write(
      "old.sh",
      "while read line; do case $line in land*|transition*|obstacle*) exit 9;; end*) echo end;; esac; done");
  const Outcome outcome =
      acreplay({"run", "--no-db", "--json", "--filter", "collision/b", "--port", "sh old.sh"});
  EXPECT_THAT(outcome.out, HasSubstr("does not support the verb transition"));
  EXPECT_EQ(outcome.exit, 3) << outcome;
}

TEST_F(Transitions, APortThatIsSilentOrAnswersTwiceDoesNotMatch) {
  const std::string asked = "acreplay port {scenario}";
  for (const char* filter :
       {"/Transition::End/d", "/Transition::End/p", "/Transition::Cell/d", "/End/s/ z=2/ z=3/"}) {
    const Outcome outcome = shell("acreplay check " + sh_word(case_path("ball")) + " --port \"" + asked +
                                  " | sed '" + filter + "'\"");
    EXPECT_EQ(outcome.exit, 1) << filter << outcome;
  }
  const auto exit_without = [&](const std::string& field) {
    return acreplay({"check", case_path("ball"), "--port", asked + " | sed 's/ " + field + "=[^ ]*//'"}).exit;
  };
  EXPECT_EQ(exit_without("environment"), 0) << "it is named as skipped";
  EXPECT_EQ(exit_without("z"), 3);
}

TEST_F(Transitions, ExportedOnesAreJudgedFromTheirRecordedAnswers) {
  const Outcome outcome = shell(
      R"(acreplay run --export out --with-land --filter collision/b > /dev/null && mkdir -p got/collision &&
      for f in out/collision/*.scn; do acreplay port $f > got/collision/$(basename $f .scn).trace; done &&
      acreplay run --no-db --recorded got --filter collision/b)");
  EXPECT_THAT(outcome.out, HasSubstr("5 cases: 5 passed")) << outcome;
}

TEST_F(Transitions, ATableInASuiteIsNeverPassedOverButOneOfObjectsIs) {
  write("suite/traces/ball.tsv", read_bytes(case_path("ball")));
  write("suite/traces/objects.tsv", read_bytes(source_path("decoders/land/land_objects.tsv")));
  EXPECT_THAT(acreplay({"run", "suite", "--no-db"}).out, HasSubstr("1 case: 1 passed"));
  write("suite/traces/ball.scn", "spawn 1 table=none\nexpect State 1 x=0\n");
  Row wrong = row_of("ball");
  at(wrong, "out_x") = "1";
  write("suite/traces/ball.tsv", text_of(wrong));
  EXPECT_EQ(acreplay({"run", "suite", "--no-db"}).exit, 1) << "beside a scenario of its name";
}

TEST_F(Transitions, AStoredRunKeepsTheRowsThatDiffer) {
  const std::string port = port_with("skid-is-divided-twice");
  ASSERT_EQ(acreplay({"run", "--case", "collision/random", "--port", port}).exit, 1);
  EXPECT_THAT(acreplay({"report", "file"}).out, HasSubstr("gives the rows that differ"));
  acreplay({"report", "show", "latest", "collision/random", "--extract", "kept"});
  EXPECT_THAT(acreplay({"run", "kept", "--no-db", "--port", port}).out, HasSubstr("compared  4 "));
}

TEST_F(Transitions, FuzzFindsAFaultAndSavesOneRowThatShowsIt) {
  const std::string port = port_with("sliding-normal-is-not-normalised");
  const Outcome outcome =
      acreplay({"fuzz", "--land", "builtin", "--port", port, "-o", "found", "--count", "100"});
  EXPECT_EQ(outcome.exit, 1) << outcome;
  const std::string found = "found/breaks-the-rule-unit-sliding-normal.tsv";
  EXPECT_THAT(acreplay({"check", found, "--port", port}).out, HasSubstr("1 transition, and 1 differs"));
  EXPECT_EQ(acreplay({"check", found}).exit, 0);
  EXPECT_THAT(read(found), testing::StartsWith("# origin: blessed"));
}

TEST_F(Transitions, FuzzLeavesOutTiesSoAPortInFloatsIsNotAccused) {
  const Outcome outcome = acreplay({"fuzz", "--land", "builtin", "--port", port_with("trial-is-in-floats"),
                                    "-o", "found", "--count", "1000"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("where rounding decides"));
}

TEST_F(Transitions, ShrinkLeavesOneSimplerRowThatStillDiffers) {
  const std::string port = port_with("pinched-is-ok");
  EXPECT_EQ(acreplay({"shrink", random, "--port", port, "-o", "short.tsv"}).exit, 0);
  EXPECT_THAT(acreplay({"check", "short.tsv", "--port", port}).out, HasSubstr("1 transition, and 1 differs"));
  EXPECT_EQ(acreplay({"shrink", random, "--port", port_with("trial-is-in-floats"), "-o", "none.tsv"}).exit,
            3);
}

TEST_F(Transitions, ALogBecomesATableAndAWrongEndInItIsFound) {
  const std::string scenario = source_path("traces/land/down-to-the-cellar.scn");
  ASSERT_EQ(acreplay({"replay", scenario, "-o", "right.trace"}).exit, 0);
  ASSERT_EQ(acreplay({"convert", "right.trace", "--to", "transitions", "-o", "t.tsv"}).exit, 0);
  EXPECT_THAT(acreplay({"check", "t.tsv"}).out, HasSubstr("MATCH t.tsv: 200 transitions"));
  shell("sed '/SetPositionInternal.* tick=120 /s/ z=18/ z=19/' right.trace > wrong.trace");
  EXPECT_EQ(acreplay({"check", "right.trace", "--land", "builtin"}).exit, 0);
  EXPECT_THAT(acreplay({"check", "wrong.trace", "--land", "builtin"}).out,
              HasSubstr("200 transitions, and 1 differs"));
  EXPECT_EQ(acreplay({"check", "wrong.trace", "--land", "builtin"}).exit, 1);
}

}  // namespace
}  // namespace acreplay::test
