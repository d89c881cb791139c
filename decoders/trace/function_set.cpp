#include "decoders/trace/function_set.h"

#include <fmt/format.h>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::inline trace {
namespace {

FunctionSet functions_named(std::string_view name) {
  if (const auto function = find_function(name)) return {*function};
  FunctionSet found;
  for (const FunctionInfo& function : kFunctions) {
    const bool whole_class =
        name.ends_with("::*") && starts_ignoring_case(function.name, name.substr(0, name.size() - 1));
    if (whole_class || equal_ignoring_case(without_class(function.name), name)) found.add(function.function);
  }
  return found & FunctionSet::all();
}

FunctionSet require_functions(std::string_view name, const std::string& where) {
  const FunctionSet found = functions_named(name);
  if (found.empty()) throw InputError(where, "unknown function " + in_quotes(name), suggest_function(name));
  return found;
}

FieldSet fields_named(FunctionSet functions, std::string_view name) {
  FieldSet found;
  for (const Function function : functions.list()) {
    if (const auto field = find_field(function, name)) found.add(function, field_bit(*field));
  }
  return found;
}

FieldSet require_fields(FunctionSet functions, std::string_view name, const std::string& where) {
  const FieldSet found = fields_named(functions, name);
  if (!found.empty()) return found;
  const Function function = functions.list().front();
  throw InputError(where, fmt::format("{} has no field {}", info(function).name, in_quotes(name)),
                   suggest(name, field_names(function, all_fields(function))));
}

}  // namespace

std::string_view without_class(std::string_view name) {
  const std::size_t colons = name.rfind("::");
  return colons == std::string_view::npos ? name : name.substr(colons + 2);
}

std::vector<Function> FunctionSet::list() const {
  std::vector<Function> functions;
  for (const FunctionInfo& function : kFunctions) {
    if (has(function.function)) functions.push_back(function.function);
  }
  return functions;
}

std::vector<std::string_view> FunctionSet::names() const {
  std::vector<std::string_view> result;
  for (const Function function : list()) result.push_back(info(function).name);
  return result;
}

std::vector<std::size_t> fields_in(FieldMask mask) {
  std::vector<std::size_t> fields;
  for (FieldMask rest = std::rotl(mask, 2); rest != 0; rest &= rest - 1) {
    fields.push_back((static_cast<std::size_t>(std::countr_zero(rest)) + kObjectField) % 64);
  }
  return fields;
}

std::string_view field_name(Function function, std::size_t field) {
  if (field == kObjectField) return "obj";
  return field == kTickField ? "tick" : info(function).fields[field].name;
}

std::vector<std::string_view> field_names(Function function, FieldMask mask) {
  std::vector<std::string_view> names;
  for (const std::size_t field : fields_in(mask)) names.push_back(field_name(function, field));
  return names;
}

std::optional<std::size_t> find_field(Function function, std::string_view name) {
  if (equal_ignoring_case(name, "obj")) return kObjectField;
  if (equal_ignoring_case(name, "tick")) return kTickField;
  const std::span<const FieldInfo> fields = info(function).fields;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (equal_ignoring_case(fields[field].name, name)) return field;
  }
  return std::nullopt;
}

void FieldSet::add(const FieldSet& other) {
  for (std::size_t i = 0; i < masks_.size(); ++i) masks_[i] |= other.masks_[i];
}

std::optional<Function> find_function(std::string_view name) {
  for (const FunctionInfo& function : kFunctions) {
    if (equal_ignoring_case(function.name, name) && function.function != Function::Other)
      return function.function;
  }
  const std::size_t bars = name.find("__");
  if (bars == std::string_view::npos || name.find("::") != std::string_view::npos) return std::nullopt;
  return find_function(std::string(name).replace(bars, 2, "::"));
}

std::string suggest_function(std::string_view name) {
  const std::vector<std::string_view> names = FunctionSet::all().names();
  std::vector<std::string_view> short_names;
  short_names.reserve(names.size());
  for (const std::string_view full : names) short_names.push_back(without_class(full));
  if (const auto near = nearest_word(name, names)) return fmt::format("did you mean '{}'?", *near);
  if (const auto near = nearest_word(without_class(name), short_names)) {
    return fmt::format("did you mean {}?", join_words(functions_named(*near).names(), "or"));
  }
  return "docs/reference/traces.md lists the functions";
}

FunctionSet parse_functions(std::span<const std::string> names, const std::string& where) {
  FunctionSet functions;
  for (const std::string& name : names) functions = functions | require_functions(trim(name), where);
  return functions;
}

Selection parse_selection(std::span<const std::string> names, const std::string& where) {
  Selection selection;
  for (const std::string& given : names) {
    const std::string_view name = trim(given);
    const FieldSet bare_fields = fields_named(FunctionSet::all(), name);
    if (const std::size_t dot = name.find('.'); dot != std::string_view::npos) {
      const FunctionSet functions = require_functions(name.substr(0, dot), where);
      selection.fields.add(require_fields(functions, name.substr(dot + 1), where));
    } else if (!bare_fields.empty() && functions_named(name).empty()) {
      selection.fields.add(bare_fields);
    } else {
      selection.functions = selection.functions | require_functions(name, where);
    }
  }
  return selection;
}

std::vector<std::string_view> FieldSet::names() const {
  std::vector<std::string_view> result;
  for (const FunctionInfo& function : kFunctions) {
    for (const std::string_view name : field_names(function.function, of(function.function))) {
      if (std::ranges::find(result, name) == result.end()) result.push_back(name);
    }
  }
  return result;
}

}  // namespace acreplay::inline trace
