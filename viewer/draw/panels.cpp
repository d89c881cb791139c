#include "viewer/draw/panels.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay::viewer::inline draw {
namespace {

void write_state(const ObjectState& object, const ClipFinder& clips) {
  if (!object.is_known()) return write_line(activity_of(object, clips), ink::kWarning);
  if (object.table == TableId::None) return write_line("it has no motion table", ink::kFaint);
  std::string state =
      fmt::format("{} {} x{:.3g}", clips.name(object.style), clips.name(object.substate), object.speed);
  for (const MotionAtSpeed& modifier : object.modifiers) {
    state += fmt::format(" +{} x{:.3g}", clips.name(modifier.motion), modifier.speed);
  }
  write_line(state);
  const Playing& playing = object.playing;
  write_line(fmt::format("anim {:08X} frame {:.2f} at {:.4g}/s", raw(playing.anim), playing.frame,
                         playing.framerate));
  std::string queue;
  for (const AnimationQueue::Entry& entry : object.queue) {
    queue += fmt::format("{}{} ({})", queue.empty() ? "" : ", ", clips.name(entry.motion), entry.num_anims);
  }
  write_line("queue: " + (queue.empty() ? "empty" : queue), queue.empty() ? ink::kFaint : ink::kText);
  if (object.source == PosedFrom::Cycles) write_line("posed from its cycles", ink::kWarning);
}

// A State line is too long to list, and its main fields are shown above the calls.
std::string call_in_words(const LoggedCall& call, Numbering numbering) {
  std::string text(info(call.function).name);
  if (call.function == Function::State) return text;
  for (const std::size_t field : fields_in(call.present)) {
    text += fmt::format(" {}={}", field_name(call.function, field),
                        value_in_words(call.function, field, call.values[field], numbering));
  }
  return text;
}

void write_calls(const Side& side, const Player& player) {
  constexpr std::size_t kMostListed = 300;
  std::size_t own = 0, others = 0;
  for (const std::uint32_t index : side.calls_at(player.tick())) {
    const bool differs = index < side.differing_calls.size() && side.differing_calls[index];
    if (side.trace().function(index) == Function::State && !differs) continue;
    if (ObjectId{side.trace().entries()[index].object} != player.chosen) {
      ++others;
    } else if (++own <= kMostListed) {
      write_line((differs ? "! " : "") + call_in_words(side.trace()[index], player.show().numbering),
                 differs ? ink::kBad : ink::kText);
    }
  }
  if (own > kMostListed) write_line(fmt::format("and {} more", own - kMostListed), ink::kFaint);
  if (own == 0) write_line("no calls at this tick", ink::kFaint);
  if (others > 0) write_line(counted(others, "call") + " of other objects", ink::kFaint);
}

void draw_ends(const ShownTable& shown, Tick row, Area area) {
  const tables::EndValues& expected = shown.table.rows[row].end;
  const std::optional<tables::EndValues>& actual = shown.answers.ends[row];
  const tables::EndColumns differing = actual ? differing_columns(expected, *actual) : ~tables::EndColumns();
  begin_panel("ends", area);
  ImGui::PushTextWrapPos();
  write_line(fmt::format("{:<16}{:<12} {}", "", "expected", "actual"), ink::kFaint);
  for (const tables::EndColumnRow& each : tables::kEndColumns) {
    write_line(fmt::format("{:<16}{:<12} {}", each.name, expected.text(each.column),
                           actual ? actual->text(each.column) : ""),
               differing[raw(each.column)] ? ink::kBad : ink::kText);
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void draw_note(Controls& controls) {
  if (controls.note_focus == NoteFocus::Wanted) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-1);
  ImGui::InputTextWithHint("##note", "a note (Enter)", &controls.review->note);
  if (controls.note_focus == NoteFocus::Leaving) {
    ImGui::SetWindowFocus(nullptr);
    controls.note_focus = NoteFocus::None;
  } else if (ImGui::IsItemActive()) {
    controls.note_focus = NoteFocus::Held;
  } else if (controls.note_focus == NoteFocus::Held) {
    controls.note_focus = NoteFocus::None;
  }
}

}  // namespace

void draw_heading(const Controls& controls, Area area) {
  const Show& show = controls.player.show();
  begin_panel("heading", area);
  write_line(fitted(show.name, area.width / 3));
  ImGui::SameLine(0, 20);
  write_line(fitted(show.verdict, area.width - ImGui::GetCursorPosX() - 110),
             show.differences.empty() ? ink::kText : ink::kBad);
  ImGui::SameLine(area.width - 96);
  write_line("H: the keys", ink::kFaint);
  ImGui::End();
}

void draw_object_list(Controls& controls, Area area) {
  Show& show = controls.player.show();
  std::vector<const ObjectState*> seen;
  for (const ObjectState& object : show.actual().at(controls.player.tick()).objects) {
    if (object.visible) seen.push_back(&object);
  }
  begin_panel("objects", area);
  if (!show.table) write_line(counted(seen.size(), "object"), ink::kFaint);
  ImGuiListClipper rows;
  for (rows.Begin(static_cast<int>(seen.size())); rows.Step();) {
    for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
      const ObjectState& object = *seen[static_cast<std::size_t>(row)];
      ImGui::PushStyleColor(ImGuiCol_Text, ink_of(colour_of(object.id, object.kind)));
      if (ImGui::Selectable(guid_text(object.id).c_str(), object.id == controls.player.chosen))
        controls.choose(object.id);
      ImGui::PopStyleColor();
      ImGui::SameLine();
      write_line(fitted(activity_of(object, *show.clips), ImGui::GetContentRegionAvail().x));
    }
  }
  ImGui::End();
}

void draw_details(const Controls& controls, Area area) {
  const Player& player = controls.player;
  Show& show = player.show();
  if (show.table) return draw_ends(*show.table, player.tick(), area);
  area.height /= static_cast<float>(show.sides.size());
  for (Side& side : show.sides) {
    begin_panel(("details " + side.role).c_str(), area);
    ImGui::PushTextWrapPos();
    write_line(side.role.empty() ? guid_text(player.chosen)
                                 : fitted(side.role + ": " + side.trace().name, area.width - 30),
               ink::kFaint);
    if (!side.basis.empty()) write_line("It " + side.basis + '.', ink::kFaint);
    const ObjectState* object = side.at(player.tick()).find(player.chosen);
    object != nullptr ? write_state(*object, *show.clips) : write_line("not in the world", ink::kFaint);
    ImGui::Separator();
    write_calls(side, player);
    ImGui::PopTextWrapPos();
    ImGui::End();
    area.y += area.height;
  }
}

void draw_review(Controls& controls, Area area) {
  begin_panel("review", area);
  write_line(controls.review->heading, ink::kWarning);
  ImGui::BeginDisabled(!controls.player.has_reached_end());
  if (ImGui::Button("Approve (A)")) controls.decide(Decision::Approve);
  ImGui::EndDisabled();
  ImGui::SameLine();
  if (ImGui::Button("Reject (R)")) controls.decide(Decision::Reject);
  ImGui::SameLine();
  if (ImGui::Button("Skip (S)")) controls.decide(Decision::Skip);
  draw_note(controls);
  ImGui::PushTextWrapPos();
  if (!controls.player.has_reached_end()) write_line("See it to its end to approve it.", ink::kFaint);
  write_line(controls.review->description);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void draw_key_list(Area over) {
  ImGui::SetNextWindowPos({over.x + over.width / 2, over.y + over.height / 2}, ImGuiCond_Always,
                          {0.5F, 0.5F});
  ImGui::Begin("keys", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  const auto row = [](std::string_view name, std::string_view meaning) {
    write_line(name, ink::kWarning);
    ImGui::SameLine(110);
    write_line(meaning);
  };
  for (const KeyBinding& binding : key_bindings()) {
    if (!binding.name.empty()) row(binding.name, binding.meaning);
  }
  ImGui::Separator();
  row("drag", "orbit; on the timeline, scrub");
  row("wheel", "zoom");
  row("click", "choose an object");
  ImGui::End();
}

}  // namespace acreplay::viewer::inline draw
