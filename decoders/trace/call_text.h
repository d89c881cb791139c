// Logged calls as text.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/motion.h"
#include "decoders/trace/trace.h"
#include "decoders/trace/trace_writer.h"

namespace acreplay::inline trace {

// "45000005", "1.5", or a tick's "30". `field` may be kObjectField or kTickField.
std::string value_text(Function function, std::size_t field, FieldValue value,
                       FloatForm floats = FloatForm::Decimal);

// "[83] MotionTableManager::add_to_queue: obj=50000001 tick=15 motion=45000005 num_anims=00000001".
std::string call_text(const LoggedCall& call, FloatForm floats = FloatForm::Decimal);

// The canonical form of a log, handed to `write` in pieces. A debugger log's floats are bits; a whole run's
// are decimal. Its `# origin:` and `# traced:` lines are kept.
void write_canonical(const Trace& trace, const std::function<void(std::string_view)>& write);
std::string canonical_text(const Trace& trace);

bool is_float_field(Function function, std::size_t field);
bool is_float_field(Function function, const OwnLayout* own, std::size_t field);
bool is_motion_field(Function function, std::size_t field);

// A value for people: "RunForward", "stop", "3", "1.5", or hex where it has no better name.
std::string value_in_words(Function function, std::size_t field, FieldValue value,
                           Numbering numbering = Numbering::Of2013);

// The same two, of a field that the call has, which may be one of a user's own.
std::string value_text(const LoggedCall& call, std::size_t field);
std::string value_in_words(const LoggedCall& call, std::size_t field, Numbering numbering);

}  // namespace acreplay::inline trace
