#include "harness/fuzz/fuzzer.h"

#include <cctype>
#include <map>

#include "harness/fuzz/generator.h"

namespace acreplay::fuzzing {
namespace {

constexpr std::size_t kMostCauses = 20;
constexpr int kMostHangs = 3;

class Fuzzer {
 public:
  Fuzzer(PortTrial& trial, const std::function<void(const FuzzCause&)>& found)
      : trial_(trial), found_(found), generator_(trial.data().library()) {}

  FuzzResult run(const FuzzOptions& options) {
    for (; result_.scenarios < options.count && result_.why_stopped_early.empty(); ++result_.scenarios) {
      if (options.progress) options.progress(result_.scenarios, options.count);
      try_scenario(options.seed, result_.scenarios);
    }
    result_.verbs_left_out.assign(generator_.left_out().begin(), generator_.left_out().end());

    return result_;
  }

 private:
  void try_scenario(std::uint64_t seed, std::uint64_t index) {
    const Scenario scenario = generator_.make(seed, index);
    const TrialResult tried = trial_.run(scenario);
    if (!tried.unsupported_verbs.empty()) {
      // Not every line that an entry may lack has a verb to leave out.
      bool is_news = false;
      for (const std::string& verb : tried.unsupported_verbs) is_news |= generator_.leave_out(verb);
      if (generator_.left_out().contains("spawn")) {
        result_.why_stopped_early = "the port does not support spawn";
      } else if (is_news) {
        return try_scenario(seed, index);
      }
    }
    result_.calls_compared += tried.compared;
    for (const Note& note : tried.notes) add_note(result_.notes, note);
    if (!tried.finding) return;
    if (tried.met_hazard) {
      ++result_.dropped_as_hazard;
    } else {
      file(scenario, *tried.finding);
    }
  }

  // Shrinking is dear, so a finding that looks like one already shrunk is only counted.
  void file(const Scenario& scenario, const PortFinding& finding) {
    if (finding.failure && finding.failure->kind == PortFailure::Kind::Hung && ++hangs_ == kMostHangs) {
      result_.why_stopped_early = "the port keeps hanging";
    }
    if (const std::size_t* known = find_in(cause_by_signature_, finding.signature())) {
      ++result_.causes[*known].scenarios;
      return;
    }
    ShrinkResult tried = shrink(scenario, finding, trial_);
    switch (tried.repeatability) {
      case Repeatability::Repeats:
        cause_by_signature_[finding.signature()] = cause_of(std::move(tried.shrunk));
        break;
      case Repeatability::OnlyRounding: ++result_.dropped_as_rounding; break;
      case Repeatability::Erratic: cause_of(std::move(tried.shrunk)); break;
    }
  }

  std::size_t cause_of(Shrunk shrunk) {
    const auto [entry, is_new] = cause_by_signature_.try_emplace(shrunk.cause(), result_.causes.size());
    if (is_new) {
      found_(result_.causes.emplace_back(FuzzCause{std::move(shrunk)}));
    } else {
      ++result_.causes[entry->second].scenarios;
    }
    if (result_.causes.size() == kMostCauses)
      result_.why_stopped_early = "that is enough causes to begin with";
    return entry->second;
  }

  PortTrial& trial_;
  const std::function<void(const FuzzCause&)>& found_;
  ScenarioGenerator generator_;
  FuzzResult result_;
  std::map<std::string, std::size_t> cause_by_signature_;
  int hangs_ = 0;
};

}  // namespace

std::string FuzzCause::slug() const {
  constexpr std::size_t kLongestSlug = 150;
  std::string slug;
  for (const char c : example.cause().substr(0, kLongestSlug)) {
    const bool kept = std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
    if (kept || !slug.ends_with('-')) slug += kept ? c : '-';
  }
  return slug;
}

Verdict FuzzResult::verdict() const {
  if (!causes.empty()) return Verdict::Diverged;
  return calls_compared > 0 ? Verdict::Match : Verdict::Inconclusive;
}

FuzzResult fuzz(PortTrial& trial, const FuzzOptions& options,
                const std::function<void(const FuzzCause&)>& found) {
  return Fuzzer(trial, found).run(options);
}

}  // namespace acreplay::fuzzing
