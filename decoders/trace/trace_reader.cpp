#include "decoders/trace/trace_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"
#include "decoders/trace/line_cache.h"
#include "decoders/trace/log_context.h"

namespace acreplay {
namespace {

// Whether the `>` at `at` ends `0:017>` or `0:000:x86>`.
bool ends_a_prompt(std::string_view line, std::size_t at) {
  if (at >= 4 && equal_ignoring_case(line.substr(at - 4, 4), ":x86")) at -= 4;
  std::size_t digits = 0;
  while (digits < at && is_decimal_digit(line[at - digits - 1])) ++digits;
  return digits >= 3 && at >= digits + 2 && line[at - digits - 1] == ':' &&
         is_decimal_digit(line[at - digits - 2]);
}

bool opens_a_comment(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.starts_with('#') || text.starts_with('*') || text.starts_with("$$");
}

bool opens_a_format(std::string_view text) {
  return starts_ignoring_case(text, ".printf") || starts_ignoring_case(text, ".echo");
}

// The number that the decimal digits of `counter` are in hex.
std::uint32_t reread_as_hex(std::uint32_t counter) {
  return parse_hex32(std::to_string(counter)).value_or(0xFFFFFFFF);
}

// A field of `call` that is missing from it, and that the text after its fields gives.
std::optional<std::string_view> field_in_note(std::string_view note, const LoggedCall& call) {
  constexpr std::size_t kLongestNote = 200;
  note = note.substr(0, kLongestNote);
  const std::string text = lowered(note.substr(0, note.find('[')));
  if (text.find('=') == std::string::npos) return std::nullopt;
  const FieldMask all = catalogue_fields(call.function) | field_bit(kObjectField) | field_bit(kTickField);
  for (const std::string_view name : field_names(call.function, all & ~call.known_fields())) {
    const std::size_t at = text.find(name);
    const bool is_word = at != std::string::npos && (at == 0 || !is_name_letter(text[at - 1]));
    if (is_word && trim(std::string_view(text).substr(at + name.size())).starts_with('=')) return name;
  }
  return std::nullopt;
}

Trace read_trace_lines(LineReader& lines, std::size_t bytes) {
  TraceReader reader(lines.name(), bytes);
  while (const auto line = lines.next()) reader.read_line(*line, lines.line_was_ended());
  return reader.finish();
}

}  // namespace

class TraceReader::State {
 public:
  State(std::string name, std::size_t expected_bytes) {
    constexpr std::size_t kShortLine = 32;  // Memory that is reserved and never touched costs nothing.
    trace_.name = std::move(name);
    trace_.reserve(std::min(expected_bytes / kShortLine, Trace::kMostCalls / 8));
  }

  void read_line(std::string_view line, bool ended) {
    ++line_;
    SplitLine split;
    const bool is_plain = ended && split_line(line, split);
    if (const auto shape = is_plain ? cache_.find(split) : std::nullopt) {
      const std::uint32_t counter = counters_are_hex_ ? reread_as_hex(split.counter) : split.counter;
      return trace_.push_back(Trace::Entry{*shape, line_, counter, split.object, split.tick});
    }
    line_is_ended_ = ended;
    if (scan_line(line) && is_plain && stands_for_last_call(split)) {
      cache_.remember(split, trace_.entries().back().shape);
    }
  }

  Trace finish() {
    if (comma_or_group_line_ != 0 && met_point_) {
      throw InputError(place(trace_.name, comma_or_group_line_),
                       "a comma before three digits may group thousands, since other floats have a point",
                       "print every float with a point and no grouping, as InvariantCulture does");
    }
    context_.finish();
    return std::move(trace_);
  }

 private:
  struct Hit {
    std::size_t length = 0;  // 0 if there is none.
    bool is_clean = false;   // A call, read whole and without a remark.
  };

  // True if the line is one clean call and nothing else.
  bool scan_line(std::string_view line) {
    line = trim(line);
    if (line.starts_with('#')) context_.read_comment(line.substr(1), line_);
    if (line.empty() || opens_a_comment(line)) return false;
    const Hit first = line.starts_with('[') ? read_counted_hit(line) : read_hit(line, std::nullopt);
    if (first.length == line.size()) return first.is_clean;
    std::size_t at = first.length;
    for (at = line.find_first_of("[.>", at); at != std::string_view::npos;
         at = line.find_first_of("[.>", at)) {
      if (opens_a_format(line.substr(at))) break;
      if (line[at] == '>' && ends_a_prompt(line, at) && opens_a_comment(line.substr(at + 1))) return false;
      at += std::max<std::size_t>(1, at == 0 ? 0 : read_counted_hit(line.substr(at)).length);
    }
    context_.read_noise(line, line.substr(std::min(at, line.size())), line_);
    return false;
  }

  // False if `obj` or `tick` stood in an unusual place, where the cache would not see it change.
  bool stands_for_last_call(const SplitLine& split) const {
    const FieldMask fields = trace_.shapes()[trace_.entries().back().shape].fields;
    return ((fields & field_bit(kObjectField)) != 0) == ((split.parts & SplitLine::kObject) != 0) &&
           ((fields & field_bit(kTickField)) != 0) == ((split.parts & SplitLine::kTick) != 0);
  }

  Hit read_counted_hit(std::string_view text) {
    const std::optional<ScannedCounter> counter = scan_counter(text);
    if (!counter) return {};
    Hit hit = read_hit(text.substr(counter->length), counter);
    if (hit.length != 0) hit.length += counter->length;
    return hit;
  }

  Hit read_hit(std::string_view text, const std::optional<ScannedCounter>& counter) {
    const std::optional<ScannedName> name = scan_name(text);
    if (!name || (!counter && name->has_module)) return {};
    const std::optional<Function> function = find_function(name->plain);
    const std::string_view rest = text.substr(name->length);
    if (!name->has_colon) {
      remark_on_missing_colon(function, rest, counter.has_value());
      return {};
    }
    Hit hit = function ? read_call(*function, rest, counter) : read_foreign(name->plain, rest, counter);
    if (function || hit.is_clean) hit.length += name->length;
    hit.is_clean = hit.is_clean && function;
    return hit;
  }

  void remark_on_missing_colon(std::optional<Function> function, std::string_view rest, bool has_counter) {
    if (has_counter && rest.empty() && !line_is_ended_) {
      remark_on_cut_hit();
    } else if (function && (has_counter || rest.substr(0, 32).find('=') != std::string_view::npos)) {
      context_.remark(line_, "not read as a call, since no colon follows its name");
    }
  }

  void remark_on_cut_hit() {
    context_.remark(line_, "the last hit has no line end and may be cut, so it is dropped");
  }

  Hit read_call(Function function, std::string_view text, const std::optional<ScannedCounter>& counter) {
    LoggedCall call{.function = function, .line = line_};
    const ScannedFields fields = scan_fields(text, call);
    const std::string_view after = text.substr(fields.length);
    if (is_last_in_file(after) && !is_surely_whole(call, fields, counter.has_value())) {
      remark_on_cut_hit();
      return {fields.length};
    }
    if (!fits_counting(counter.has_value(), call.tick.has_value())) return {fields.length};
    if (counter) call.counter = counter_value(*counter);
    const bool is_clean = judge_fields(call, fields, after);
    trace_.push_back(call);
    return {fields.length, is_clean && !call.time};
  }

  // Here `is_clean` says that it was a hit.
  Hit read_foreign(const std::string& name, std::string_view text,
                   const std::optional<ScannedCounter>& counter) {
    std::string fields;
    const std::size_t length = scan_foreign_fields(text, fields);
    const bool is_method = name.find("::") != std::string::npos;
    const bool is_call = counter ? is_method || length != 0
                                 : length != 0 && (is_method || starts_ignoring_case(fields, " obj="));
    // Among calls that have counters, a line without one is noise, and so is the reverse.
    if (!is_call || (!trace_.empty() && has_counters_ != counter.has_value())) return {};
    if (trace_.foreign_hits.size() == Trace::kMostCalls / 10) {
      throw InputError(place(trace_.name, line_), "too many hits of unknown functions",
                       "trace fewer of them");
    }
    const std::optional<std::uint32_t> number =
        counter ? std::optional(counter_value(*counter)) : std::nullopt;
    trace_.foreign_hits.push_back({static_cast<std::uint32_t>(trace_.size()), number, name + ':' + fields});
    trace_.traces_foreign = true;
    context_.remark(line_,
                    "unknown function " + in_quotes(name) + " is not compared; " + suggestion_for(name));
    return {length, true};
  }

  // Looking for a near name is slow, and a log may hold a million hits of one function.
  const std::string& suggestion_for(const std::string& name) {
    if (suggestions_.size() > LogContext::kMostRemarks && !suggestions_.contains(name))
      return suggestions_[""];
    const auto [known, is_new] = suggestions_.try_emplace(name);
    if (is_new) known->second = suggest_function(name);
    return known->second;
  }

  bool is_last_in_file(std::string_view after) const {
    if (line_is_ended_) return false;
    for (std::size_t at = after.find_first_of("[\\"); at != std::string_view::npos;
         at = after.find_first_of("[\\", at + 1)) {
      if (after[at] == '[' || starts_ignoring_case(after.substr(at), "\\n")) return false;
    }
    return true;
  }

  // A program's trace has short values too, so there a call is whole if no field is missing.
  bool is_surely_whole(const LoggedCall& call, const ScannedFields& fields, bool has_counter) const {
    if (has_counter && !call.tick && !trace_.has_ticks()) return fields.last_is_full;
    const auto is_like = [&](const Trace::Shape& shape) {
      return shape.function == call.function && shape.fields == call.known_fields();
    };
    const bool has_all =
        call.present == catalogue_fields(call.function) && (call.tick || !trace_.has_ticks());
    const bool has_usual = has_all || std::ranges::any_of(trace_.shapes(), is_like) ||
                           (!trace_.occurring().has(call.function) && fields.last_is_full);
    const bool ends_well =
        fields.last_is_full || fields.last_is_decimal || met_short_integer_ || !has_counter;
    return has_usual && ends_well && fields.unreadable.empty();
  }

  // Counters are on all calls or on none. In a debugger's log, a line without one is noise.
  bool fits_counting(bool has_counter, bool has_tick) {
    if (!trace_.empty() && has_counter != has_counters_) {
      if (has_tick && trace_.has_ticks()) {
        throw InputError(place(trace_.name, line_), "some calls have a counter and some have none",
                         "print it on every line or on none");
      }
      const std::string text = "not read as a call, since it lacks the counter that other lines have";
      if (!has_counter) {
        context_.remark(line_, text);
        return false;
      }
      for (const Trace::Entry& entry : trace_.entries()) context_.remark(entry.line, text);
      trace_.clear_calls();
      cache_.clear();
    }
    if (trace_.empty()) {
      std::erase_if(trace_.foreign_hits,
                    [&](const ForeignHit& hit) { return hit.counter.has_value() != has_counter; });
    }
    has_counters_ = has_counter;
    return true;
  }

  std::uint32_t counter_value(const ScannedCounter& counter) {
    if (counter.is_surely_hex && !std::exchange(counters_are_hex_, true)) {
      for (std::size_t i = 0; i < trace_.size(); ++i)
        trace_.set_counter(i, reread_as_hex(trace_.entries()[i].counter));
      for (ForeignHit& hit : trace_.foreign_hits) {
        if (hit.counter) hit.counter = reread_as_hex(*hit.counter);
      }
    }
    return counters_are_hex_ ? counter.as_hex : counter.as_decimal;
  }

  // True if there was nothing to remark on.
  bool judge_fields(const LoggedCall& call, const ScannedFields& fields, std::string_view after) {
    using Spelling = ScannedValue::Spelling;
    met_point_ = met_point_ || fields.met(Spelling::Point);
    met_short_integer_ =
        met_short_integer_ || (fields.count > 0 && !fields.last_is_full && !fields.last_is_decimal);
    if (comma_or_group_line_ == 0 && fields.met(Spelling::CommaOrGroup)) comma_or_group_line_ = line_;
    std::vector<std::string> remarks;
    const std::string_view name = info(call.function).name;
    for (const std::string_view key : fields.unknown_keys) {
      remarks.push_back(fmt::format("{} has no field {}, so it is not compared", name, in_quotes(key)));
    }
    if (!fields.unreadable.empty())
      remarks.push_back(refuse_or_describe(call, "cannot read", fields.unreadable));
    if (!fields.repeated.empty())
      remarks.push_back(refuse_or_describe(call, "a second value in", fields.repeated));
    if (fields.met(Spelling::Overlong)) {
      remarks.push_back(
          fmt::format("a value of {} has over eight digits, and only eight are read; print hex", name));
    } else if (const auto field = after.empty() ? std::nullopt : field_in_note(after, call)) {
      remarks.push_back(
          fmt::format("'{}' of {} is not read; write fields as key=value, parted by blanks", *field, name));
    }
    for (const std::string& text : remarks) context_.remark(line_, text);
    return remarks.empty();
  }

  // A debugger's output may be garbled, but a program's can be corrected.
  std::string refuse_or_describe(const LoggedCall& call, std::string_view problem,
                                 std::string_view field) const {
    const std::string text = fmt::format("{} {} of {}", problem, in_quotes(field), info(call.function).name);
    if (call.counter && !call.tick && !trace_.has_ticks()) return text + ", so it is not compared";
    throw InputError(
        place(trace_.name, line_), text,
        "print each field once: integers in hex (-1 is ffffffff), tick in decimal, floats like 1234.5");
  }

  Trace trace_;
  LogContext context_{trace_};
  LineCache cache_;
  std::map<std::string, std::string> suggestions_;
  std::uint32_t line_ = 0;
  std::uint32_t comma_or_group_line_ = 0;
  bool line_is_ended_ = true;
  bool has_counters_ = false;
  bool counters_are_hex_ = false;
  bool met_point_ = false;
  bool met_short_integer_ = false;
};

TraceReader::TraceReader(std::string name, std::size_t expected_bytes)
    : state_(std::make_unique<State>(std::move(name), expected_bytes)) {}
TraceReader::~TraceReader() = default;

void TraceReader::read_line(std::string_view line, bool ended) { state_->read_line(line, ended); }
Trace TraceReader::finish() { return state_->finish(); }

Trace read_trace(const InputFile& file) {
  require_kind(file, InputKind::Log);
  LineReader lines(file);
  return read_trace_lines(lines, file.size());
}

Trace parse_trace(std::string name, std::string_view bytes) {
  LineReader lines(std::move(name), bytes);
  return read_trace_lines(lines, bytes.size());
}

void report_remarks(const Trace& trace, const Warn& warn) {
  for (const Remark& remark : trace.remarks) {
    const std::string times = remark.count > 1 ? " (" + counted(remark.count, "time") + ")" : "";
    warn((remark.line == 0 ? trace.name : place(trace.name, remark.line)) + ": " + remark.text + times);
  }
}

}  // namespace acreplay
