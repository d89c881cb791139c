#include "harness/checks/transitions/port_answers.h"

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"

namespace acreplay::transitions {
namespace {

EndValues values_in(const LoggedCall& call, const Selection& unsupported) {
  using Form = tables::EndColumnRow::Form;
  const auto shown = [&](std::string_view name) {
    const bool is_disowned =
        (unsupported.fields.of(call.function) & field_bit(*find_field(call.function, name))) != 0;
    return is_disowned ? std::nullopt : call.field(name);
  };
  EndValues end;
  for (const tables::EndColumnRow& row : tables::kEndColumns) {
    if (row.form == Form::Ids) continue;
    const std::optional<FieldValue> value = shown(row.field);
    if (value) end[row.column] = row.form == Form::Number ? double{value->as_float()} : value->bits;
    end.unknown[raw(row.column)] = !value;
  }
  // Without these the others cannot be told from their absence.
  if (!shown("transient"))
    end.unknown |= columns_from(EndColumn::NormalX, EndColumn::PlaneCell) |
                   columns_from(EndColumn::SlideX, EndColumn::SlideY);
  if (!shown("hit")) end.unknown |= columns_from(EndColumn::HitX, EndColumn::HitZ);
  end.unknown[raw(EndColumn::Touched)] = unsupported.functions.has(Function::Transition_Touched);
  end.unknown[raw(EndColumn::Cells)] = unsupported.functions.has(Function::Transition_Cell);
  end.drop_what_is_absent(shown("hit").value_or(FieldValue()).bits != 0);
  return end;
}

// What is wrong with the line, if anything is.
std::string_view take_answer(const LoggedCall& call, const Selection& unsupported,
                             std::span<std::optional<EndValues>> ends) {
  const std::size_t number = raw(call.object.value_or(ObjectId::None));
  if (number < 1 || number > ends.size()) return "its obj is not that of a transition which was asked";
  std::optional<EndValues>& end = ends[number - 1];
  if (call.function == Function::Transition_End) {
    if (end || !call.field("result")) return end ? "this transition is answered twice" : "it lacks result";
    end = values_in(call, unsupported);
    return {};
  }
  if (!end || !call.field(0)) return end ? "it lacks its id" : "it comes before its Transition::End";
  (call.function == Function::Transition_Touched ? end->touched : end->cells).push_back(call.field(0)->bits);
  return {};
}

}  // namespace

void add_answers(const Replay& replay, std::span<const TransitionRow> rows, Answers& answers) {
  constexpr FunctionSet kOfTheEnd{Function::Transition_End, Function::Transition_Touched,
                                  Function::Transition_Cell};
  answers.ends.resize(answers.ends.size() + rows.size());
  const std::span<std::optional<EndValues>> ends = std::span(answers.ends).last(rows.size());
  std::ranges::copy(replay.warnings, std::back_inserter(answers.warnings));
  answers.skip_reason = replay.skip_reason();
  answers.failure = replay.failure;
  for (std::size_t index = 0; index < replay.trace.size(); ++index) {
    if (!kOfTheEnd.has(replay.trace.function(index))) {
      ++answers.inner_calls;
      continue;
    }
    const LoggedCall call = replay.trace[index];
    const std::string_view fault = take_answer(call, replay.unsupported, ends);
    if (fault.empty() || answers.failure) continue;
    const InputError error(place(replay.trace.name, call.line), std::string(fault),
                           "see docs/reference/protocol.md");
    answers.failure = PortFailure{PortFailure::Kind::Garbled, error.what(), "", call_text(call)};
  }
  const auto unanswered = std::ranges::find(ends, false, &std::optional<EndValues>::has_value);
  const bool has_stopped = answers.failure && (answers.failure->kind == PortFailure::Kind::Crashed ||
                                               answers.failure->kind == PortFailure::Kind::Hung);
  if (has_stopped && unanswered != ends.end() && rows.size() > 1)
    answers.failure->what += ", with no answer yet to " +
                             in_quotes(rows[static_cast<std::size_t>(unanswered - ends.begin())].name);
}

}  // namespace acreplay::transitions
