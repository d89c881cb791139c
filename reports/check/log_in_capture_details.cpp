
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/text.h"
#include "reports/check/details.h"
#include "reports/text/json_text.h"

namespace acreplay::check_report {
namespace {

std::string where_found(const log_in_capture::LogInCapture& check) {
  const log_in_capture::LogInCapture::Place& place = *check.place;
  std::string text = fmt::format("in {}, frames {} to {} ({:.1f} s to {:.1f} s)", printable(check.capture),
                                 place.first_frame, place.last_frame, place.first_second, place.last_second);
  if (place.equal_places > 1)
    text += fmt::format(", the first of {} places that fit as well", with_commas(place.equal_places));
  return text;
}

std::string who_is_shown(const log_in_capture::LogInCapture& check) {
  const std::string_view how = check.has_guids ? "" : ", told by the calls: the log has no guids";
  if (check.objects.size() != 1) return fmt::format("{}{}", counted(check.objects.size(), "object"), how);
  const ObjectId object = check.objects.front();
  return fmt::format("0x{:08X}{}{}", raw(object), object == check.player ? " (the player)" : "", how);
}

std::string cannot_tell_rows(const log_in_capture::LogInCapture& check) {
  std::string rows;
  for (std::uint8_t cannot_tell = 0; cannot_tell < log_in_capture::kCannotTellCallCount; ++cannot_tell) {
    const log_in_capture::CannotTellCount& row = check.cannot_tell[cannot_tell];
    if (row.calls == 0) continue;
    rows += fmt::format("{}{}: {}, the first at line {} and frame {}", rows.empty() ? "" : "\n",
                        name_of(log_in_capture::CannotTellCall{cannot_tell}), counted(row.places, "place"),
                        row.first_line, row.first_frame);
  }
  return rows.empty() ? rows : labelled_row("where", rows);
}

Json found_json(const log_in_capture::LogInCapture& check) {
  if (!check.place) return nullptr;
  std::vector<std::string> objects;
  objects.reserve(check.objects.size());
  for (const ObjectId object : check.objects) objects.push_back(fmt::format("0x{:08X}", raw(object)));
  return {{"capture", check.capture},
          {"first_frame", check.place->first_frame},
          {"last_frame", check.place->last_frame},
          {"equal_places", check.place->equal_places},
          {"objects", objects}};
}

}  // namespace

Brief brief_of(const log_in_capture::LogInCapture& check, const TerminalStyle& style) {
  Brief brief = comparison_brief(check.comparison, check.explanation, style);
  if (check.place)
    brief.last_rows += style.prose_row("found", where_found(check) + "; it shows " + who_is_shown(check));
  return brief;
}

std::string detail_rows(const log_in_capture::LogInCapture& check, const TerminalStyle& style) {
  std::string text = comparison_rows(check.comparison, check.explanation, style);
  if (check.place)
    text += labelled_row("found", where_found(check)) + labelled_row("shows", who_is_shown(check));
  return text + cannot_tell_rows(check);
}

void add_details(const log_in_capture::LogInCapture& check, Json& json) {
  add_comparison(check.comparison, check.explanation, json);
  json["found"] = found_json(check);
  json["doubtful"] = Json::object();
  for (std::uint8_t cannot_tell = 0; cannot_tell < log_in_capture::kCannotTellCallCount; ++cannot_tell) {
    const log_in_capture::CannotTellCount& row = check.cannot_tell[cannot_tell];
    if (row.calls == 0) continue;
    json["doubtful"][std::string(name_of(log_in_capture::CannotTellCall{cannot_tell}))] = {
        {"calls", row.calls},
        {"places", row.places},
        {"first_line", row.first_line},
        {"first_frame", row.first_frame}};
  }
}

}  // namespace acreplay::check_report
