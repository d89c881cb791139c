#include "harness/diff/own_functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/trace/hit_scanner.h"
#include "harness/diff/notes.h"
#include "harness/diff/own_fields.h"

namespace acreplay::inline diff {
namespace {

constexpr std::array<const char*, 2> kSideRoles{"the expected side", "the actual side"};

// A function as the two logs show it. Arrays are by side.
struct OwnFunction {
  std::string name;
  Function function = Function::Other;
  std::array<bool, 2> is_traced{};
  std::array<std::uint64_t, 2> hits{};
  OwnFields fields;
  bool is_excused = false;            // By the user, so that no warning is due.
  std::shared_ptr<OwnLayout> layout;  // Null if it is not taken in.
};

class OwnTaker {
 public:
  OwnTaker(Trace& expected, Trace& actual, const OwnChoice& choice)
      : sides_{&expected, &actual}, choice_(choice) {}

  OwnAccount take() && {
    compare_unread_lines();
    find_classes();
    for (std::size_t side = 0; side < 2; ++side) survey(side);
    if (functions_.empty()) return std::move(account_);
    for (auto& [key, function] : functions_) decide_on(function);
    for (const auto& [reason, group] : left_out_)
      account_.notes.push_back(
          {Note::Kind::LeftOut, printable(short_list(group.names, 2) + reason), group.hits, "hit"});
    for (std::size_t side = 0; side < 2; ++side) rewrite(side);
    return std::move(account_);
  }

 private:
  void compare_unread_lines() {
    const UnreadLines &expected = sides_[0]->unread, &actual = sides_[1]->unread;
    if (expected.count == 0 || actual.count == 0 || expected.hash == actual.hash) return;
    account_.notes.push_back(
        {Note::Kind::Unchecked,
         "lines with values that are not read, and that differ; describe or skip them with --patterns",
         expected.count + actual.count, "line"});
  }

  // One log may leave out a class that the other gives.
  void find_classes() {
    std::set<std::string> names;
    for (const Trace* side : sides_) {
      names.insert(side->foreign_traced.begin(), side->foreign_traced.end());
      for (const ForeignHit& hit : side->foreign_hits) names.insert(hit.name);
    }
    for (const std::string& name : names) {
      if (without_class(name) != name) full_names_[lowered(without_class(name))].emplace(lowered(name), name);
    }
  }

  OwnFunction& function_named(std::string name) {
    if (const auto full = full_names_.find(lowered(name));
        full != full_names_.end() && full->second.size() == 1)
      name = full->second.begin()->second;
    const auto [found, is_new] = functions_.try_emplace(lowered(name));
    if (is_new) found->second.name = name;
    if (functions_.size() > OwnLayout::kMost) {
      throw InputError(sides_[0]->name,
                       "the two logs hold over " + counted(OwnLayout::kMost, "unknown function"),
                       "trace fewer, or skip lines with --patterns");
    }
    return found->second;
  }

  void survey(std::size_t side) {
    const Trace& trace = *sides_[side];
    for (const std::string& name : trace.foreign_traced) function_named(name).is_traced[side] = true;
    for (const ForeignHit& hit : trace.foreign_hits) {
      OwnFunction& function = function_named(hit.name);
      function.is_traced[side] = true;
      ++function.hits[side];
      function.fields.survey(hit.fields, side);
    }
    for (const ExtraFields& extra : trace.extra_fields) {
      OwnFunction& function = function_named(std::string(info(trace.function(extra.call)).name));
      function.function = trace.function(extra.call);
      function.fields.survey(extra.fields, side);
    }
  }

  static bool names(std::string_view word, const OwnFunction& function) {
    const std::string name = plain_name(trim(word));
    if (name.ends_with("::*")) return starts_ignoring_case(function.name, name.substr(0, name.size() - 1));
    return equal_ignoring_case(function.name, name) ||
           equal_ignoring_case(without_class(function.name), name);
  }

  template <class Fits>
  bool any_word_of(const std::vector<std::string>& words, Fits fits) {
    bool found = false;
    for (const std::string& word : words) {
      if (!fits(word)) continue;
      account_.words_used.insert(word);
      found = true;
    }
    return found;
  }

  // Empty if it is taken in.
  std::string why_left_out(OwnFunction& function) {
    const auto is_named = [&](const std::string& word) { return names(word, function); };
    const bool is_ignored = any_word_of(choice_.ignore, is_named),
               is_wanted = any_word_of(choice_.only, is_named),
               is_said_to_be_traced = any_word_of(choice_.traced, is_named);
    function.is_excused = is_ignored || (!choice_.only.empty() && !is_wanted);
    if (function.is_excused) return is_ignored ? " (--ignore)" : " (--only)";
    for (std::size_t side = 0; side < 2; ++side) {
      if (!function.is_traced[side] && !is_said_to_be_traced)
        return fmt::format(", which {} is not known to have traced (say so with --traced)", kSideRoles[side]);
    }
    return "";
  }

  void decide_on(OwnFunction& function) {
    const bool is_foreign = function.function == Function::Other;
    for (std::size_t side = 0; side < 2 && !is_foreign; ++side) {
      const Trace& trace = *sides_[side];
      for (std::size_t index = 0; index < trace.size(); ++index)
        function.hits[side] += trace.function(index) == function.function ? 1U : 0U;
    }
    const auto is_ignored = [&](std::string_view key) {
      return any_word_of(choice_.ignore, [&](std::string_view word) {
        const std::size_t dot = word.find('.');
        return equal_ignoring_case(without_bits_ending(trim(word.substr(dot + 1))), key) &&
               (dot == word.npos || names(word.substr(0, dot), function));
      });
    };
    std::vector<Note> notes;
    auto layout = std::make_shared<OwnLayout>(function.fields.lay_out(
        function.name, function.function, function.hits, is_ignored, notes, sides_[0]->name));
    const std::string reason = why_left_out(function);
    if (is_foreign && !reason.empty()) {
      left_out_[reason].names.emplace_back(function.name);
      left_out_[reason].hits += std::max(function.hits[0], function.hits[1]);
    }
    if (function.is_excused || (is_foreign && !reason.empty())) return;
    for (const Note& note : notes) add_note(account_.notes, note);
    own_functions_ += is_foreign ? 1 : 0;
    if (!is_foreign && layout->fields.empty()) return;
    layout->number = ++layouts_;
    function.layout = std::move(layout);
  }

  // What the reader said of a name that is now accounted for.
  bool is_outdated(const Remark& remark) {
    if (remark.unknown.empty()) return false;
    if (remark.function) {
      const OwnFunction& function = function_named(std::string(info(*remark.function).name));
      return remark.kind == Remark::Kind::Excused || function.fields.is_settled(remark.unknown);
    }
    const OwnFunction& function = function_named(remark.unknown);
    return function.layout || function.is_excused;
  }

  void rewrite(std::size_t side) {
    Trace& trace = *sides_[side];
    std::erase_if(trace.remarks, [&](const Remark& remark) { return is_outdated(remark); });
    trace.own_functions = own_functions_;
    if (layouts_ == 0) return;
    const Trace read = trace;
    trace.clear_calls();
    trace.traces_foreign = std::ranges::any_of(
        functions_, [&](const auto& each) { return each.second.is_traced[side] && !each.second.layout; });
    auto hit = read.foreign_hits.begin();
    auto extra = read.extra_fields.begin();
    for (std::uint32_t index = 0; index <= read.size(); ++index) {
      for (; hit != read.foreign_hits.end() && hit->next_call == index; ++hit) add_hit(*hit, trace);
      if (index == read.size()) break;
      const bool has_extra = extra != read.extra_fields.end() && extra->call == index;
      add_call(read[index], has_extra ? std::string_view((extra++)->fields) : std::string_view(), trace);
    }
  }

  void add_hit(ForeignHit hit, Trace& trace) {
    OwnFunction& function = function_named(hit.name);
    // A hit that the counter does not count spoils the size of a gap.
    trace.traces_foreign |= !hit.counter;
    if (!function.layout) {
      hit.next_call = static_cast<std::uint32_t>(trace.size());
      return trace.foreign_hits.push_back(std::move(hit));
    }
    LoggedCall call{
        .function = Function::Other, .line = hit.line, .counter = hit.counter, .own = function.layout};
    trace.has_decimal_floats |= hit.fields.find('.') != std::string::npos;
    function.fields.fill_in(hit.fields, call, *function.layout);
    trace.push_back(call);
  }

  void add_call(LoggedCall call, std::string_view extra_fields, Trace& trace) {
    const auto function = functions_.find(lowered(call.name()));
    if (function != functions_.end() && function->second.layout &&
        function->second.function == call.function) {
      call.own = function->second.layout;
      function->second.fields.fill_in(extra_fields, call, *function->second.layout);
    }
    trace.push_back(call);
  }

  struct LeftOut {
    std::vector<std::string_view> names;
    std::uint64_t hits = 0;
  };

  std::array<Trace*, 2> sides_;
  const OwnChoice& choice_;
  std::map<std::string, std::map<std::string, std::string>> full_names_;  // By the name without its class.
  std::map<std::string, OwnFunction> functions_;                          // All keys are in lower case.
  std::map<std::string, LeftOut> left_out_;                               // By reason.
  std::uint32_t layouts_ = 0;
  std::size_t own_functions_ = 0;
  OwnAccount account_;
};

}  // namespace

OwnAccount take_in_own_functions(Trace& expected, Trace& actual, const OwnChoice& choice) {
  return OwnTaker(expected, actual, choice).take();
}

}  // namespace acreplay::inline diff
