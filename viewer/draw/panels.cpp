#include "viewer/draw/panels.h"

#include <fmt/format.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "viewer/figure/details.h"

namespace acreplay::viewer::inline draw {
namespace {

void draw_ends(const ShownTable& shown, Tick row, Area area) {
  const tables::EndValues& expected = shown.table.rows[row].end;
  const std::optional<tables::EndValues>& actual = shown.answers.ends[row];
  const tables::EndColumns differing = actual ? differing_columns(expected, *actual) : ~tables::EndColumns();
  begin_panel("ends", area);
  ImGui::PushTextWrapPos();
  // A narrow panel has no room for three columns.
  const bool is_wide = area.width >= 44 * kLetterWidth;
  const auto write_row = [&](std::string_view name, const std::string& left, const std::string& right,
                             ImU32 colour) {
    if (!is_wide && !name.empty()) write_line(name, ink::kFaint);
    write_line(fmt::format("{:<{}}{:<12} {}", is_wide ? name : "", is_wide ? 16 : 1, left, right), colour);
  };
  write_row("", "expected", "actual", ink::kFaint);
  for (const tables::EndColumnRow& each : tables::kEndColumns) {
    write_row(each.name, expected.text(each.column), actual ? actual->text(each.column) : "",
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

float draw_heading(const Controls& controls, ImVec2 window) {
  constexpr float kHintWidth = 96;
  const std::vector<TextLine> rows = wrapped(heading_of(controls.player.show()), window.x - kHintWidth - 16,
                                             static_cast<std::size_t>(window.y / 100));
  const float height = 16 + 16 * static_cast<float>(rows.size());
  begin_panel("heading", {0, 0, window.x, height});
  write_lines(std::span(rows).first(1));
  ImGui::SameLine(window.x - kHintWidth);
  write_line("H: the keys", ink::kFaint);
  write_lines(std::span(rows).subspan(1));
  ImGui::End();
  return height;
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
      constexpr float kGuidWidth = 9 * kLetterWidth;
      const float room = ImGui::GetContentRegionAvail().x - kGuidWidth;
      if (room < 5 * kLetterWidth) continue;
      ImGui::SameLine();
      write_line(fitted(activity_of(object, *show.clips) + (object.is_guessed() ? "?" : ""), room));
    }
  }
  ImGui::End();
}

void draw_details(const Controls& controls, Area area) {
  const Player& player = controls.player;
  Show& show = player.show();
  if (show.table) return draw_ends(*show.table, player.tick(), area);
  area.height /= static_cast<float>(show.sides.size());
  for (std::size_t index = 0; index < show.sides.size(); ++index) {
    const Side& side = show.sides[index];
    const Details details = details_of(show, index, {player.tick(), player.chosen});
    begin_panel(("details " + side.role).c_str(), area);
    ImGui::PushTextWrapPos();
    write_line(side.role.empty() ? guid_text(player.chosen)
                                 : fitted(side.role + ": " + side.trace().name, area.width - 30),
               ink::kFaint);
    if (&side == &show.actual()) write_lines(details.changes);
    write_lines(details.state);
    write_lines(details.source);
    ImGui::Separator();
    write_lines(details.calls);
    ImGui::PopTextWrapPos();
    ImGui::End();
    area.y += area.height;
  }
}

void draw_review(Controls& controls, Area area) {
  begin_panel("review", area);
  const Player& player = controls.player;
  write_line(fitted(controls.review->heading, area.width - 30), ink::kWarning);
  ImGui::BeginDisabled(!player.has_watched_all());
  if (ImGui::Button("Approve (A)")) controls.decide(Decision::Approve);
  ImGui::EndDisabled();
  continue_line(10 * kLetterWidth + 8);
  if (ImGui::Button("Reject (R)")) controls.decide(Decision::Reject);
  continue_line(8 * kLetterWidth + 8);
  if (ImGui::Button("Skip (S)")) controls.decide(Decision::Skip);
  draw_note(controls);
  ImGui::PushTextWrapPos();
  if (!player.has_watched_all()) {
    write_line(fmt::format("To approve it, watch all of it at normal speed. Play from tick {}.",
                           player.first_unwatched()),
               ink::kWarning);
  }
  write_line(controls.review->description);
  ImGui::PopTextWrapPos();
  ImGui::End();
}

void draw_key_list(Area over) {
  ImGui::SetNextWindowSizeConstraints({0, 0}, {over.width, over.height});
  ImGui::SetNextWindowPos({over.x + over.width / 2, over.y + over.height / 2}, ImGuiCond_Always,
                          {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 2);
  ImGui::Begin("keys", nullptr,
               ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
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
