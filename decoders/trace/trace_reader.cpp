#include "decoders/trace/trace_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "decoders/io/text.h"
#include "decoders/trace/broken_calls.h"
#include "decoders/trace/hit_scanner.h"
#include "decoders/trace/line_cache.h"
#include "decoders/trace/log_context.h"

namespace acreplay::inline trace {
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

}  // namespace

class TraceReader::State {
 public:
  State(std::string name, Reading reading, std::size_t expected_bytes)
      : is_strict_(reading == Reading::Strict) {
    constexpr std::size_t kShortLine = 32;  // Memory that is reserved and never touched costs nothing.
    trace_.name = std::move(name);
    trace_.reserve(std::min(expected_bytes / kShortLine, Trace::kMostCalls / 8));
  }

  void read_line(std::string_view line, bool ended) {
    ++line_;
    ended = ended || is_strict_;
    last_length_ = std::exchange(length_, line.size());
    longest_ = std::max(longest_, last_length_);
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
    trace_.has_ticks() ? excuse_tagged_calls() : add_tagged_hits();
    context_.finish();
    return std::move(trace_);
  }

  bool has_only_tagged_hits() const { return met_tagged_ && !trace_.has_hits(); }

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
    line_is_judged_ = false;
    const Hit first = line.starts_with('[') ? read_counted_hit(line) : read_hit(line, std::nullopt);
    if (first.length == line.size()) return first.is_clean;
    std::size_t at = first.length;
    for (at = line.find_first_of("[.>", at); at != std::string_view::npos;
         at = line.find_first_of("[.>", at)) {
      if (opens_a_format(line.substr(at))) break;
      if (line[at] == '>' && ends_a_prompt(line, at) && opens_a_comment(line.substr(at + 1))) return false;
      at += std::max<std::size_t>(1, at == 0 ? 0 : read_counted_hit(line.substr(at)).length);
    }
    const bool is_debuggers = context_.read_noise(line, line.substr(std::min(at, line.size())), line_);
    if (line_is_judged_) return false;
    judge_noise(line.substr(0, at));
    if (!is_strict_ && !is_debuggers) read_other_shapes(without_prompts(line));
    return false;
  }

  void read_other_shapes(std::string_view text) {
    const std::vector<DialectHit> hits = scan_tagged_hits(text);
    met_tagged_ = met_tagged_ || !hits.empty();
    if (line_is_judged_) return;
    if (hits.empty()) context_.read_unknown_shape(text, line_);
    for (const DialectHit& hit : hits) {
      refuse_too_many(tagged_);
      tagged_.push_back(
          {.name = hit.name, .fields = printable(plain_fields(hit)), .line = line_, .is_tagged = true});
    }
  }

  // Beside a program's calls, tagged lines are its chatter. But one may be meant as a call.
  void excuse_tagged_calls() {
    for (const ForeignHit& hit : tagged_) {
      if (find_function(hit.name))
        context_.remark({.line = hit.line, .text = why_not_compared(hit), .kind = Remark::Kind::Excused});
    }
  }

  void add_tagged_hits() {
    if (tagged_.empty()) return;
    for (ForeignHit& hit : tagged_) {
      hit.next_call = static_cast<std::uint32_t>(
          std::ranges::upper_bound(trace_.entries(), hit.line, {}, &Trace::Entry::line) -
          trace_.entries().begin());
      add_foreign(std::move(hit));
    }
    std::ranges::stable_sort(trace_.foreign_hits, {}, &ForeignHit::line);
  }

  // `text` held no hit that could be read. It is chatter, unless it is what is left of one.
  void judge_noise(std::string_view text) {
    constexpr std::size_t kNarrowestConsole = 40;
    if (!trace_.empty() && trace_.entries().back().line + 1 == line_) {
      const LoggedCall call = trace_[trace_.size() - 1];
      const bool is_widest = last_length_ == longest_ && longest_ >= kNarrowestConsole && !is_strict_;
      if (continues_call(call, tail_line_ == call.line ? tail_ : "", is_widest, text)) {
        return unreadable(call.function,
                          "this line is the rest of the call above, as when a console wraps it", kWrapCure);
      }
    }
    if (is_mojibake(text, line_is_ended_))
      return unreadable({}, "from here on the text cannot be read", "save the whole file in one encoding");
    const PlainLine plain = plain_line(text);
    const std::optional<ScannedCounter> counter = scan_counter(trim(plain.text));
    const std::optional<ScannedName> name = scan_name(trim(plain.text).substr(counter ? counter->length : 0));
    std::optional<Function> function =
        name && !plain.cause.empty() ? find_function(name->plain) : std::nullopt;
    if (!function) function = call_within(plain.text);
    if (function && !plain.cause.empty())
      return unreadable(function, "a call that cannot be read, as it holds " + std::string(plain.cause),
                        plain.cure);
    if (function)
      return unreadable(function, "a call that cannot be read, as other text stands before it", kFormCure);
    if (counter && is_next_counter(*counter) && (!is_strict_ || text.find('=') != text.npos))
      unreadable({}, "this line has the next hit's counter, but cannot be read as a call", kFormCure);
  }

  bool is_next_counter(const ScannedCounter& counter) const {
    std::optional<std::uint32_t> last;
    if (!trace_.empty() && has_counters_) last = trace_.entries().back().counter;
    if (!trace_.foreign_hits.empty() && trace_.foreign_hits.back().next_call == trace_.size())
      last = trace_.foreign_hits.back().counter;
    return last && (counters_are_hex_ ? counter.as_hex : counter.as_decimal) == *last + 1;
  }

  // A program can be corrected, so from a port each of these is an error.
  void object_to(Remark::Kind kind, std::optional<Function> function, const std::string& problem,
                 std::string_view cure, std::string_view unknown = {}) {
    if (is_strict_) throw InputError(place(trace_.name, line_), problem, std::string(cure));
    line_is_judged_ = true;
    ++objections_;
    context_.remark({line_, 1, problem, kind, std::string(cure), function, std::string(unknown)});
  }

  void unreadable(std::optional<Function> function, const std::string& problem, std::string_view cure) {
    object_to(Remark::Kind::Unreadable, function, problem, cure);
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
    // "Result: ok" is somebody's chatter, and so is any such line among calls that have counters.
    const bool is_words =
        !counter && !rest.empty() && rest.find_first_of("=0123456789") == std::string_view::npos;
    if (is_words && (has_counters_ || name->plain.find("::") == std::string::npos)) return {};
    const bool needs_no_colon = !function && !is_strict_ && counter && !counter->is_surely_hex &&
                                rest.starts_with(' ') && !key_at(trim(rest), 0).empty();
    if (!name->has_colon && !needs_no_colon) {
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
      unreadable(function, "not read as a call, since no colon follows its name", kFormCure);
    }
  }

  void remark_on_cut_hit() {
    object_to(Remark::Kind::Excused, {},
              "the last hit has no line end and may be cut short, so it is dropped", "");
  }

  Hit read_call(Function function, std::string_view text, const std::optional<ScannedCounter>& counter) {
    line_is_judged_ = true;
    LoggedCall call{.function = function, .line = line_};
    const ScannedFields fields = scan_fields(text, call);
    const std::string_view after = text.substr(fields.length);
    if (is_last_in_file(after) && !is_surely_whole(call, fields, counter.has_value())) {
      remark_on_cut_hit();
      return {fields.length};
    }
    if (!fits_counting(call, counter.has_value())) return {fields.length};
    if (counter) call.counter = counter_value(*counter);
    const bool is_clean = judge_fields(call, fields, after);
    keep_extra_fields(fields, after);
    trace_.push_back(call);
    return {fields.length, is_clean && !call.time && fields.dropped_argument.empty()};
  }

  // What follows the fields may be the rest of one that has blanks in its value, and more after that.
  void keep_extra_fields(const ScannedFields& fields, std::string_view after) {
    std::string text;
    if (!fields.dropped_argument.empty()) text.append(" ").append(fields.dropped_argument).append("=");
    for (const std::string_view field : fields.unknown_fields) text.append(" ").append(printable(field));
    const std::string rest = after.empty() ? "" : scan_foreign_fields(after).text;
    if (!fields.unknown_fields.empty() || rest.find('=') != std::string::npos) text += rest;
    if (text.empty()) return;
    refuse_too_many(trace_.extra_fields);
    trace_.extra_fields.push_back({static_cast<std::uint32_t>(trace_.size()), std::move(text)});
  }

  // Here `is_clean` says that it was a hit.
  Hit read_foreign(const std::string& name, std::string_view text,
                   const std::optional<ScannedCounter>& counter) {
    ForeignFields fields = scan_foreign_fields(text);
    const bool is_method = name.find("::") != std::string::npos;
    const bool is_call = counter
                             ? is_method || fields.count > 0 || fields.text.empty()
                             : fields.count > 0 && (is_method || starts_ignoring_case(fields.text, " obj="));
    // Among calls that have counters, a line without one is noise, and so is the reverse.
    if (!is_call || (!trace_.empty() && has_counters_ != counter.has_value())) return {};
    line_is_judged_ = true;
    if (counter && !fields.last_is_full && is_last_in_file(text.substr(fields.length))) {
      remark_on_cut_hit();
    } else {
      add_foreign({static_cast<std::uint32_t>(trace_.size()),
                   counter ? std::optional(counter_value(*counter)) : std::nullopt, name,
                   std::move(fields.text), line_});
    }
    return {fields.length, true};
  }

  void add_foreign(ForeignHit hit) {
    refuse_too_many(trace_.foreign_hits);
    context_.remark({.line = hit.line, .text = why_not_compared(hit), .unknown = hit.name});
    trace_.traces_foreign = true;
    trace_.foreign_hits.push_back(std::move(hit));
  }

  std::string why_not_compared(const ForeignHit& hit) {
    const std::string& name = hit.name;
    if (!hit.is_tagged || !find_function(name))
      return "unknown function " + in_quotes(name) + " is not compared; " + suggestion_for(name);
    return "this hit of " + in_quotes(name) +
           " is not compared, since it is in another dialect than the other calls; write all in one form";
  }

  void refuse_too_many(const auto& kept) const {
    if (kept.size() < kMostForeignHits) return;
    throw InputError(place(trace_.name, line_),
                     "more than " + counted(kMostForeignHits, "hit") + " of unknown functions or fields",
                     "trace fewer of them");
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

  // Counters are on all calls or on none.
  bool fits_counting(const LoggedCall& call, bool has_counter) {
    if (!trace_.empty() && has_counter != has_counters_) {
      if (is_strict_ || (call.tick && trace_.has_ticks())) {
        throw InputError(place(trace_.name, line_), "some calls have a counter and some have none",
                         "print it on every line or on none");
      }
      const std::string text = "not read as a call, since it lacks the counter that other lines have";
      const auto drop = [&](const LoggedCall& dropped) {
        const Remark::Kind kind =
            dropped.known_fields() != 0 ? Remark::Kind::Unreadable : Remark::Kind::Excused;
        context_.remark({dropped.line, 1, text, kind, "give it its counter, or delete it", dropped.function});
      };
      if (!has_counter) {
        drop(call);
        return false;
      }
      for (std::size_t index = 0; index < trace_.size(); ++index) drop(trace_[index]);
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
    trace_.has_decimal_floats |= fields.has_decimal_float;

    const std::uint64_t before = objections_;
    judge_values(call, fields);
    for (const std::string_view field : fields.unknown_fields) judge_unknown_key(call, key_at(field, 0));
    if (is_strict_ && !fields.dropped_argument.empty()) judge_unknown_key(call, fields.dropped_argument);
    if (!after.empty() && !fields.met(Spelling::Overlong))
      judge_tail(call, after, fields.count > 0 && !fields.last_is_full);
    return objections_ == before;
  }

  void judge_values(const LoggedCall& call, const ScannedFields& fields) {
    const std::string_view name = info(call.function).name;
    for (const auto& [problem, field] :
         {std::pair("cannot read", fields.unreadable), {"a second value in", fields.repeated}}) {
      if (field.empty()) continue;
      const std::string text = fmt::format("{} {} of {}", problem, in_quotes(field), name);
      const PlainLine plain = plain_line(field);
      const std::string cure(!plain.cure.empty()                   ? plain.cure
                             : !is_strict_ && field.ends_with('=') ? kWrapCure
                                                                   : kValueCure);
      if (!call.counter || call.tick || trace_.has_ticks())
        throw InputError(place(trace_.name, line_), text, cure);
      // That is how a debugger prints memory that it cannot read.
      const bool is_unknown = field.ends_with("????????");
      object_to(is_unknown ? Remark::Kind::Excused : Remark::Kind::Unreadable, call.function, text,
                is_unknown && !is_strict_ ? "" : cure);
    }
    if (fields.met(ScannedValue::Spelling::Overlong))
      unreadable(call.function, fmt::format("a value of {} has over eight digits", name), "print it in hex");
  }

  // A debugger's script may print more than we know of. But a key may also be one of ours, misspelt.
  void judge_unknown_key(const LoggedCall& call, std::string_view key) {
    const FieldMask lacking = all_fields(call.function) & ~call.known_fields();
    const std::optional<std::string_view> meant = field_meant_by(key, call.function, lacking);
    const bool may_be_ours = meant || (call.tick && lacking != 0);
    const std::string cure =
        meant ? fmt::format("did you mean '{}'?", *meant)
              : "its fields are " + join_words(field_names(call.function, all_fields(call.function)));
    object_to(may_be_ours ? Remark::Kind::Unreadable : Remark::Kind::Excused, call.function,
              fmt::format("{} has no field {}", info(call.function).name, in_quotes(key)),
              may_be_ours || is_strict_ ? cure : "", key);
  }

  // In a recording, what follows the fields is somebody's note, unless it holds one of them, or the rest of
  // one.
  void judge_tail(const LoggedCall& call, std::string_view after, bool follows_short_value) {
    constexpr std::size_t kLongestKey = 40;
    tail_ = after.substr(after.size() - std::min(after.size(), kLongestKey));
    tail_line_ = line_;
    const std::optional<std::string_view> field = lacking_field_in(after, call);
    if (!field && !is_strict_ && !(follows_short_value && continues_value(after))) return;
    const std::string_view name = info(call.function).name;
    const std::string_view plain_cure = plain_line(after.substr(0, kLongestKey)).cure;
    unreadable(call.function,
               field
                   ? fmt::format("'{}' of {} is not read, as it stands in {}", *field, name, in_quotes(after))
                   : fmt::format("{} follows the fields of {}", in_quotes(after), name),
               plain_cure.empty() ? "write fields as key=value, parted by blanks, with nothing after them"
                                  : plain_cure);
  }

  static constexpr std::string_view kFormCure =
      "write each call on a line of its own, as '[COUNTER] Class::function: key=value ...'";
  static constexpr std::string_view kWrapCure =
      "join the lines that a console wrapped, or write the log to a file (.logopen)";
  static constexpr std::string_view kValueCure =
      "print each field once: integers in hex (-1 is ffffffff), tick in decimal, floats like 1234.5";

  bool is_strict_;
  Trace trace_;
  LogContext context_{trace_};
  LineCache cache_;
  std::map<std::string, std::string> suggestions_;
  std::vector<ForeignHit> tagged_;
  bool met_tagged_ = false;
  std::uint32_t line_ = 0;
  std::uint32_t comma_or_group_line_ = 0;
  std::size_t length_ = 0, last_length_ = 0, longest_ = 0;  // Of this line, the one before, and all before.
  std::string tail_;  // The end of what followed the fields on `tail_line_`.
  std::uint32_t tail_line_ = 0;
  std::uint64_t objections_ = 0;
  bool line_is_judged_ = false;  // It held a hit, or has been objected to.
  bool line_is_ended_ = true;
  bool has_counters_ = false;
  bool counters_are_hex_ = false;
  bool met_point_ = false;
  bool met_short_integer_ = false;
};

TraceReader::TraceReader(std::string name, Reading reading, std::size_t expected_bytes)
    : state_(std::make_unique<State>(std::move(name), reading, expected_bytes)) {}
TraceReader::~TraceReader() = default;

void TraceReader::read_line(std::string_view line, bool ended) { state_->read_line(line, ended); }
bool TraceReader::has_only_tagged_hits() const { return state_->has_only_tagged_hits(); }
Trace TraceReader::finish() { return state_->finish(); }

}  // namespace acreplay::inline trace
