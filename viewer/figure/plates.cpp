// Lays the words over a stage. Rows fill it from the top and the bottom, and labels take the room between.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "viewer/figure/details.h"
#include "viewer/figure/stage.h"

namespace acreplay::viewer::inline figure {
namespace {

constexpr float kPlatePadding = 6;
constexpr Colour kGhostInk{0.3F, 1, 1};

float plate_width(std::string_view text) {
  return static_cast<float>(text.size()) * kLetterWidth + kPlatePadding;
}

Vec3 top_of(const Figure& figure) {
  float top = 0.6F;
  for (const Part& part : figure.parts) {
    for (const glm::vec3 corner : outline_of(part)) top = std::max(top, corner.z);
  }
  return figure.in_world({0, 0, top + 0.05F});
}

std::string moment_in_words(const Player& player) {
  Show& show = player.show();
  const Tick tick = player.tick();
  if (show.table) return show.table->table.rows[tick].name;
  std::string words = fmt::format("tick {}  {:.2f} s", tick, show.actual().seconds_at(tick));
  if (!show.frames.empty()) words += "  " + show.frames.words_at(tick);
  if (const ObjectState* chosen = show.actual().at(tick).find(player.chosen);
      chosen != nullptr && chosen->cell != CellId::None)
    words += fmt::format("  cell {:08X}", raw(chosen->cell));
  return words;
}

// What is invented on both sides.
std::string guesses_in_words(const Stage& stage) {
  const std::vector<Actor>& actors = stage.actual().actors;
  const auto stand_ins =
      std::ranges::count_if(actors, [](const Actor& actor) { return actor.figure.is_stand_in; });
  std::vector<std::string> guesses = stage.player().show().guesses;
  if (stand_ins > 0)
    guesses.insert(guesses.begin(),
                   stand_ins == std::ssize(actors) ? "stand-in models" : "some stand-in models");
  if (stage.player().smooth) guesses.emplace_back("interpolated");
  return fmt::to_string(fmt::join(guesses, "; "));
}

// These two are of one side.
std::string guessed_poses_in_words(const PosedScene& side) {
  const auto guessed = std::ranges::count_if(side.actors, &Actor::is_guessed);
  if (guessed == 0) return "";
  return guessed == std::ssize(side.actors)
             ? "? all poses are guesses"
             : fmt::format("? {} of {} poses are guesses", guessed, side.actors.size());
}

std::string borrowed_places_in_words(const PosedScene& side) {
  FieldMask fields = 0;
  for (const Actor& actor : side.actors) fields |= actor.place_from_core;
  return taken_from_core(fields);
}

class PlateLayout {
 public:
  PlateLayout(const Stage& stage, const Camera& camera)
      : stage_(stage), show_(stage.player().show()), camera_(camera), area_(stage.area()), free_(area_) {}

  std::vector<Plate> lay_out() && {
    add_top_row();
    add_notices();
    add_complaints();
    add_legend();
    for (const Stage::View& view : stage_.views()) add_labels(view);
    return std::move(plates_);
  }

 private:
  enum class Edge : std::uint8_t { Top, Bottom };
  enum class Align : std::uint8_t { Left, Right };

  // The y of a new row, if there is room.
  std::optional<float> take_row(Edge edge) {
    if (free_.height < kLineHeight) return std::nullopt;
    free_.height -= kLineHeight;
    return edge == Edge::Top ? std::exchange(free_.y, free_.y + kLineHeight) : free_.bottom();
  }

  void add(std::optional<float> y, Area across, Align align, TextLine line,
           std::optional<Colour> colour = {}) {
    if (!y || line.text.empty()) return;
    line.text = fitted(line.text, across.width - kPlatePadding);
    const float width = plate_width(line.text);
    plates_.push_back({{align == Align::Left ? across.x : across.right() - width, *y, width, kLineHeight},
                       std::move(line),
                       colour});
  }

  void add_top_row() {
    const bool differs = show_.difference_at(stage_.player().tick()) != nullptr;
    const std::string moment = moment_in_words(stage_.player()) + (differs ? "  DIFFERS" : "");
    std::optional<float> y = take_row(Edge::Top);
    add(y, area_, Align::Left, {moment, stage_.is_wrong() ? Emphasis::Bad : Emphasis::Plain});
    if (show_.sides.size() == 1) return;
    const PosedScene* ghost = stage_.ghost();
    const Actor* chosen = ghost != nullptr ? ghost->find(stage_.player().chosen) : nullptr;
    const std::string first = ghost == nullptr
                                  ? show_.sides[0].role
                                  : "ghost: expected" + (chosen != nullptr ? ", " + chosen->doing : "");
    if (plate_width(moment) + plate_width(first) > stage_.views().front().area.width) y = take_row(Edge::Top);
    if (ghost != nullptr) return add(y, area_, Align::Right, {first}, kGhostInk);
    for (const Stage::View& view : stage_.views())
      add(y, view.area, Align::Right, {show_.sides[view.side].role});
  }

  void add_notices() {
    const Caption* caption = show_.caption_at(stage_.player().tick());
    const std::string guesses = guesses_in_words(stage_);
    std::optional<float> y;
    const std::vector<TextLine> rows =
        wrapped(std::array{TextLine{guesses, Emphasis::Faint}}, area_.width - kPlatePadding, 3);
    for (auto row = rows.rbegin(); row != rows.rend() && !guesses.empty(); ++row)
      add(y = take_row(Edge::Bottom), area_, Align::Right, *row);
    if (caption != nullptr) {
      const bool fits = y && plate_width(caption->text) + plate_width(guesses) + kLetterWidth <= area_.width;
      add(fits ? y : take_row(Edge::Bottom), area_, Align::Left, {caption->text});
    }
    add_notice_of_each_side(guessed_poses_in_words);
    add_notice_of_each_side(borrowed_places_in_words);
  }

  void add_notice_of_each_side(std::string (*notice_of)(const PosedScene&)) {
    std::optional<float> y;
    for (const Stage::View& view : stage_.views()) {
      const std::string own = notice_of(stage_.sides()[view.side]);
      if (!own.empty() && !y) y = take_row(Edge::Bottom);
      add(y, view.area, Align::Right, {own, Emphasis::Warning});
    }
    if (const std::string own = stage_.ghost() != nullptr ? notice_of(*stage_.ghost()) : ""; !own.empty())
      add(take_row(Edge::Bottom), area_, Align::Right, {"ghost: " + own, Emphasis::Warning});
  }

  void add_complaints() {
    auto rows_left = static_cast<std::size_t>(std::max(1.0F, area_.height / 5 / kLineHeight));
    for (const TextLine& line : complaints_at(show_, {stage_.player().tick(), stage_.player().chosen})) {
      for (const TextLine& row :
           wrapped({&line, 1}, area_.width - kPlatePadding, std::min<std::size_t>(rows_left, 3))) {
        add(take_row(Edge::Top), area_, Align::Left, row);
        --rows_left;
      }
    }
    if (show_.table || !stage_.actual().actors.empty()) return;
    const bool is_empty = show_.actual().at(stage_.player().tick()).objects.empty();
    add(take_row(Edge::Top), area_, Align::Left,
        {is_empty ? "nothing is in the world" : "hidden, as in a teleport", Emphasis::Faint});
  }

  // In a small picture it would hide the rest.
  void add_legend() {
    const auto& legend = stage_.actual().sketch.legend;
    for (auto entry = legend.rbegin(); entry != legend.rend() && area_.height >= 300; ++entry) {
      const auto& [colour, text] = *entry;
      add(take_row(Edge::Bottom), area_, Align::Left, {text}, colour);
    }
  }

  // Moves the label up or down until it is clear. False if there is no room.
  bool find_room(Area& label, const std::vector<Area>& taken) const {
    const float wanted = std::max(std::min(label.y, free_.bottom() - kLineHeight), free_.y + 1);
    for (const float lines : {0.0F, -1.0F, -2.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
      label.y = std::floor(wanted + lines * (kLineHeight + 1));
      if (label.y >= free_.y && label.bottom() <= free_.bottom() &&
          std::ranges::none_of(taken, [&](Area other) { return label.overlaps(other); }))
        return true;
    }
    return false;
  }

  // The nearest come first, and so get the best places. Each has room for a question mark, so that the labels
  // of two sides stand alike.
  void add_labels(const Stage::View& view) {
    const std::vector<Actor>& actors = stage_.sides()[view.side].actors;
    const float mark_width = show_.sides.size() == 2 ? plate_width("?") : 0;
    const bool is_roomy = view.area.height > 400;
    std::vector<Area> taken;
    for (const Actor& actor : actors) {
      if (distance(actor.figure.frame.origin, camera_.target) > 10 + camera_.distance) continue;
      const std::optional<glm::vec2> at = on_screen(top_of(actor.figure), camera_, view.area);
      if (!at || at->x < view.area.x || at->x > view.area.right() || at->y > view.area.bottom()) continue;
      const bool with_guid = is_roomy && (actor.doing.empty() || actors.size() <= 6 ||
                                          actor.figure.id == stage_.player().chosen);
      const std::string text = fitted(trim((with_guid ? guid_text(actor.figure.id) : "") + ' ' + actor.doing),
                                      view.area.width - kPlatePadding - mark_width);
      const float width = plate_width(text);
      const float x =
          std::max(view.area.x, std::min(at->x - width / 2, view.area.right() - width - mark_width));
      Area label{std::floor(x), at->y - kLineHeight, width + mark_width, kLineHeight};
      if (text.empty() || !find_room(label, taken)) continue;
      taken.push_back(label);
      const bool is_known = actor.source != PosedFrom::Nothing && actor.source != PosedFrom::EarlierState;
      add(label.y, label, Align::Left, {text, Emphasis::Warning},
          is_known ? std::optional(actor.colour) : std::nullopt);
      if (actor.is_guessed) add(label.y, label, Align::Right, {"?", Emphasis::Warning});
    }
  }

  const Stage& stage_;
  Show& show_;
  const Camera& camera_;
  Area area_, free_;
  std::vector<Plate> plates_;
};

}  // namespace

std::vector<Plate> plates_of(const Stage& stage, const Camera& camera) {
  return PlateLayout(stage, camera).lay_out();
}

}  // namespace acreplay::viewer::inline figure
