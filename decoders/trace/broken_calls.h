// Tells a call that was damaged on its way from the chatter around it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "decoders/trace/trace.h"

namespace acreplay::inline trace {

// What a console or a second encoding mixes into a line.
struct PlainLine {
  std::string text;        // Without colour codes and zero bytes.
  std::string_view cause;  // "colour codes"; empty if there was neither.
  std::string_view cure;
};
PlainLine plain_line(std::string_view line);

// Whether a line is a long run of letters that no log is written in, as UTF-8 is when it follows UTF-16.
bool is_mojibake(std::string_view line, bool has_line_end);

// The function of a call that stands anywhere in `text`: its name, a colon, and then one of its fields.
std::optional<Function> call_within(std::string_view text);

// A field that `call` lacks, and to which `text` gives a value in some way.
std::optional<std::string_view> lacking_field_in(std::string_view text, const LoggedCall& call);

// Whether what follows a value that lacks some digits looks like the rest of them.
bool continues_value(std::string_view after);

// The field, of those in `among`, that an unknown key most likely means.
std::optional<std::string_view> field_meant_by(std::string_view key, Function function, FieldMask among);

// Whether `next` is the rest of a call that a console wrapped. `tail` is what followed the call's fields, and
// `fills_the_width` says that no line so far was longer than the call's.
bool continues_call(const LoggedCall& call, std::string_view tail, bool fills_the_width,
                    std::string_view next);

}  // namespace acreplay::inline trace
