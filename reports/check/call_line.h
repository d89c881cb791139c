// One call of a report, with names beside its numbers and the fields that matter marked.
#pragma once

#include <string>
#include <vector>

#include "core/motion.h"
#include "decoders/trace/trace.h"
#include "harness/diff/compare.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

class CallLine {
 public:
  struct Form {
    FieldMask hidden = 0;
    FieldMask marked = 0;
    bool marks_name = false;
    std::size_t counter_columns = 0;  // 0 leaves the counter out.
    std::size_t most_columns =
        std::string::npos;  // Fields that do not fit give way to "...", marked ones last.
    Numbering numbering = Numbering::Of2013;
    bool is_in_words = false;  // "motion=Fallen", without the number that the trace has.
  };

  CallLine(const LoggedCall& call, const Form& form);

  // What is marked is in `tone`.
  std::string text(const TerminalStyle& style, Tone tone) const;
  // That, with carets under what is marked.
  std::string marked_text(const TerminalStyle& style, Tone tone) const;
  std::size_t columns() const;

 private:
  struct Word {
    std::string text;
    bool is_marked = false;
  };

  void shorten(std::size_t first_field, std::size_t most_columns);

  std::vector<Word> words_;
};

// What a report marks on one side of a divergence.
struct SideMarks {
  Tone tone;
  bool is_marked;   // The side's call is part of what differs, and not only what stands beside it.
  bool has_carets;  // Only one side has them.

  static SideMarks of_expected(Divergence::Kind kind) {
    using enum Divergence::Kind;
    return {Tone::Good, kind != Gap && kind != Extra, kind == Missing};
  }
  static SideMarks of_actual(Divergence::Kind kind) {
    using enum Divergence::Kind;
    const bool is_marked = kind != Gap && kind != Missing;
    return {Tone::Bad, is_marked, is_marked};
  }

  // The fields that differ are marked, or the function's name if it is the whole call that does.
  std::string text_of(const LoggedCall& call, const Divergence& first, CallLine::Form form,
                      const TerminalStyle& style) const {
    form.marked = is_marked ? first.fields : 0;
    form.marks_name = is_marked && first.kind != Divergence::Kind::Changed && first.fields == 0;
    const CallLine line(call, form);
    return has_carets ? line.marked_text(style, tone) : line.text(style, tone);
  }
};

}  // namespace acreplay::check_report
