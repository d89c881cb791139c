#include "harness/engine/drift.h"

#include <fmt/format.h>

#include "decoders/io/text.h"

namespace acreplay::inline engine {

void Drift::see(const World& world, const Input& input, std::uint32_t line) {
  const auto* report = std::get_if<verb::ReportPosition>(&input.verb);
  const Object* object = report != nullptr ? world.find(input.object) : nullptr;
  if (object == nullptr) return;
  const double metres = distance(object->body.frame.origin, report->pos);
  ++reports_;
  total_metres_ += metres;
  if (metres <= 1) ++within_a_metre_;
  if (reports_ == 1 || metres > worst_metres_) {
    worst_metres_ = metres;
    worst_line_ = line;
  }
}

std::optional<std::string> Drift::note(const ScenarioSource& source) const {
  if (reports_ == 0) return std::nullopt;
  return fmt::format("drift at the player's {}: {:.2f} m on average, {}% within 1 m, {:.2f} m at worst ({})",
                     counted(reports_, "own position"), total_metres_ / static_cast<double>(reports_),
                     within_a_metre_ * 100 / reports_, worst_metres_, source.place_of(worst_line_));
}

}  // namespace acreplay::inline engine
