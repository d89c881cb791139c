// Reads a whole file, in whichever dialect it is.
#include <algorithm>

#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"
#include "decoders/trace/log_context.h"
#include "decoders/trace/trace_reader.h"

namespace acreplay::inline trace {
namespace {

// Beside hits of another dialect, one of ours must be counted with them.
std::optional<DialectHit> hit_of_ours(std::string_view line) {
  const std::optional<ScannedCounter> counter = scan_counter(line);
  const std::optional<ScannedName> name = counter ? scan_name(line.substr(counter->length)) : std::nullopt;
  if (!name || !name->has_colon) return std::nullopt;
  return DialectHit{"", name->plain, counter->is_surely_hex ? counter->as_hex : counter->as_decimal,
                    std::string(line.substr(counter->length + name->length))};
}

// The lines of a file that are in another dialect, put into ours.
class Translation {
 public:
  Translation(LineReader&& lines, const Dialect& dialect) {
    while (const auto line = lines.next()) {
      const std::string_view text = without_prompts(*line);
      if (text.starts_with('#') || text.starts_with('*') || text.find(".printf") != text.npos) continue;
      if (std::optional<DialectHit> described = dialect ? dialect(text) : std::nullopt) {
        has_described_hits_ = has_described_hits_ || !described->name.empty();
        add(*std::move(described), lines);
      } else if (std::optional<DialectHit> ours = hit_of_ours(text)) {
        add(*std::move(ours), lines);
      } else {
        for (DialectHit& tagged : scan_tagged_hits(text)) add(std::move(tagged), lines);
      }
    }
  }

  bool has_described_hits() const { return has_described_hits_; }
  bool skips_lines() const { return !skipped_.empty(); }

  void leave_out_skipped_lines(std::uint32_t line, std::string_view& text) const {
    if (std::ranges::binary_search(skipped_, line)) text = {};
  }

  Trace read(LineReader&& lines) && {
    TraceReader reader(lines.name(), Reading::Forgiving);
    const std::vector<std::string> ours = in_our_dialect(hits_);
    std::size_t next = 0;
    while (auto line = lines.next()) {
      std::string joined;
      for (; next < hits_.size() && hits_[next].line == lines.line_number(); ++next)
        joined += ours[next] + ' ';
      leave_out_skipped_lines(lines.line_number(), *line);
      // Translating fills up a value that was cut. So such a hit is cut off at its name, which the reader
      // sees.
      const std::string_view value = trim(line->substr(line->rfind('=') + 1));
      const bool may_be_cut =
          !lines.line_was_ended() && value.size() != (starts_ignoring_case(value, "0x") ? 10 : 8);
      if (may_be_cut && !joined.empty())
        joined.resize(joined.find(": ", joined.size() - ours[next - 1].size() - 1));
      reader.read_line(joined.empty() ? *line : trim(joined), lines.line_was_ended());
    }
    Trace trace = reader.finish();
    trace.has_own_dialect = has_described_hits_ || !std::ranges::all_of(hits_, [](const DialectHit& hit) {
                              return hit.number.has_value();
                            });
    return trace;
  }

 private:
  void add(DialectHit hit, const LineReader& lines) {
    if (hit.name.empty()) return skipped_.push_back(lines.line_number());
    if (hits_.size() == kMostForeignHits)
      throw InputError(lines.where(), "more than " + counted(kMostForeignHits, "hit") + " in another dialect",
                       "cut the log");
    hit.line = lines.line_number();
    hits_.push_back(std::move(hit));
  }

  std::vector<DialectHit> hits_;
  std::vector<std::uint32_t> skipped_;
  bool has_described_hits_ = false;
};

template <class OpenLines>
Trace read_lines(OpenLines open, Reading reading, std::size_t bytes, const Dialect& dialect) {
  std::optional<Translation> translation;
  if (dialect && translation.emplace(open(), dialect).has_described_hits())
    return std::move(*translation).read(open());
  LineReader lines = open();
  TraceReader reader(lines.name(), reading, bytes);
  while (auto line = lines.next()) {
    if (translation) translation->leave_out_skipped_lines(lines.line_number(), *line);
    reader.read_line(*line, lines.line_was_ended());
  }
  if (reader.has_only_tagged_hits()) return Translation(open(), dialect).read(open());
  Trace trace = reader.finish();
  trace.has_own_dialect = translation && translation->skips_lines();
  return trace;
}

}  // namespace

Trace read_trace(const InputFile& file, Reading reading, const Dialect& dialect) {
  // Lines of a user's own making can look like any other text.
  const InputKind kind = kind_of(file);
  if (!dialect || (kind != InputKind::Scenario && kind != InputKind::MotionJson))
    require_kind(file, InputKind::Log);
  return read_lines([&] { return LineReader(file); }, reading, file.size(), dialect);
}

Trace parse_trace(const std::string& name, std::string_view bytes, const Dialect& dialect) {
  return read_lines([&] { return LineReader(name, bytes); }, Reading::Forgiving, bytes.size(), dialect);
}

void report_remarks(const Trace& trace, const Warn& warn) {
  for (const Remark& remark : trace.remarks) {
    const std::string times = remark.count > 1 ? " (" + counted(remark.count, "time") + ")" : "";
    warn((remark.line == 0 ? trace.name : place(trace.name, remark.line)) + ": " + remark.text + times +
         (remark.cure.empty() ? "" : "; " + remark.cure));
  }
}

}  // namespace acreplay::inline trace
