#include "harness/checks/transitions/check_table.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "harness/checks/transitions/transition_words.h"
#include "harness/engine/game_land.h"

namespace acreplay::transitions {
namespace {

class TableChecker {
 public:
  TableChecker(const tables::TransitionTable& table, Testbed& testbed, Engine* port, const Warn& warn,
               Ties ties)
      : table_(table),
        testbed_(testbed),
        port_(port),
        warn_(warn),
        ties_(ties),
        check_{table.name, port != nullptr ? port->name() : kCoreName, testbed.land().name(), table.origin} {}

  TableCheck check() && {
    constexpr std::size_t kRowsAtOnce = 1000;
    for (std::span<const TransitionRow> rest = table_.rows;
         !rest.empty() && !check_.failure && !check_.skip_reason;) {
      const std::span<const TransitionRow> rows = rest.first(std::min(kRowsAtOnce, rest.size()));
      rest = rest.subspan(rows.size());
      check_rows(rows);
    }
    if (!check_.differences.empty() && !check_.failure) explain();
    add_notes();
    return std::move(check_);
  }

 private:
  void count(Note::Kind kind, const std::string& reason) { add_note(check_.notes, {kind, reason, 1, "row"}); }

  void require_ending(std::span<const TransitionRow> rows) {
    Testbed afresh(testbed_.data(), {testbed_.obstacles().begin(), testbed_.obstacles().end()});
    for (const TransitionRow& row : rows) {
      afresh.end_of(row.asked);
      if (afresh.has_given_up())
        throw InputError(
            place(table_.name, row.line),
            "this is too long: it needs over 10,000 slices, or a search of over 50 rings for room",
            "give it a shorter offset or a larger scale");
    }
  }

  void check_rows(std::span<const TransitionRow> rows) {
    for (const TransitionRow& row : rows) testbed_.require_fit(row, table_.name);
    if (port_ != nullptr) require_ending(rows);
    Answers answers = testbed_.ask(port_, rows, table_.name);
    if (testbed_.has_given_up()) require_ending(rows);
    std::ranges::for_each(answers.warnings, warn_);
    check_.failure = std::move(answers.failure);
    check_.skip_reason = std::move(answers.skip_reason);
    if (check_.failure || check_.skip_reason) return;
    inner_calls_ += answers.inner_calls;
    for (std::size_t index = 0; index < rows.size(); ++index)
      judge(rows[index], std::move(answers.ends[index]));
  }

  void judge(const TransitionRow& row, std::optional<EndValues> actual) {
    const auto is_there = [this](std::uint32_t id) { return testbed_.has_obstacle(ObjectId{id}); };
    if (!std::ranges::all_of(row.end.touched, is_there))
      return count(Note::Kind::Unchecked, "it touches an object that is not there; give that with --objects");
    const EndColumns columns =
        actual ? differing_columns(row.end, *actual) : columns_from(EndColumn::Result, EndColumn::Result);
    // Retail's floats decide its ties, and a recording cannot leave those out.
    if (columns.any() && actual && table_.origin == Origin::Retail && is_tie(testbed_, row.asked, &row.end) &&
        (port_ == nullptr || is_tie_for_port(row, *actual)))
      return count(Note::Kind::CannotTell,
                   "rounding decides it: moving the start by 0.04 mm gives the recorded end");
    if (columns.any() && actual && ties_ == Ties::LeftOut && is_tie(testbed_, row.asked)) {
      ++check_.ties_left_out;
      return;
    }
    if (columns.none() && row.end.position() &&
        (actual->unknown & columns_from(EndColumn::Result, EndColumn::Z)).any())
      return count(Note::Kind::Unchecked, "the port does not report where it ends");
    ++check_.compared;
    if (actual && row.end.result() == collision::TransitionResult::Ok) {
      ++unknown_to_table_[row.end.unknown.to_ulong()];
      ++unknown_to_port_[(actual->unknown & ~row.end.unknown).to_ulong()];
    }
    if (columns.none()) {
      if (gone_right_.size() < kMostSamples) gone_right_.push_back(&row);
    } else if (++check_.differing <= TableCheck::kMostDifferences) {
      check_.differences.push_back({row, std::move(actual), columns});
    }
  }

  bool is_tie_for_port(const TransitionRow& row, const EndValues& actual) {
    return differing_columns(EndValues(testbed_.end_of(row.asked)), actual).none() ||
           is_tie(testbed_, row.asked, &actual);
  }

  void explain() {
    std::vector<Sample> samples;
    for (const RowDifference& each : check_.differences)
      samples.push_back({testbed_.story_of(each.row.asked).rules, each.columns});
    for (const TransitionRow* row : gone_right_) samples.push_back({testbed_.story_of(row->asked).rules});
    if (port_ != nullptr) std::ranges::copy(samples_from(*port_), std::back_inserter(samples));
    const std::vector<std::optional<collision::Rule>> culprits = culprits_of(samples);
    for (std::size_t index = 0; index < check_.differences.size(); ++index) {
      if (check_.differences[index].actual) check_.differences[index].rule = culprits[index];
    }
    check_.story = testbed_.story_of(check_.differences.front().row.asked);
  }

  void add_notes() {
    if (table_.rows_in_comments > 0)
      check_.notes.push_back({Note::Kind::LeftOut, "lines that begin with #, and so are comments",
                              table_.rows_in_comments, "row"});
    const auto note_unknown = [this](const auto& rows_by_columns, Note::Kind kind, std::string_view why) {
      for (const auto& [columns, rows] : rows_by_columns) {
        if (columns != 0)
          check_.notes.push_back(
              {kind, join_words(tables::names_of(columns)) + std::string(why), rows, "row"});
      }
    };
    note_unknown(unknown_to_table_, Note::Kind::LeftOut, ", which the table does not know");
    note_unknown(unknown_to_port_, Note::Kind::Skipped, ", which the port does not report");
    if (inner_calls_ > 0)
      check_.notes.push_back({Note::Kind::LeftOut,
                              "the port's calls inside a transition, since a table has only ends",
                              inner_calls_, "call"});
    for (const std::string& column : table_.other_columns) {
      const bool is_of_the_end = starts_ignoring_case(column, "out_");
      add_note(check_.notes,
               is_of_the_end ? Note{Note::Kind::Unchecked,
                                    "the column " + in_quotes(column) + ", which is not known", 1, "column"}
                             : Note{Note::Kind::LeftOut, "columns that are neither an input nor a result", 1,
                                    "column"});
    }
    if (check_.differing > 0 && testbed_.obstacles().empty())
      check_.notes.push_back(
          {Note::Kind::Assumed,
           "there is no object but the land's own; --objects gives those that the server sent"});
  }

  static constexpr std::size_t kMostSamples = 5000;

  const tables::TransitionTable& table_;
  Testbed& testbed_;
  Engine* port_;
  const Warn& warn_;
  Ties ties_;
  TableCheck check_;
  std::vector<const TransitionRow*> gone_right_;
  std::map<unsigned long, std::uint64_t> unknown_to_table_,
      unknown_to_port_;  // How many rows, for each set of columns.
  std::uint64_t inner_calls_ = 0;
};

}  // namespace

std::string RowDifference::words() const { return difference_in_words(row.end, actual, columns); }

std::string RowDifference::cause() const {
  if (!actual) return "a transition gets no answer";
  const bool is_elsewhere = (columns & columns_from(EndColumn::Result, EndColumn::Z)).any();
  return is_elsewhere ? "a transition ends in the wrong place" : "a transition: " + words();
}

std::string TableCheck::differing_rows_text() const {
  tables::TransitionTable table{name, origin};
  std::ranges::transform(differences, std::back_inserter(table.rows), &RowDifference::row);
  return table_text(table, "");
}

TableCheck check_table(const tables::TransitionTable& table, Testbed& testbed, Engine* port, const Warn& warn,
                       Ties ties) {
  return TableChecker(table, testbed, port, warn, ties).check();
}

}  // namespace acreplay::transitions
