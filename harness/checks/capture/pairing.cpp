#include "harness/checks/capture/pairing.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

#include "harness/checks/capture/echo_fit.h"
#include "harness/sources/capture/stamp.h"

namespace acreplay::capture_check {
namespace {

constexpr std::int64_t kRoundTripUs = 500'000;  // By then an echo has come, as a rule.
constexpr std::int64_t kPauseUs = 3'000'000;    // By then it never will.

constexpr std::ptrdiff_t kMostShifted = 2;

struct StampedSpan {
  std::size_t first_key = 0;  // Its MoveToStates are `key_count` of all those kept, from this one on.
  std::size_t key_count = 0;
  std::size_t first_echo = 0, echo_count = 0;  // Likewise.
  std::optional<std::uint16_t> base;
  std::optional<std::uint32_t> echo_just_before;  // The one that gave the base, if it had only just come.
  std::uint16_t server_control = 0;
  std::size_t used = 0;
  std::size_t may_have_crossed = 0;
  bool spoiled = false;
  bool follows_a_pause = false;
};

class StampCounter {
 public:
  explicit StampCounter(const PlayerLog& log)
      : log_(log), pairing_{std::vector<EchoPairing::Role>(log.events.size())} {}

  EchoPairing pair() && {
    for (; index_ < log_.events.size(); ++index_) {
      std::visit([this](const auto& what) { take(what); }, log_.events[index_].what);
    }
    close();
    bool last_was_used = true;
    for (const StampedSpan& span : closed_) {
      // After a span that is off, the base may lack a lost echo. With one more lost at this span's end,
      // its count would be right by chance; but then its first stamp has no echo.
      const bool has_sure_base = last_was_used || !span.follows_a_pause;
      last_was_used = balances(span) && (has_sure_base || echoes_first_stamp(span));
      if (last_was_used && !may_be_shifted(span)) record_pairs(span);
    }
    if (!is_ace()) unpair_where_order_is_in_doubt();
    return std::move(pairing_);
  }

 private:
  bool is_ace() const { return log_.visit.server == wire::ServerKind::Ace; }
  std::uint32_t order_at(std::uint32_t index) const { return *order_of(log_.events[index]); }
  template <class What>
  const What& at(std::uint32_t index) const {
    return std::get<What>(log_.events[index].what);
  }
  std::int64_t since(std::uint32_t index) const {
    return log_.events[index_].played_us - log_.events[index].played_us;
  }

  // Cutting the log into spans.

  // False for an older instance of the player. A newer one starts the count again.
  bool admit(const PlayerStamps& stamps) {
    if (instance_.is_ahead_of(stamps.instance)) return false;
    if (instance_.rises_to(stamps.instance)) {
      if (open_) open_->spoiled = true;
      close();
      movement_ = server_control_ = from_capture::Stamp();
    }
    return true;
  }

  void check_for_missed_message(std::uint16_t server_control) {
    if (!server_control_.rises_to(server_control)) return;
    if (open_) open_->spoiled = true;
    next_has_no_base_ = true;
  }

  void take(const PlayerStamps& created) {
    if (admit(created) && movement_.pass(created.movement)) check_for_missed_message(created.server_control);
  }

  void take(const Answer& answer) {
    if (!admit(answer) || !movement_.pass(answer.movement)) {
      pairing_.roles[index_].left_out = true;
    } else if (answer.is_echo) {
      check_for_missed_message(answer.server_control);
      if (open_) {
        echoes_.push_back(index_);
        ++open_->echo_count;
      }
      last_echo_ = index_;
    } else {
      close(&answer);
      server_control_.pass(answer.server_control);
    }
  }

  void take(const KeysSent& sent) { pairing_.roles[index_].left_out = !spend_stamp(sent.server_control); }

  void take(const JumpSent& jump) {
    if (is_ace()) spend_stamp(jump.server_control);
  }

  // False for a stale message, which spends none.
  bool spend_stamp(std::uint16_t server_control) {
    if (server_control_.is_ahead_of(server_control)) return false;
    check_for_missed_message(server_control);
    const bool follows_a_pause = open_ && has_paused();
    if (follows_a_pause) close();
    if (!open_) {
      open_ = StampedSpan{.first_key = keys_.size(),
                          .first_echo = echoes_.size(),
                          .server_control = server_control,
                          .follows_a_pause = follows_a_pause};
      if (!std::exchange(next_has_no_base_, false)) open_->base = movement_.value();
      if (last_echo_ && since(*last_echo_) < kPauseUs) open_->echo_just_before = last_echo_;
    }
    keys_.push_back(index_);
    ++open_->key_count;
    return true;
  }

  bool has_paused() const {
    const std::int64_t pause = since(keys_.back());
    const bool all_answered =
        !open_->base || from_capture::stamp_rise(*open_->base, *movement_.value()) >= open_->key_count;
    return pause >= kPauseUs || (pause >= kRoundTripUs && all_answered);
  }

  void close(const Answer* server_message = nullptr) {
    if (!open_) return;
    StampedSpan& span = closed_.emplace_back(*std::exchange(open_, std::nullopt));
    if (!span.base) return;
    std::uint16_t last = *movement_.value();
    if (server_message != nullptr) {
      // Each message that took control spent a movement stamp of its own.
      last = static_cast<std::uint16_t>(
          last - from_capture::stamp_rise(span.server_control, server_message->server_control));
      span.may_have_crossed = static_cast<std::size_t>(std::ranges::count_if(
          keys_in(span), [this](std::uint32_t key) { return since(key) < kRoundTripUs; }));
    }
    span.used = from_capture::stamp_rise(*span.base, last);
  }

  // Judging a span.

  std::span<const std::uint32_t> keys_in(const StampedSpan& span) const {
    return std::span(keys_).subspan(span.first_key, span.key_count);
  }

  std::span<const std::uint32_t> echoes_in(const StampedSpan& span) const {
    return std::span(echoes_).subspan(span.first_echo, span.echo_count);
  }

  // The index of the MoveToState that spent the echo's stamp.
  std::optional<std::uint32_t> key_of(const StampedSpan& span, std::uint32_t echo) const {
    const auto& answer = at<Answer>(echo);
    const std::size_t nth = from_capture::stamp_rise(*span.base, answer.movement);
    if (answer.server_control != span.server_control || nth < 1 || nth > span.used) return std::nullopt;
    const std::uint32_t key = keys_in(span)[nth - 1];
    return key < echo && !answer.is_move_to ? std::optional(key) : std::nullopt;
  }

  // From the MoveToState before it to the one after.
  bool lacks_an_action(const StampedSpan& span) const {
    const std::size_t first = span.first_key == 0 ? 0 : span.first_key - 1;
    const std::size_t end = std::min(span.first_key + span.key_count + 1, keys_.size());
    const auto order = [this](std::uint32_t key) { return order_at(key); };
    const auto [lowest, highest] =
        std::ranges::minmax(std::span(keys_).subspan(first, end - first), {}, order);
    return !log_.orders.has_all(order(lowest), order(highest));
  }

  bool balances(const StampedSpan& span) const {
    if (span.spoiled || !span.base) return false;
    if (span.used > span.key_count || span.used + span.may_have_crossed < span.key_count) return false;
    const auto has_key = [&](std::uint32_t echo) { return key_of(span, echo).has_value(); };
    return std::ranges::all_of(echoes_in(span), has_key) && !lacks_an_action(span);
  }

  bool echoes_first_stamp(const StampedSpan& span) const {
    return !echoes_in(span).empty() && key_of(span, echoes_in(span).front()) == keys_in(span).front();
  }

  // Keys that are held up on the way to the recorder can stand behind later ones, or behind their own echo,
  // which then passes for the base. One unasked stamp makes the count right again, and each echo goes to
  // other keys.
  bool may_be_shifted(const StampedSpan& span) const {
    const bool has_stray_base = span.echo_just_before && !pairing_.roles[*span.echo_just_before].partner;
    if (!has_stray_base &&
        std::ranges::is_sorted(keys_in(span), {}, [this](std::uint32_t key) { return order_at(key); }))
      return false;
    return std::ranges::any_of(echoes_in(span), [&](std::uint32_t echo) {
      const auto fits = [&](std::uint32_t tried) {
        const auto* sent = std::get_if<KeysSent>(&log_.events[tried].what);
        return sent == nullptr || misfit_of(at<Answer>(echo), *sent).empty();
      };
      const auto own = std::ranges::lower_bound(keys_, *key_of(span, echo));
      return !fits(*own) && std::any_of(std::ranges::prev(own, kMostShifted, keys_.begin()),
                                        std::ranges::next(own, kMostShifted + 1, keys_.end()), fits);
    });
  }

  void record_pairs(const StampedSpan& span) {
    for (const std::uint32_t echo : echoes_in(span)) {
      const std::uint32_t key = *key_of(span, echo);
      if (std::holds_alternative<JumpSent>(log_.events[key].what)) {
        pairing_.roles[echo].left_out = true;
      } else {
        pairing_.roles[echo].partner = key;
        pairing_.roles[key].partner = echo;
      }
    }
  }

  // The server counts keys as they arrive. Where the file does not have them as they were sent, they were
  // held up on the way to the recorder, and may have reached the server in either order.
  void unpair_where_order_is_in_doubt() {
    std::optional<std::uint32_t> lowest_late;
    std::vector<std::uint32_t> highest_so_far(keys_.size());
    std::transform_inclusive_scan(keys_.begin(), keys_.end(), highest_so_far.begin(), std::ranges::max,
                                  [this](std::uint32_t key) { return order_at(key); });
    for (std::size_t nth = keys_.size(); nth-- > 0;) {
      const KeysSent& sent = at<KeysSent>(keys_[nth]);
      if (sent.overtaken) lowest_late = std::min(sent.order, lowest_late.value_or(sent.order));
      if (!lowest_late || highest_so_far[nth] <= *lowest_late) continue;
      if (const auto echo = std::exchange(pairing_.roles[keys_[nth]].partner, std::nullopt))
        pairing_.roles[*echo].partner.reset();
    }
  }

  const PlayerLog& log_;
  EchoPairing pairing_;
  std::uint32_t index_ = 0;            // Of the event being taken.
  std::vector<std::uint32_t> keys_;    // The MoveToStates that are not stale; on ACE, the Jumps too.
  std::vector<std::uint32_t> echoes_;  // Those within spans.
  std::optional<std::uint32_t> last_echo_;
  std::optional<StampedSpan> open_;
  std::vector<StampedSpan> closed_;
  from_capture::Stamp instance_, movement_, server_control_;
  bool next_has_no_base_ = false;
};

}  // namespace

EchoPairing pair_echoes(const PlayerLog& log) { return StampCounter(log).pair(); }

}  // namespace acreplay::capture_check
