#include "reports/check/alignment_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "harness/diff/alignment.h"
#include "harness/diff/tolerance.h"
#include "reports/check/call_line.h"

namespace acreplay::check_report {
namespace {

// `period` items from some place on, and how many more times they follow.
struct Repeat {
  std::size_t period = 1, more = 0;
};

// The shortest repeat at `at` that is worth folding, if any.
template <class Same>
Repeat repeat_at(std::size_t at, std::size_t end, Same same) {
  constexpr std::size_t kLongestPeriod = 64;
  constexpr std::size_t kFewestFolded = 3;
  for (std::size_t period = 1; period <= kLongestPeriod && at + 2 * period <= end; ++period) {
    std::size_t length = 0;
    while (at + period + length < end && same(at + length, at + period + length)) ++length;
    if (length / period * period >= kFewestFolded) return {period, length / period};
  }
  return {};
}

class AlignmentWriter {
 public:
  AlignmentWriter(const Alignment& alignment, const AlignmentView& view, const TerminalStyle& style,
                  const std::function<void(std::string_view)>& write)
      : alignment_(alignment), view_(view), style_(style), write_(write) {
    for (const Side* side : {&alignment.expected, &alignment.actual}) {
      if (side->size() > 0)
        number_columns_ =
            std::max(number_columns_, std::to_string(side->entry(side->size() - 1).line).size());
    }
  }

  void write_all() {
    line(style_.paint(Tone::Good, "--- " + printable(alignment_.expected.trace->name)));
    line(style_.paint(Tone::Bad, "+++ " + printable(alignment_.actual.trace->name)));
    const std::vector<AlignedSpan>& spans = alignment_.spans;
    for (std::size_t at = 0; at < spans.size();) {
      const Repeat repeat = repeat_at(
          at, spans.size(), [&](std::size_t i, std::size_t j) { return alike(spans[i], spans[j]); });
      std::size_t differences = 0;
      for (std::size_t i = at; i < at + repeat.period; ++i) {
        write_span(i);
        differences += spans[i].kind == AlignedSpan::Kind::Differing ? 1U : 0U;
      }
      if (repeat.more > 0)
        remark(fmt::format("the last {} again, {}",
                           differences > 1 ? counted(differences, "difference") : "difference",
                           counted(repeat.more, "more time")));
      at += repeat.period * (1 + repeat.more);
    }
    write_(text_ + '\n');
  }

 private:
  void line(const std::string& text) {
    constexpr std::size_t kPieceBytes = std::size_t{1} << 16;
    text_.append(text).push_back('\n');
    if (text_.size() < kPieceBytes) return;
    write_(text_);
    text_.clear();
  }

  void remark(const std::string& text) { line(style_.paint(Tone::Faint, "@@ " + text + " @@")); }

  // Calls that differ only in their counter and tick are repeats.
  static bool same_call(const Side& side, std::optional<std::uint32_t> i, std::optional<std::uint32_t> j) {
    if (!i || !j) return i.has_value() == j.has_value();
    return side.entry(*i).shape == side.entry(*j).shape && side.entry(*i).object == side.entry(*j).object;
  }

  bool alike(const AlignedSpan& one, const AlignedSpan& other) const {
    const Region a = one.region;
    const Region b = other.region;
    if (one.kind != other.kind || one.kind == AlignedSpan::Kind::Gap || a.a_size() != b.a_size() ||
        a.b_size() != b.b_size())
      return false;
    for (std::uint32_t i = 0; i < a.a_size(); ++i) {
      if (!same_call(alignment_.expected, a.a + i, b.a + i)) return false;
    }
    for (std::uint32_t i = 0; i < a.b_size(); ++i) {
      if (!same_call(alignment_.actual, a.b + i, b.b + i)) return false;
    }
    return true;
  }

  void write_span(std::size_t index) {
    const AlignedSpan& span = alignment_.spans[index];
    const Region region = span.region;
    if (span.kind == AlignedSpan::Kind::Gap) {
      return remark("a gap in the counter: " + counted(region.a_size() + region.b_size(), "call") +
                    " not compared");
    }
    if (span.kind == AlignedSpan::Kind::Differing) return write_rows(span);
    const std::uint32_t size = region.a_size();
    const std::uint32_t head = index == 0 ? 0 : std::min(view_.context, size);
    std::uint32_t tail = index + 1 == alignment_.spans.size() ? 0 : std::min(view_.context, size - head);
    if (head + tail + 1 == size) ++tail;
    write_rows({span.kind, {region.a, region.a + head, region.b, region.b + head}});
    if (head + tail < size) remark(counted(size - head - tail, "equal call"));
    write_rows({span.kind, {region.a_end - tail, region.a_end, region.b_end - tail, region.b_end}});
  }

  void write_rows(const AlignedSpan& span) {
    const std::vector<AlignedRow> rows = rows_of(alignment_, span);
    const auto same = [&](std::size_t i, std::size_t j) {
      return same_call(alignment_.expected, rows[i].expected, rows[j].expected) &&
             same_call(alignment_.actual, rows[i].actual, rows[j].actual);
    };
    for (std::size_t at = 0; at < rows.size();) {
      const Repeat repeat = repeat_at(at, rows.size(), same);
      for (std::size_t i = at; i < at + repeat.period; ++i)
        write_row(rows[i], span.kind == AlignedSpan::Kind::Equal);
      if (repeat.more > 0)
        remark(fmt::format("the last {} again, {}",
                           repeat.period > 1 ? counted(repeat.period, "call") : "call",
                           counted(repeat.more, "more time")));
      at += repeat.period * (1 + repeat.more);
    }
  }

  std::string number(const Side& side, std::optional<std::uint32_t> at) const {
    return fmt::format("{:>{}}", at ? std::to_string(side.entry(*at).line) : "", number_columns_);
  }

  void write_row(const AlignedRow& row, bool is_equal) {
    CallLine::Form form{.marks_name = !row.expected || !row.actual, .numbering = view_.numbering};
    if (!is_equal && !form.marks_name) {
      const LoggedCall expected = alignment_.expected.call(*row.expected);
      form.marked = differing_fields(expected, alignment_.actual.call(*row.actual)) &
                    ~alignment_.left_out.of(expected.function);
    }
    if (view_.side_by_side)
      return write_columns(row, form, is_equal ? ' ' : !row.actual ? '<' : !row.expected ? '>' : '|');
    form.most_columns = std::max<std::size_t>(style_.width, 160);
    const auto write_side = [&](const Side& side, std::uint32_t at, const AlignedRow& numbers,
                                const std::string& sign, Tone tone) {
      line(fmt::format("{} {} {}  {}", sign, number(alignment_.expected, numbers.expected),
                       number(alignment_.actual, numbers.actual),
                       CallLine(side.call(at), form).text(style_, tone)));
    };
    if (is_equal) return write_side(alignment_.actual, *row.actual, row, " ", Tone::Faint);
    if (row.expected)
      write_side(alignment_.expected, *row.expected, {row.expected, {}}, style_.paint(Tone::Good, "-"),
                 Tone::Good);
    if (row.actual)
      write_side(alignment_.actual, *row.actual, {{}, row.actual}, style_.paint(Tone::Bad, "+"), Tone::Bad);
  }

  void write_columns(const AlignedRow& row, CallLine::Form form, char sign) {
    form.most_columns = (std::max<std::size_t>(style_.width, 120) - 3) / 2 - number_columns_ - 1;
    form.hidden = (field_bit(kObjectField) | field_bit(kTickField)) & ~form.marked;
    const auto cell = [&](const Side& side, std::optional<std::uint32_t> at, Tone tone) {
      if (!at) return std::string(number_columns_ + 1 + form.most_columns, ' ');
      const CallLine call(side.call(*at), form);
      return number(side, at) + ' ' + call.text(style_, tone) +
             std::string(form.most_columns - std::min(form.most_columns, call.columns()), ' ');
    };
    std::string text = cell(alignment_.expected, row.expected, Tone::Good) + ' ' + sign + ' ' +
                       cell(alignment_.actual, row.actual, Tone::Bad);
    line(text.erase(text.find_last_not_of(' ') + 1));
  }

  const Alignment& alignment_;
  const AlignmentView& view_;
  const TerminalStyle& style_;
  const std::function<void(std::string_view)>& write_;
  std::size_t number_columns_ = 1;
  std::string text_;
};

}  // namespace

void write_alignment(const Comparison& comparison, const AlignmentView& view, const TerminalStyle& style,
                     const std::function<void(std::string_view)>& write) {
  if (comparison.alignment && comparison.first)
    AlignmentWriter(*comparison.alignment, view, style, write).write_all();
}

}  // namespace acreplay::check_report
