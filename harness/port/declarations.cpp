#include "harness/port/declarations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/scenario/entry_lines.h"
#include "decoders/scenario/verbs.h"
#include "harness/port/reach.h"

namespace acreplay::port {
namespace {

// The names after `# KEYWORD:`, with blanks or commas between them.
std::optional<std::vector<std::string>> declared_names(std::string_view comment, std::string_view keyword) {
  if (!starts_ignoring_case(comment, keyword)) return std::nullopt;
  std::string spaced(comment.substr(keyword.size()));
  std::ranges::replace(spaced, ',', ' ');
  std::vector<std::string> names;
  std::string_view rest = spaced;
  for (std::string_view name = take_word(rest); !name.empty(); name = take_word(rest))
    names.emplace_back(name);
  return names;
}

// A newer port may have functions that this build lacks.
FunctionSet known_functions(const std::vector<std::string>& names) {
  FunctionSet functions;
  for (std::string name : names) {
    const bool in_full = name.find("::") != std::string::npos && !name.ends_with('*');
    if (name.starts_with("::")) name.erase(0, 2);
    if (!in_full || find_function(name))
      functions = functions | parse_functions({&name, 1}, "the port's '# traced:' line");
  }
  return functions;
}

}  // namespace

void PortDeclarations::read_line(std::string_view line) {
  line = trim(line);
  if (!line.starts_with('#')) return;
  const std::string_view comment = trim(line.substr(1));
  if (const std::string_view keyword = "entry:"; starts_ignoring_case(comment, keyword)) {
    const Entry named = read_entry(comment.substr(keyword.size()), "the port's '# entry:' line");
    if (entry_.value_or(named) != named)
      throw InputError("the port's '# entry:' line",
                       "it has already declared the entry " + in_quotes(name_of(*entry_)), "declare one");
    entry_ = named;
  } else if (const auto verbs = declared_names(comment, "verbs:")) {
    if (!verbs_) verbs_.emplace();
    for (const std::string& verb : *verbs) verbs_->insert(lowered(verb));
  } else if (const auto functions = declared_names(comment, "traced:")) {
    functions_ = functions_.value_or(FunctionSet()) | known_functions(*functions);
  } else if (const auto fields = declared_names(comment, "fields:")) {
    fields_.add(parse_selection(*fields, "the port's '# fields:' line").fields);
  }
}

Selection PortDeclarations::unsupported(Entry given) const {
  Selection lacking{FunctionSet::all() - (functions_.value_or(FunctionSet::all()) & functions_below(given)),
                    fields_above(given)};
  // Nothing that a whole run is compared with has the answers.
  if (given == Entry::World) lacking.functions = lacking.functions - kAnswers;
  for (const FunctionInfo& function : kFunctions) {
    const FieldMask all = catalogue_fields(function.function);
    if (const FieldMask own = fields_.of(function.function) & all;
        own != 0 && !kAnswers.has(function.function))
      lacking.fields.add(function.function, all & ~own);
  }
  return lacking;
}

std::vector<std::string> PortDeclarations::unsupported_verbs(std::set<std::string_view> used,
                                                             bool has_crashed) const {
  // An adapter that was written for version 0.1.0, and declares nothing, cannot have heard of these.
  constexpr std::array<std::string_view, 3> kLaterVerbs{"set_skills", "report_exhaustion", "probe_body"};
  const bool lacks_later_verbs = has_crashed && entry() == Entry::World;
  std::erase_if(used, [&](std::string_view verb) {
    if (verbs_ || verb == kLandVerb || verb == kTransitionVerb) return verbs_ && verbs_->contains(verb);
    return !lacks_later_verbs || std::ranges::find(kLaterVerbs, verb) == kLaterVerbs.end();
  });
  return {used.begin(), used.end()};
}

std::string own_declarations(Entry entry) {
  const FunctionSet traced = functions_below(entry);
  if (entry != Entry::World)
    return fmt::format("# entry: {}\n# verbs: numbering transition {}\n# traced: {}\n", name_of(entry),
                       fmt::join(request_names(), " "), fmt::join((traced | kLandFunctions).names(), " "));
  // Version 0.1.0 passes over a name that it does not know only if that has a "::".
  return fmt::format("# verbs: numbering land {}\n# traced: {} ::BodyState\n", fmt::join(verb_names(), " "),
                     fmt::join((traced - FunctionSet{Function::BodyState}).names(), " "));
}

}  // namespace acreplay::port
