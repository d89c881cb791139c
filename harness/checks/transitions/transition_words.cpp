#include "harness/checks/transitions/transition_words.h"

#include <fmt/format.h>

namespace acreplay::transitions {
namespace {

std::string vector_in_words(Vec3 v) {
  const auto millimetres = [](double metres) { return std::round(metres * 1000) / 1000 + 0.0; };
  return fmt::format("{}, {}, {}", millimetres(v.x), millimetres(v.y), millimetres(v.z));
}

std::string_view footing_in_words(TransientState flags) {
  if (!flags.has(TransientFlag::Contact)) return "in the air";
  return flags.has(TransientFlag::OnWalkable) ? "standing" : "on a slope that is too steep";
}

std::string_view result_in_words(collision::TransitionResult result) {
  constexpr std::array<std::string_view, 3> kWords{"succeeds", "fails", "is lost"};
  return raw(result) < kWords.size() ? kWords[raw(result)] : "has an unknown result";
}

}  // namespace

std::string words_of(const CellPosition& position) {
  return fmt::format("{:08X} at {}", raw(position.cell), vector_in_words(position.frame.origin));
}

std::string words_of(const collision::Surface& surface) {
  using Owner = collision::Surface::Owner;
  constexpr std::array<std::string_view, 4> kShapes{"", "polygon", "cylinder", "sphere"};
  std::string shape = surface.shape == collision::Surface::Shape::Whole
                          ? "the inside"
                          : fmt::format("{} {}", kShapes[raw(surface.shape)], surface.number);
  if (surface.part > 0) shape += fmt::format(" of part {}", surface.part);
  switch (surface.owner) {
    case Owner::None: break;
    case Owner::Terrain: return fmt::format("the terrain of square {:08X}", raw(surface.position.cell));
    case Owner::Room: return fmt::format("{} of room {:08X}", shape, raw(surface.position.cell));
    case Owner::Building:
    case Owner::StaticObject:
      return fmt::format("{} of the {} {:08X}, which stands in {}", shape,
                         surface.owner == Owner::Building ? "building" : "static object", raw(surface.model),
                         words_of(surface.position));
    case Owner::Object: return fmt::format("{} of object {:08X}", shape, raw(surface.object));
  }
  return "";
}

std::string words_of(const verb::Transition& asked) {
  const std::string mover = fmt::format("setup {:08X}{}", raw(asked.setup),
                                        asked.scale == 1 ? "" : fmt::format(" at scale {}", asked.scale));
  const std::string start = words_of(CellPosition{asked.cell, {asked.origin}});
  if (asked.kind != TransitionKind::Move)
    return fmt::format("{} is placed in {}, and may {}slide", mover, start,
                       asked.kind == TransitionKind::Place ? "not " : "");
  return fmt::format("{} is {} in {}, and moves by {}", mover, footing_in_words(asked.contacts.flags), start,
                     vector_in_words(asked.offset));
}

std::string difference_in_words(const EndValues& expected, const std::optional<EndValues>& actual,
                                EndColumns differing) {
  using enum EndColumn;
  if (!actual) return "it gets no Transition::End line";
  const auto differs = [&](EndColumn first, EndColumn last) {
    return (differing & columns_from(first, last)).any();
  };
  if (differs(Result, Result))
    return fmt::format("it {}, and the right one {}", result_in_words(actual->result()),
                       result_in_words(expected.result()));
  if (differs(X, Z) && expected.position() && actual->position())
    return fmt::format("it ends {:.3g} m from where it should",
                       distance(expected.position()->in_world(), actual->position()->in_world()));
  const std::string_view wanted = footing_in_words({expected.bits(Transient)}),
                         got = footing_in_words({actual->bits(Transient)});
  if (differs(Transient, Transient) && wanted != got)
    return fmt::format("it ends {}, and should be {}", got, wanted);
  struct Part {
    EndColumn last;
    std::string_view words;
  };
  constexpr auto kParts = std::to_array<Part>({{Cell, "cell"},
                                               {Z, "position"},
                                               {Heading, "heading"},
                                               {Transient, "flags"},
                                               {PlaneCell, "contact plane"},
                                               {HitZ, "hit normal"},
                                               {SlideY, "sliding normal"},
                                               {VelocityZ, "velocity"},
                                               {Environment, "word on whether it hit the environment"},
                                               {Touched, "list of objects that it touched"},
                                               {Cells, "cell list"}});
  return fmt::format("it ends with the wrong {}", std::ranges::find_if(kParts, [&](const Part& part) {
                                                    return differs(Result, part.last);
                                                  })->words);
}

std::string columns_in_words(const EndValues& end, EndColumns columns) {
  std::string text;
  for (const tables::EndColumnRow& row : tables::kEndColumns) {
    if (columns[raw(row.column)])
      text += fmt::format("{}{}={}", text.empty() ? "" : " ", row.name, end.text(row.column));
  }
  return text;
}

const collision::Story::Event* event_of(const collision::Story& story, std::optional<collision::Rule> rule) {
  using Event = collision::Story::Event;
  using Owner = collision::Surface::Owner;
  const auto telling = std::ranges::max_element(story.events, {}, [&](const Event& event) {
    return std::tuple(event.rule == rule, event.against.owner > Owner::Terrain,
                      event.against.owner != Owner::None);
  });
  return telling != story.events.end() && (telling->rule == rule || telling->against.owner != Owner::None)
             ? &*telling
             : nullptr;
}

std::string place_in_words(const collision::Story& story, std::optional<collision::Rule> rule) {
  const collision::Story::Event* event = event_of(story, rule);
  const std::string against =
      words_of(event != nullptr && event->against.owner != collision::Surface::Owner::None ? event->against
                                                                                           : story.met);
  if (event == nullptr) return against.empty() ? "" : "against " + against;
  std::string when = story.planned_slices > 0 ? "before the first slice, " : "";
  if (event->slice > 0) when = fmt::format("slice {} of {}, ", event->slice, story.planned_slices);
  return fmt::format("{}in {}{}", when, words_of(event->trial),
                     against.empty() ? "" : ", against " + against);
}

}  // namespace acreplay::transitions
