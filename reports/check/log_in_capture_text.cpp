
#include <fmt/core.h>

#include "decoders/io/text.h"
#include "reports/check/details.h"

namespace acreplay {
namespace {

std::string where_found(const LogInCapture& check) {
  const LogInCapture::Place& place = *check.place;
  std::string text = fmt::format("in {}, frames {} to {} ({:.1f} s to {:.1f} s)", printable(check.capture),
                                 place.first_frame, place.last_frame, place.first_second, place.last_second);
  if (place.equal_places > 1)
    text += fmt::format(", the first of {} places that fit as well", with_commas(place.equal_places));
  return text;
}

std::string who_is_shown(const LogInCapture& check) {
  const std::string_view how = check.has_guids ? "" : ", told by the calls: the log has no guids";
  if (check.objects.size() != 1) return fmt::format("{}{}", counted(check.objects.size(), "object"), how);
  const ObjectId object = check.objects.front();
  return fmt::format("0x{:08X}{}{}", raw(object), object == check.player ? " (the player)" : "", how);
}

std::string doubtful_rows(const LogInCapture& check) {
  std::string rows;
  for (std::uint8_t leeway = 0; leeway < kLeewayCount; ++leeway) {
    const DoubtfulCalls& row = check.doubtful[leeway];
    if (row.calls == 0) continue;
    rows +=
        fmt::format("{}{}: {}, the first at line {} and frame {}", rows.empty() ? "" : "\n",
                    name_of(Leeway{leeway}), counted(row.places, "place"), row.first_line, row.first_frame);
  }
  return rows.empty() ? rows : labelled_row("set aside", rows);
}

}  // namespace

std::string detail_rows(const LogInCapture& check, const TerminalStyle& style) {
  std::string text = comparison_rows(check.comparison, check.explanation, style);
  if (check.place)
    text += labelled_row("found", where_found(check)) + labelled_row("shows", who_is_shown(check));
  return text + doubtful_rows(check);
}

}  // namespace acreplay
