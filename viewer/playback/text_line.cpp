#include "viewer/playback/text_line.h"

#include <fmt/format.h>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay::viewer::inline playback {

std::string guid_text(ObjectId id) { return fmt::format("{:08X}", raw(id)); }

std::string_view in_capitals(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kWords{"MATCH", "DIVERGED", "INCONCLUSIVE"};
  return kWords[raw(verdict)];
}

Emphasis emphasis_of(Verdict verdict) {
  constexpr std::array kEmphases{Emphasis::Plain, Emphasis::Bad, Emphasis::Warning};
  return kEmphases[raw(verdict)];
}

std::string taken_from_core(FieldMask fields) {
  return fields == 0 ? "" : join_words(field_names(Function::State, fields)) + " from the core";
}

std::string changes_in_words(const LoggedCall& expected, const LoggedCall& actual, FieldMask fields,
                             Numbering numbering, SideNames names) {
  std::string words;
  for (const std::size_t field : fields_in(fields)) {
    words += fmt::format("{}{}: {} {}, {} {}", words.empty() ? "" : "; ", expected.field_name(field),
                         names.expected, value_in_words(expected, field, numbering), names.actual,
                         value_in_words(actual, field, numbering));
  }
  return words;
}

}  // namespace acreplay::viewer::inline playback
