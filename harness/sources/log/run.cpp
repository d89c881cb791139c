#include "harness/sources/log/run.h"

#include <bit>
#include <tuple>

#include "harness/diff/tolerance.h"

namespace acreplay::from_log {

bool Miss::is_nearer_than(const Miss& other) const {
  const auto nearness = [](const Miss& miss) {
    const bool same_function = miss.core && miss.core->is(miss.line().function);
    return std::tuple(miss.line().index, !miss.agreed.empty(), same_function, -std::popcount(miss.fields));
  };
  return nearness(*this) > nearness(other);
}

void keep_nearest(std::optional<Miss>& nearest, const Miss& miss) {
  if (!nearest || miss.is_nearer_than(*nearest)) nearest = miss;
}

void Run::begin(Hits ahead, FunctionSet traced, std::size_t given) {
  ahead_ = ahead;
  traced_ = traced;
  matched_ = given;
  object_ = given > 0 ? ahead.front().object : ObjectId::None;
  miss_.reset();
}

std::optional<FieldValue> Run::value_of(const Call& call, std::size_t place,
                                        std::optional<FieldValue> /*shown*/) {
  return call.fields[place];
}

void Run::on_call(const Call& call) {
  if (!is_live() || !traced_.has(call.function)) return;
  const Hit& line = ahead_[matched_];
  const bool same_function = line.is(call.function);
  Hit core{.function = call.function, .object = object_};
  FieldMask differing = 0;
  for (std::size_t place = 0; place < call.fields.size(); ++place) {
    const std::optional<FieldValue> shown = same_function ? line.field(place) : std::nullopt;
    const std::optional<FieldValue> held = value_of(call, place, shown);
    if (!held) continue;
    core.set(place, *held);
    if (shown && *shown != *held && !values_match(call.function, place, *shown, *held)) {
      differing |= field_bit(place);
    }
  }
  if (object_ == ObjectId::None) object_ = line.object;
  if (same_function && line.object != ObjectId::None && line.object != object_)
    differing |= field_bit(kObjectField);

  if (same_function && differing == 0) {
    ++matched_;
  } else {
    miss_ = Miss{ahead_.first(matched_), core, differing};
  }
}

std::size_t Choices::pick(std::size_t count) {
  if (made_ == choices_.size()) choices_.push_back({0, count});
  return choices_[made_++].taken;
}

bool Choices::next() {
  made_ = 0;
  while (!choices_.empty() && ++choices_.back().taken == choices_.back().count) choices_.pop_back();
  return !choices_.empty();
}

}  // namespace acreplay::from_log
