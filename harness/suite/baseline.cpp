#include "harness/suite/baseline.h"

#include <fmt/format.h>

#include <charconv>
#include <filesystem>
#include <set>

#include "decoders/io/hash.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/output_file.h"
#include "decoders/io/text.h"

namespace acreplay::suite {
namespace {

constexpr std::string_view kFormatLine = "acreplay-baseline/1", kOptionsKey = "options:";
constexpr std::array<std::string_view, 3> kStatusNames{"passed", "failed", "skipped"};
constexpr const char* kMendBaseline =
    "take it back from version control, or write it anew with --update-baseline";

void make_known(CaseResult& result, const std::string& why) {
  if (result.status == CaseStatus::Failed) {
    result.status = CaseStatus::KnownFailure;
  } else if (result.status == CaseStatus::Inconclusive || result.status == CaseStatus::New) {
    result.status = CaseStatus::Skipped;
  } else {
    return;
  }
  result.message = why + " (" + result.message + ')';
}

void make_failed(CaseResult& result, const std::string& why) {
  result.message = result.message.empty() ? why : why + " (" + result.message + ')';
  result.status = CaseStatus::Failed;
  constexpr const char* kCause = "less is compared than in the baseline";
  if (!result.divergence) result.divergence = {.cause = kCause, .title = kCause, .signature = kCause};
}

}  // namespace

Baseline::Baseline(std::string path, const checks::Settings& settings) : path_(std::move(path)) {
  checks::Settings narrowing{
      .level = settings.level, .only = settings.only, .ignore = settings.ignore, .object = settings.object};
  if (narrowing.level == name_of(Level::Calls)) narrowing.level.reset();
  options_ = printable(trim(checks::as_arguments(narrowing)));
}

void Baseline::read(bool for_update) {
  if (std::error_code ignored; !std::filesystem::exists(path_, ignored)) {
    if (for_update) return;
    throw InputError(path_, "there is no such baseline", "write it first, by adding --update-baseline");
  }
  LineReader lines{InputFile(path_)};
  bool has_format = false;
  std::string options;
  while (const std::optional<std::string_view> next = lines.next()) {
    const std::string_view line = trim(*next);
    if (line.empty() || line.starts_with("# ")) continue;
    if (!std::exchange(has_format, true)) {
      if (!equal_ignoring_case(line, kFormatLine))
        throw InputError(lines.where(),
                         "this is no baseline: it does not begin with " + in_quotes(kFormatLine),
                         "name another file");
    } else if (line.starts_with(kOptionsKey) && lines_.empty() &&
               line.find("files=") == std::string_view::npos) {
      options = trim(line.substr(kOptionsKey.size()));
    } else {
      try {
        read_line(line, lines.where());
      } catch (const InputError&) {
        if (!for_update) throw;  // An update mends it, as after a merge that left its marks.
      }
    }
  }
  if (for_update) {
    if (options != options_) lines_.clear();
  } else if (lines_.empty()) {
    throw InputError(path_, "it lists no case", kMendBaseline);
  } else if (options != options_) {
    const auto in_words = [](const std::string& text) {
      return text.empty() ? "no option that narrows the comparison" : text;
    };
    throw InputError(
        path_,
        fmt::format("it was written with {}, and this run has {}", in_words(options), in_words(options_)),
        "give the same options, or add --update-baseline");
  }
}

// "NAME: STANDING files=HASH [compared=N] [mark=MARK cause=WORDS]".
void Baseline::read_line(std::string_view text, const std::string& where) {
  const auto refuse = [&] { return InputError(where, "this is no line of a baseline", kMendBaseline); };
  const std::size_t files = text.find("files="), colon = text.rfind(':', files);
  if (files == std::string_view::npos || colon == std::string_view::npos) throw refuse();
  std::string_view rest = text.substr(colon + 1);
  const auto* status = std::ranges::find(kStatusNames, lowered(take_word(rest)));
  if (status == kStatusNames.end()) throw refuse();
  Line line{static_cast<Status>(status - kStatusNames.begin())};
  for (std::string_view word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const std::string_view key = word.substr(0, word.find('=') + 1), value = word.substr(key.size());
    if (key == "cause=") {
      line.cause = std::string(value) + (trim(rest).empty() ? "" : ' ' + std::string(trim(rest)));
      break;
    }
    if (key == "files=" || key == "mark=") {
      (key == "files=" ? line.files : line.mark) = lowered(value);
    } else if (key != "compared=" || value.empty() ||
               std::from_chars(value.begin(), value.end(), line.compared).ptr != value.end()) {
      throw refuse();
    }
  }
  if (line.files.size() != 8 || (line.status == Status::Failed) == line.mark.empty()) throw refuse();
  if (!lines_.emplace(trim(text.substr(0, colon)), line).second)
    throw InputError(where, "this case is listed twice", "keep one line, or add --update-baseline");
}

std::string Baseline::text() const {
  std::string text = fmt::format(
      "{}\n# Written by 'acreplay run --update-baseline'. A run with --baseline fails on what is worse than "
      "this.\n",
      kFormatLine);
  if (!options_.empty()) text += fmt::format("{} {}\n", kOptionsKey, options_);
  for (const auto& [name, line] : lines_) {
    text += fmt::format("{}: {} files={}", name, kStatusNames[raw(line.status)], line.files);
    if (line.status == Status::Passed) text += fmt::format(" compared={}", line.compared);
    if (line.status == Status::Failed) text += fmt::format(" mark={} cause={}", line.mark, line.cause);
    text += '\n';
  }
  return text;
}

Baseline::Line Baseline::line_of(const CaseResult& result) {
  Line line{Status::NotCompared, hash_of(result.input_hash + result.expected_hash).substr(0, 8)};
  if (result.verdict() == Verdict::Match) return {Status::Passed, line.files, result.values_compared};
  if (!result.divergence) return line;
  return {Status::Failed, line.files, 0, result.divergence->mark, printable(result.divergence->cause)};
}

std::string Baseline::what_is_worse(const Line& then, const Line& now) {
  if (now.status == Status::Failed) {
    if (then.status == Status::Failed)
      return then.mark == now.mark ? "" : "it fails in another way than in the baseline";
    return then.status == Status::Passed ? "it passed in the baseline" : "it was skipped in the baseline";
  }
  if (now.status == Status::NotCompared)
    return then.status == now.status ? "" : "it was compared in the baseline, and now is not";
  return then.status == Status::Passed && now.compared < then.compared
             ? fmt::format("{} of it were compared in the baseline, and now {}",
                           counted(then.compared, "value"), with_commas(now.compared))
             : "";
}

void Baseline::judge(SuiteRun& run, const Suite& suite) const {
  BaselineComparison& beside = run.baseline.emplace(BaselineComparison{path_});
  std::set<std::string_view> known_causes;
  for (const auto& [name, line] : lines_) known_causes.insert(line.cause);
  for (CaseResult& result : run.results) {
    if (result.status == CaseStatus::Error) continue;
    const Line now = line_of(result);
    const Line* then = find_in(lines_, printable(result.name));
    const std::string worse = then != nullptr ? what_is_worse(*then, now) : "";
    if (then != nullptr && worse.empty()) {
      if (now.status == Status::Passed && (then->status != now.status || now.compared > then->compared))
        beside.better.push_back(result.name);
      make_known(result, "as in the baseline");
    } else if (result.status == CaseStatus::KnownFailure) {
      continue;  // Its own .case file says so.
    } else if (then != nullptr && then->files == now.files) {
      beside.worse.push_back(result.name);
      make_failed(result, worse);
    } else if (!result.is_acceptable() && result.status != CaseStatus::UnexpectedPass) {
      // Nobody can keep a new release from adding a case. In one's own suite, only a known cause is excused.
      const bool is_excused = suite.built_in || (result.divergence && known_causes.contains(now.cause));
      (is_excused ? beside.excused : beside.worse).push_back(result.name);
      if (is_excused)
        make_known(result, then != nullptr ? "the case has changed since the baseline"
                                           : "the baseline does not list it");
    }
  }
  const auto is_in_suite = [&](const Case& each) { return lines_.contains(printable(each.name)); };
  if (!lines_.empty() && std::ranges::none_of(suite.cases, is_in_suite))
    throw InputError(path_, "it lists no case of this suite",
                     "name this suite's baseline, or add --update-baseline");
}

void Baseline::update(SuiteRun& run, const Suite& suite) {
  BaselineComparison changes{path_, true};
  std::map<std::string, Line> lines;
  for (const Case& each : suite.cases) {
    const std::string name = printable(each.name);
    const Line* then = find_in(lines_, name);
    const CaseResult* result = run.find(each.name);
    if (then == nullptr && result == nullptr) continue;
    const Line& now = lines[name] = result != nullptr ? line_of(*result) : *then;
    if (then == nullptr) continue;
    if (!what_is_worse(*then, now).empty()) changes.worse.push_back(each.name);
    if (now.status == Status::Passed && then->status != now.status) changes.better.push_back(each.name);
  }
  lines_ = std::move(lines);
  write_file(path_, text());
  judge(run, suite);
  run.baseline = changes;
}

}  // namespace acreplay::suite
