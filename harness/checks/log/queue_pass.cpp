#include "harness/checks/log/queue_pass.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/motion_table_manager.h"
#include "harness/sources/log/lone_object.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

// Past any of these the object is taken as unknown again, which can only explain more.
constexpr std::size_t kLongestQueue = 24;
constexpr std::uint32_t kMostAnimations = 32;
constexpr std::size_t kMostQueues = 512;

struct QueueCandidate {
  bool is_open = true;  // Entries that the log has not shown may stand before these.
  AnimationQueue queue;

  friend auto operator<=>(const QueueCandidate&, const QueueCandidate&) = default;
};

// What an object's queue may be.
using Queues = std::set<QueueCandidate>;

Queues unknown_queue() { return {QueueCandidate{}}; }

bool has_open(const Queues& queues) { return std::ranges::any_of(queues, &QueueCandidate::is_open); }

// Time is unknown: any number of entries may have played, and some of the next one's animations.
void add_tails(const AnimationQueue& queue, bool with_counters, Queues& queues) {
  const auto& entries = queue.pending_animations;
  for (auto head = entries.begin(); head != entries.end(); ++head) {
    const std::uint32_t counters = with_counters ? std::max(head->num_anims, 1U) : 1;
    for (std::uint32_t counter = 0; counter < counters; ++counter) {
      queues.insert({false, {{head, entries.end()}, counter}});
    }
  }
  queues.insert({false, {}});
}

// Such a candidate comes back by itself before the next input.
bool is_tail_of_open(const QueueCandidate& candidate, const Queues& queues) {
  const auto& tail = candidate.queue.pending_animations;
  // The open ones sort last.
  for (auto other = queues.rbegin(); !candidate.is_open && other != queues.rend() && other->is_open;
       ++other) {
    const auto& whole = other->queue.pending_animations;
    if (tail.size() <= whole.size() && std::equal(tail.rbegin(), tail.rend(), whole.rbegin())) return true;
  }
  return false;
}

class QueueRun final : public from_log::Run {
 public:
  bool hides_count = false;  // Unseen entries are among those truncated.

 private:
  std::optional<FieldValue> value_of(const Call& call, std::size_t place,
                                     std::optional<FieldValue> /*shown*/) override {
    const bool is_input = call.function == Function::MotionTableManager_AnimationDone;
    const bool is_hidden = hides_count && call.function == Function::CSequence_remove_link_animations;
    return is_input || is_hidden ? std::nullopt : std::optional(call.fields[place]);
  }
};

class QueuePass {
 public:
  QueuePass(FunctionSet traced, Findings& findings)
      : traced_(traced), findings_(findings), object_(no_data_, &run_) {}

  // Deals with the lines that belong to the first, and returns how many they are.
  std::size_t take(from_log::Hits ahead, bool begins_section) {
    const from_log::Hit& line = ahead.front();
    // A line with no guid could be anybody's.
    if (line.object == ObjectId::None) objects_.clear();
    auto [known, is_new] = objects_.try_emplace(line.object);
    Queues& queues = known->second;
    if (is_new) queues = unknown_queue();
    nearest_.reset();

    if (line.is(Function::MotionTableManager_add_to_queue)) return add(ahead, queues);
    if (from_log::kCompletion.has(line.function)) return complete(ahead, queues);
    queues = unknown_queue();
    if (line.is(Function::CSequence_clear_animations)) return 1;
    const std::size_t size = truncation_size(ahead, 1);
    if (!begins_section && !is_of_new_object(ahead, size))
      findings_.differs(LogPass::Queue, {ahead.first(0)});
    return size;
  }

 private:
  bool sees_completions() const { return traced_.has_all(from_log::kCompletion); }
  MotionTableManager manager() { return MotionTableManager(object_.handle()); }

  // Nothing can come between a call and the truncation that it nests.
  static std::size_t truncation_size(from_log::Hits ahead, std::size_t size) {
    const auto follows = [&](Function function) {
      return size < ahead.size() && ahead[size].is(function) &&
             ahead[size].index <= ahead[size - 1].index + 2;
    };
    const bool after_input = ahead.front().is(Function::MotionTableManager_add_to_queue);
    if (after_input && follows(Function::MotionTableManager_truncate_animation_list)) ++size;
    if (!ahead.front().is(Function::CSequence_remove_link_animations) &&
        follows(Function::CSequence_remove_link_animations))
      ++size;
    return size;
  }

  // initialize_state queues Ready with no line of its own, and can truncate to the Ready before that.
  bool is_of_new_object(from_log::Hits ahead, std::size_t size) {
    const AnimationQueue::Entry kept{Motion::Ready, ahead.front().integer("num_anims").value_or(1)};
    object_.state.queue = {{kept}};
    run_.hides_count = true;
    run_.begin(ahead, traced_ & from_log::kTruncation);
    manager().add_to_queue(Motion::Ready, 1);
    return !run_.miss() && run_.matched() == size;
  }

  std::size_t add(from_log::Hits ahead, Queues& queues) {
    const std::size_t size = truncation_size(ahead, 1);
    const std::optional<Motion> motion = ahead.front().motion();
    const std::optional<std::uint32_t> count = ahead.front().integer("num_anims");
    if (!motion || !count || *count > kMostAnimations) {
      queues = unknown_queue();
      return size;
    }
    Queues before = queues;
    for (const QueueCandidate& candidate : queues) {
      if (candidate.is_open || !sees_completions()) add_tails(candidate.queue, sees_completions(), before);
    }
    queues.clear();
    for (const QueueCandidate& candidate : before) add_to(candidate, {*motion, *count}, ahead, size, queues);

    if (!queues.empty()) {
      findings_.chain(LogPass::Queue, ahead.first(size));
    } else if (size == 1 || traced_.has(Function::CSequence_clear_animations) ||
               !is_of_new_object(ahead.subspan(1), size - 1)) {
      findings_.differs(LogPass::Queue, *nearest_);
    }
    tidy(queues);
    return size;
  }

  void add_to(const QueueCandidate& candidate, AnimationQueue::Entry entry, from_log::Hits ahead,
              std::size_t size, Queues& after) {
    const std::vector<AnimationQueue::Entry> unseen = unseen_entries(candidate, entry, ahead.first(size));
    for (std::size_t count = 0; count <= unseen.size(); ++count) {
      const auto added = static_cast<std::ptrdiff_t>(count);
      object_.state.queue = candidate.queue;
      auto& entries = object_.state.queue.pending_animations;
      entries.insert(entries.begin(), unseen.begin(), unseen.begin() + added);
      run_.hides_count = count > 0;
      run_.begin(ahead, traced_ & from_log::kTruncation, 1);
      manager().add_to_queue(entry.motion, entry.num_anims);
      entries.erase(entries.begin(), entries.begin() + added);
      if (gives(size)) after.insert({candidate.is_open, object_.state.queue});
    }
  }

  // What would have to stand before an open queue for it to truncate there: the entry that is kept, and, if
  // no seen entry has links, the one that leads back to it.
  static std::vector<AnimationQueue::Entry> unseen_entries(const QueueCandidate& candidate,
                                                           AnimationQueue::Entry newest,
                                                           from_log::Hits lines) {
    if (!candidate.is_open) return {};
    const auto& seen = candidate.queue.pending_animations;
    for (auto older = seen.rbegin(); newest.num_anims == 0 && older != seen.rend(); ++older) newest = *older;
    const from_log::Hit& truncation = lines.size() > 1 ? lines[1] : from_log::Hit{};
    const std::uint32_t count = truncation.integer("num_anims").value_or(1);
    if (newest.num_anims > 0) return {{newest.motion, count}};
    // Only a style is kept with a count of 0.
    const Motion motion = truncation.motion().value_or(Motion::NonCombat);
    return {{motion, count}, {motion, 1}};
  }

  // Whether the last run gave exactly that many lines.
  bool gives(std::size_t size) {
    if (!run_.miss() && run_.matched() >= size) return true;
    from_log::keep_nearest(nearest_, run_.miss().value_or(run_.ended_early()));
    return false;
  }

  std::size_t complete(from_log::Hits ahead, Queues& queues) {
    const std::optional<std::uint32_t> success = ahead.front().integer("success");
    if (success.value_or(0) == 0) {
      // A flush ends with the queue empty, whatever it held.
      queues = success ? Queues{{.is_open = false}} : unknown_queue();
      return 1;
    }
    if (!sees_completions()) return 1;
    std::size_t size = 1;
    while (size < ahead.size() && ahead[size].is(Function::CPhysicsObj_MotionDone) &&
           ahead[size].object == ahead.front().object && ahead[size].integer("success") != 0U) {
      ++size;
    }
    if (may_nest_a_stop(ahead, size)) {
      queues = unknown_queue();
      return size;
    }
    const bool can_tell = !has_open(queues);
    Queues after;
    for (const QueueCandidate& candidate : queues) {
      if (candidate.is_open) {
        after.insert(candidate);
      } else if (completes(candidate.queue, ahead, size)) {
        after.insert({false, object_.state.queue});
      }
    }
    if (after.empty()) findings_.differs(LogPass::Queue, *nearest_);
    if (can_tell && !after.empty()) note_completion(ahead.first(size));
    queues = std::move(after);
    tidy(queues);
    return size;
  }

  // An action's end unsticks the object, and a stop that follows may be nested in it.
  static bool may_nest_a_stop(from_log::Hits ahead, std::size_t size) {
    if (size == ahead.size()) return false;
    const from_log::Hit& last = ahead[size - 1];
    const from_log::Hit& next = ahead[size];
    return last.is(Function::CPhysicsObj_MotionDone) && (!last.motion() || is_action(*last.motion())) &&
           next.is(Function::MotionTableManager_add_to_queue) && next.object == last.object &&
           next.motion().value_or(Motion::Ready) == Motion::Ready;
  }

  // What AnimationDone does not account for is a sweep's.
  bool completes(const AnimationQueue& queue, from_log::Hits ahead, std::size_t size) {
    object_.state.queue = queue;
    run_.begin(ahead, from_log::kCompletion);
    if (ahead.front().is(Function::MotionTableManager_AnimationDone)) manager().AnimationDone(true);
    if (run_.matched() < size) manager().CheckForCompletedMotions();
    return gives(size);
  }

  void note_completion(from_log::Hits lines) {
    if (lines.front().is(Function::MotionTableManager_AnimationDone))
      return findings_.chain(LogPass::Queue, lines);
    findings_.compared(LogPass::Queue, lines);
  }

  void tidy(Queues& queues) const {
    Queues kept;
    for (QueueCandidate candidate : queues) {
      if (is_tail_of_open(candidate, queues)) continue;
      auto& entries = candidate.queue.pending_animations;
      if (entries.size() > kLongestQueue) {
        entries.erase(entries.begin(), entries.end() - kLongestQueue / 2);
        candidate = {.is_open = true, .queue = {std::move(entries)}};
      }
      kept.insert(std::move(candidate));
    }
    queues = kept.empty() || kept.size() > kMostQueues ? unknown_queue() : std::move(kept);
  }

  FunctionSet traced_;
  Findings& findings_;
  MotionSet no_data_;
  QueueRun run_;
  from_log::LoneObject object_;
  std::map<ObjectId, Queues> objects_;
  std::optional<from_log::Miss> nearest_;
};

}  // namespace

void check_queue(const from_log::LogSection& section, Findings& findings) {
  const bool has_something_to_compare =
      !(section.traced & from_log::kTruncation).empty() || section.traced.has_all(from_log::kCompletion);
  if (!section.traced.has(Function::MotionTableManager_add_to_queue) || !has_something_to_compare) return;
  const std::vector<from_log::Hit> lines = section.of(from_log::kQueueFunctions);
  QueuePass pass(section.traced, findings);
  for (from_log::Hits ahead = lines; !ahead.empty();) {
    ahead = ahead.subspan(pass.take(ahead, ahead.front().index == section.hits.front().index));
  }
}

}  // namespace acreplay::log_check
