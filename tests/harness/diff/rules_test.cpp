#include "decoders/rules/rules.h"

#include <gmock/gmock.h>

#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "harness/diff/compare.h"
#include "tests/harness/diff/short_traces.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

CompareOptions with_rules(std::string_view text) {
  return {.rules = std::make_shared<UserRules>(parse_rules("my.rules", text))};
}

constexpr std::string_view kExtraX =
    "accept x\n reason why\n after CMotionTable::DoObjectMotion motion=61\n extra "
    "MotionTableManager::add_to_queue motion=58\n";

TEST(Rules, HideOnlyTheirOwnDifference) {
  const CompareOptions options = with_rules(kExtraX);
  EXPECT_EQ(compare(run_of("abab"), run_of("aXbaXb"), options).rules.at(0).fired, 2U);
  EXPECT_TRUE(compare(run_of("ab"), run_of("aXb"), options).matches());
  for (const char* actual : {"aXXb", "aYb", "abX", "aXc"})
    EXPECT_FALSE(compare(run_of("ab"), run_of(actual), options).matches()) << actual;
  EXPECT_FALSE(compare(run_of("aXb"), run_of("ab"), options).matches());
}

TEST(Rules, DoNotFireWhereBothSidesAgree) {
  const Comparison result = compare(run_of("aXb"), run_of("aXb"), with_rules(kExtraX));
  EXPECT_TRUE(result.matches());
  EXPECT_EQ(result.rules.at(0).fired, 0U);
}

TEST(Rules, ApplyBeforeFiltersAndBeforeGapsAreCounted) {
  CompareOptions options = with_rules(kExtraX);
  EXPECT_TRUE(compare(log_of("a.c"), run_of("aXbc"), options).matches());
  options.only = FunctionSet{Function::MotionTableManager_add_to_queue};
  EXPECT_TRUE(compare(run_of("aB"), run_of("aXB"), options).matches());
}

TEST(Rules, AKnownChangeLeavesOtherValuesAndFieldsCompared) {
  const CompareOptions options =
      with_rules("KNOWN h\r\n\tREASON why\r\n\tCHANGED hook ANIM=1\r\n\tFIELD frame EXPECTED=2 ACTUAL=3");
  const auto signature = [&](const std::string& actual) {
    const Comparison result = compare(parse_trace("e", "Hook: tick=0 anim=1 frame=2 type=0\n"),
                                      parse_trace("a", "Hook: tick=0 " + actual + '\n'), options);
    return result.first ? result.first->signature() : "fired " + std::to_string(result.rules.at(0).fired);
  };
  EXPECT_EQ(signature("anim=1 frame=3 type=0"), "fired 1");
  EXPECT_EQ(signature("anim=1 frame=4 type=0"), "changed Hook: frame");
  EXPECT_EQ(signature("anim=1 frame=3 type=1"), "changed Hook: type");
}

TEST(Rules, TheOfferedRuleAcceptsWhatWasShown) {
  for (const char* actual : {"abXdefg", "abdefg", "abxyCdefg", "abxdefg", "ab", "XabCdefg", "abCdefgh"}) {
    const std::string rule = compare(run_of("abCdefg"), run_of(actual)).offered_rule;
    EXPECT_TRUE(compare(run_of("abCdefg"), run_of(actual), with_rules(rule)).matches()) << actual << '\n'
                                                                                        << rule;
  }
}

TEST(Rules, AMistakeIsRefusedWithItsLine) {
  const std::pair<const char*, const char*> cases[]{
      {"acept x", "my.rules:1: unknown word 'acept'; did you mean 'accept'?"},
      {"extra Hook", "my.rules:1: no rule has begun"},
      {"\naccept x\nextra Hook", "my.rules:2: the rule 'x' has no reason"},
      {"accept x\nreason y\nchanged Hook", "names no field"},
      {"accept x\nreason y\nextra Hock", "my.rules:3: unknown function 'Hock'"},
      {"accept x\nreason y\nextra Hook frames=1", "did you mean 'frame'?"},
      {"accept x\nreason y\nextra Hook frame=-1", "cannot read '-1'"},
      {"accept x\nreason y\nextra Hook\nmissing Hook", "my.rules:4: a rule holds one difference"},
      {"accept x\nreason y\nextra Hook\nknown X", "a second rule"}};
  for (const auto& [text, message] : cases) {
    EXPECT_THAT([text = text] { parse_rules("my.rules", text); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  }
}

CompareOptions options_of_view(std::string_view view) {
  const std::vector<std::string> seven{"CPhysicsObj::DoInterpretedMotion",
                                       "CPartArray::DoInterpretedMotion",
                                       "PerformMovement",
                                       "MotionTableManager::add_to_queue",
                                       "truncate_animation_list",
                                       "DoObjectMotion",
                                       "StopObjectMotion"};
  UserRules rules = read_rules(InputFile(source_path("examples/ace.rules")));
  rules.rules.resize(view.ends_with("falling") ? 3 : view.ends_with("accept") ? 2 : 0);
  CompareOptions options{.rules = std::make_shared<UserRules>(rules)};
  if (view.starts_with("seven")) options.only = parse_functions(seven, "");
  if (view == "state") options.only = FunctionSet{Function::State};
  return options;
}

std::string as_table_row(const std::optional<Divergence>& first) {
  if (!first) return "-\t-\t-\t-\t-";
  std::string fields;
  for (const std::string_view name : first->field_names())
    fields.append(fields.empty() ? "" : ",").append(name);
  return fmt::format("{}\t{}\t{}\t{}\t{}", first->expected->call.line, first->actual->call.line,
                     info(first->expected->call.function).name, info(first->actual->call.function).name,
                     fields.empty() ? "-" : fields);
}

TEST(Rules, EveryViewOfAcesTracesDivergesWhereItIsKnownTo) {
  SKIP_WITHOUT_SHARED();
  LineReader lines{InputFile(shared_path("samples/ports/ace/expected.tsv"))};
  lines.next();
  while (const auto line = lines.next()) {
    const std::vector<std::string_view> row = split(*line, '\t');
    const Trace expected =
        read_trace(InputFile(shared_path(fmt::format("reference/named/{}.trace", row[0]))));
    const Trace actual =
        read_trace(InputFile(shared_path(fmt::format("samples/ports/ace/{}.trace", row[0]))));
    EXPECT_EQ(as_table_row(compare(expected, actual, options_of_view(row[1])).first),
              fmt::format("{}\t{}\t{}\t{}\t{}", row[2], row[3], row[4], row[5], row[6]))
        << *line;
  }
  EXPECT_EQ(lines.line_number(), 241U);
}

}  // namespace
}  // namespace acreplay::test
