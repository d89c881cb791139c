#include "reports/check/log_in_capture_text.h"

#include <fmt/core.h>

#include "decoders/io/text.h"
#include "reports/check/comparison_text.h"

namespace acreplay {
namespace {

std::string where_found(const LogInCapture& result) {
  const LogInCapture::Place& place = *result.place;
  std::string text = fmt::format("in {}, frames {} to {} ({:.1f} s to {:.1f} s)", printable(result.capture),
                                 place.first_frame, place.last_frame, place.first_second, place.last_second);
  if (place.equal_places > 1)
    text += fmt::format(", the first of {} places that fit as well", with_commas(place.equal_places));
  return text;
}

std::string who_is_shown(const LogInCapture& result) {
  const std::string_view how = result.has_guids ? "" : ", told by the calls: the log has no guids";
  if (result.objects.size() != 1) return fmt::format("{}{}", counted(result.objects.size(), "object"), how);
  const ObjectId object = result.objects.front();
  return fmt::format("0x{:08X}{}{}", raw(object), object == result.player ? " (the player)" : "", how);
}

std::string doubtful_rows(const LogInCapture& result) {
  std::string rows;
  for (std::uint8_t leeway = 0; leeway < kLeewayCount; ++leeway) {
    const DoubtfulCalls& row = result.doubtful[leeway];
    if (row.calls == 0) continue;
    rows += fmt::format("\n{}\n  {} in {}, the first at line {} and frame {}", describe(Leeway{leeway}),
                        counted(row.calls, "call"), counted(row.places, "place"), row.first_line,
                        row.first_frame);
  }
  return rows.empty()
             ? rows
             : labelled_row("doubtful", "these differ too, but may rightly do so, and fail nothing:" + rows);
}

}  // namespace

std::string render_log_in_capture(const LogInCapture& result, const TerminalStyle& style) {
  std::string text =
      render_comparison(result.comparison, style,
                        {.title = result.comparison.expected.name, .explanation = result.explanation});
  if (result.place)
    text += labelled_row("found", where_found(result)) + labelled_row("shows", who_is_shown(result));
  return text + doubtful_rows(result);
}

}  // namespace acreplay
