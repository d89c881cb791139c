#include <fmt/format.h>

#include "harness/checks/transitions/transition_words.h"
#include "harness/engine/game_land.h"
#include "viewer/figure/land_sketch.h"

namespace acreplay::viewer::inline figure {
namespace {

constexpr Colour kOfTheStart{1, 1, 1}, kOfASlice{1, 0.9F, 0.3F}, kOfARefusal{1, 0.55F, 0.15F},
    kOfTheExpected{0.4F, 1, 0.5F}, kOfTheActual{0.45F, 0.85F, 1}, kOfAWrongEnd{1, 0.35F, 0.33F},
    kOfTheSurface{1, 0.45F, 1};

class TransitionSketcher {
 public:
  TransitionSketcher(ShownTable& shown, Tick row)
      : shown_(shown),
        row_(shown.table.rows[row]),
        actual_(shown.answers.ends[row]),
        difference_(shown.difference_in(row)),
        story_(shown.testbed.story_of(row_.asked)),
        start_{row_.asked.cell, {row_.asked.origin, level_rotation(row_.asked.heading)}} {}

  Sketch sketch() && {
    const land::Land& land = shown_.testbed.land().land();
    add_land_around(land, start_, sketch_);
    for (const tables::ObstacleRow& each : shown_.testbed.obstacles()) {
      const land::Model& model = *land.model(each.obstacle.setup);
      land::Obstacle obstacle(
          model, {each.obstacle.cell, {each.obstacle.origin, level_rotation(each.obstacle.heading)}},
          each.obstacle.scale, model.first_pose);
      obstacle.state = each.obstacle.state;
      add_obstacle(obstacle, kObjectColour, -HUGE_VAL, sketch_);
    }
    add_spheres(start_, kOfTheStart);
    tell(kOfTheStart, "start: " + transitions::words_of(row_.asked));
    add_slices();
    add_surface();
    add_end(row_.end, kOfTheExpected, "expected", 1);
    const bool differs = !actual_ || differing_columns(row_.end, *actual_).any();
    if (actual_)
      add_end(*actual_, differs ? kOfAWrongEnd : kOfTheActual,
              shown_.check.tested == kCoreName ? "the core" : "the port", 0.9);
    if (differs)
      tell(kOfAWrongEnd, transitions::difference_in_words(
                             row_.end, actual_, actual_ ? differing_columns(row_.end, *actual_) : 0) +
                             rule_words());
    constexpr float kFromTheSide = 115;
    sketch_.bearing_degrees = heading_between({}, row_.asked.offset) + kFromTheSide;
    return std::move(sketch_);
  }

 private:
  Sketch::Layer& on_top(Colour colour) { return sketch_.layer(Sketch::Look::OnTop, colour); }
  void tell(Colour colour, std::string text) { sketch_.legend.push_back({colour, std::move(text)}); }
  std::optional<collision::Rule> rule() const {
    return difference_ != nullptr ? difference_->rule : std::nullopt;
  }
  std::string rule_words() const {
    return rule() ? "; rule " + std::string(transitions::entry_of(*rule()).name) : "";
  }

  Vec3 centre_at(const CellPosition& at, std::size_t sphere = 0) const {
    return landblock_corner(at.cell) +
           at.frame.point_to_world(story_.spheres.empty() ? Vec3{} : story_.spheres[sphere].centre);
  }
  double radius() const { return story_.spheres.empty() ? 0.1 : story_.spheres[0].radius; }

  // One side's are a little smaller, so that two equal ends both show.
  void add_spheres(const CellPosition& at, Colour colour, double share = 1) {
    constexpr double kFarthestFramed = 60;
    for (std::size_t i = 0; i < std::max<std::size_t>(story_.spheres.size(), 1); ++i) {
      const double size = (story_.spheres.empty() ? radius() : story_.spheres[i].radius) * share;
      on_top(colour).add_sphere({centre_at(at, i), size});
      if (!(distance(at.in_world(), start_.in_world()) < kFarthestFramed)) continue;
      const Vec3 room = Vec3{1, 1, 1} * (size + 0.5);
      std::ranges::copy(land::Box{centre_at(at, i) - room, centre_at(at, i) + room}.corners(),
                        std::back_inserter(sketch_.subject));
    }
  }

  void add_slices() {
    if (row_.asked.kind != TransitionKind::Move) return;
    on_top(kOfTheStart).add_arrow(centre_at(start_), row_.asked.offset);
    sketch_.subject.push_back(centre_at(start_) + row_.asked.offset);
    Vec3 from = centre_at(start_);
    for (const collision::Story::Slice& slice : story_.slices) {
      const Vec3 to = centre_at(slice.is_refused ? slice.tried : slice.reached);
      Sketch::Layer& lines = on_top(slice.is_refused ? kOfARefusal : kOfASlice);
      lines.add_line(from, to);
      lines.add_sphere({to, radius() / 8});
      from = centre_at(slice.reached);
    }
    const auto refused = std::ranges::count(story_.slices, true, &collision::Story::Slice::is_refused);
    tell(kOfASlice, fmt::format("slices, as the built-in core made them: {} of {}", story_.slices.size(),
                                story_.planned_slices));
    if (refused > 0) tell(kOfARefusal, fmt::format("refused: {}", refused));
  }

  void add_surface() {
    const collision::Story::Event* event = transitions::event_of(story_, rule());
    const collision::Surface& surface = event != nullptr ? event->against : story_.met;
    if (surface.owner == collision::Surface::Owner::None) return;
    on_top(kOfTheSurface).add_outline(surface.outline);
    if (surface.shape == collision::Surface::Shape::Cylinder)
      on_top(kOfTheSurface).add_cylinder(surface.round);
    if (surface.shape == collision::Surface::Shape::Sphere)
      on_top(kOfTheSurface).add_sphere({surface.round.base, surface.round.radius});
    tell(kOfTheSurface, "met: " + transitions::words_of(surface));
  }

  // The patch lies under the first sphere. On a scaled mesh retail's plane is far away, and only its tilt is
  // drawn.
  void add_contact_plane(const tables::EndValues& end, const CellPosition& at, Colour colour, double share) {
    const std::optional<Vec3> normal = normalised(end.vector(tables::EndColumn::NormalX).value_or(Vec3{}));
    if (!normal) return;
    const CellId cell{end.bits(tables::EndColumn::PlaneCell)};
    const double height = Plane{*normal, end[tables::EndColumn::D].value_or(0)}.height_of(
        centre_at(at) - landblock_corner(cell));
    const Vec3 middle = centre_at(at) - *normal * (std::abs(height) < 3 * radius() ? height : radius());
    const Vec3 a = normalised(cross(*normal, {0, 1, 0})).value_or(kUp) * (1.4 * radius() * share),
               b = cross(*normal, a);
    on_top(colour).add_outline(std::array{middle + a + b, middle + a - b, middle - a - b, middle - a + b});
  }

  void add_end(const tables::EndValues& end, Colour colour, std::string_view whose, double share) {
    const std::optional<CellPosition> at = end.position();
    if (!at) return tell(colour, fmt::format("{}: {}", whose, end.text(tables::EndColumn::Result)));
    add_spheres(*at, colour, share);
    add_contact_plane(end, *at, colour, share);
    const std::optional<Vec3> hit = end.vector(tables::EndColumn::HitX);
    if (hit) on_top(colour).add_arrow(centre_at(*at), *hit * (2 * radius() * share));
    tell(colour, fmt::format("{}: ends in {}{}{}", whose, transitions::words_of(*at),
                             end[tables::EndColumn::D] ? "; square: contact plane" : "",
                             hit ? "; arrow: hit normal" : ""));
  }

  ShownTable& shown_;
  const tables::TransitionRow& row_;
  const std::optional<tables::EndValues>& actual_;
  const transitions::RowDifference* difference_;
  const collision::Story story_;
  const CellPosition start_;
  Sketch sketch_;
};

}  // namespace

Sketch sketch_transition(ShownTable& shown, Tick row) { return TransitionSketcher(shown, row).sketch(); }

}  // namespace acreplay::viewer::inline figure
