#include <cmath>
#include <map>

#include "harness/sources/capture/wire_values.h"
#include "harness/tools/excerpt/excerpt.h"

namespace acreplay::excerpt {
namespace {

class Anonymiser {
 public:
  void apply(Input& input) {
    const ObjectId object = input.object;
    rename(input.object);
    for_each_guid(input.verb, [this](ObjectId& id) { rename(id); });
    std::visit(
        [&]<class Kind>(Kind& fields) {
          if constexpr (requires { fields.pos; }) {
            // A thing in a pack is nowhere.
            if (fields.pos.is_zero()) return;
            const Vec3 shift = shift_at(fields.pos);
            if constexpr (!std::is_base_of_v<verb::MoveToMessage, Kind>) height_shifts_[object] = shift.z;
            fields.pos = from_capture::shortened(fields.pos + shift);
          } else if constexpr (requires { fields.land_z; }) {
            if (fields.land_z)
              fields.land_z = from_capture::shortened(kUp * (*fields.land_z + height_shifts_[object])).z;
          }
        },
        input.verb);
  }

 private:
  void rename(ObjectId& id) {
    if (id != ObjectId::None)
      id = names_.try_emplace(id, static_cast<ObjectId>(names_.size() + 1)).first->second;
  }

  // How far apart two places are would tell which they are, so each gets a shift of its own. A place reaches
  // as far as somebody goes on foot.
  Vec3 shift_at(Vec3 position) {
    constexpr double kAreaMetres = 384, kApartMetres = 1000;
    const auto square = [](double metres) {
      return static_cast<std::int64_t>(std::clamp(std::floor(metres / kAreaMetres), -1e9, 1e9));
    };
    const std::int64_t x = square(position.x), y = square(position.y);
    std::optional<Vec3> shift;
    for (const std::int64_t near_x : {x, x - 1, x + 1}) {
      for (const std::int64_t near_y : {y, y - 1, y + 1}) {
        if (const Vec3* known = find_in(shifts_, std::pair(near_x, near_y)); known != nullptr && !shift)
          shift = *known;
      }
    }
    if (!shift) shift = Vec3{kApartMetres * places_++, 0, 0} - position;
    return shifts_[{x, y}] = *shift;
  }

  std::map<ObjectId, ObjectId> names_;
  std::map<std::pair<std::int64_t, std::int64_t>, Vec3> shifts_;  // By square of the map.
  std::map<ObjectId, double> height_shifts_;
  int places_ = 0;
};

}  // namespace

void make_anonymous(Scenario& scenario) {
  if (scenario.header.land)
    throw InputError(scenario.source.name, "it is played on the land, where no place can be made up",
                     "leave out --anonymous");
  std::erase_if(scenario.steps,
                [](const Step& step) { return !std::holds_alternative<Input>(step.statement); });
  scenario.header.expects_retail = false;
  Anonymiser disguise;
  for (Step& step : scenario.steps) disguise.apply(std::get<Input>(step.statement));
}

}  // namespace acreplay::excerpt
