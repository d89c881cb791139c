#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

#include "decoders/io/text.h"
#include "reports/inspect/file_summaries.h"
#include "reports/text/json_text.h"
#include "reports/text/style.h"

namespace acreplay::inspect_report {
namespace {

struct LogCounts {
  std::array<std::uint64_t, kFunctions.size()> calls{};
  FieldSet fields;
  std::set<std::uint32_t> objects;
  std::uint32_t last_tick = 0;
  std::uint64_t jumps = 0, lost = 0, restarts = 0;
};

LogCounts count_log(const Trace& trace) {
  LogCounts counts;
  for (const Trace::Entry& entry : trace.entries()) {
    const Trace::Shape& shape = trace.shapes()[entry.shape];
    ++counts.calls[raw(shape.function)];
    counts.fields.add(shape.function, shape.fields & catalogue_fields(shape.function));
    if ((shape.fields & field_bit(kObjectField)) != 0) counts.objects.insert(entry.object);
    counts.last_tick = std::max(counts.last_tick, entry.tick);
  }
  for (const CounterBreak& gap : trace.counter_breaks()) {
    ++(gap.lost ? counts.jumps : counts.restarts);
    counts.lost += gap.lost.value_or(0);
  }
  return counts;
}

std::string traced_in_words(const Traced& traced) {
  const std::string functions = counted(traced.functions.size(), "function");
  if (traced.by == TracedBy::WholeRun) return "every function, since it has ticks";
  if (traced.by == TracedBy::Guess)
    return "the " + functions + " in it, as a guess; say which with --traced or '# traced:'";
  return functions +
         (traced.by == TracedBy::Breakpoints ? ", by its echoed breakpoints" : ", by its '# traced:' line");
}

std::string counter_in_words(const Trace& trace, const LogCounts& counts) {
  const std::optional<std::uint32_t> first = trace[0].counter;
  if (!first) return "none";
  std::string text = fmt::format("{} to {}", *first, trace.entries().back().counter);
  if (counts.jumps > 0)
    text += fmt::format("; {}, over {}", counted(counts.jumps, "gap"), counted(counts.lost, "hit"));
  return counts.restarts > 0 ? text + "; " + counted(counts.restarts + 1, "recording") : text;
}

std::string function_rows(const Trace& trace, const LogCounts& counts) {
  const Traced traced = trace.traced();
  const FunctionSet listed =
      traced.by == TracedBy::WholeRun ? trace.occurring() : traced.functions | trace.occurring();
  std::string rows;
  for (const Function function : listed.list()) {
    const FieldMask lacking = catalogue_fields(function) & ~counts.fields.of(function);
    const bool tells = lacking != 0 && counts.calls[raw(function)] > 0;
    rows += fmt::format("  {:>9} {}{}\n", with_commas(counts.calls[raw(function)]), info(function).name,
                        tells ? ", without " + join_words(field_names(function, lacking)) : "");
  }
  std::map<std::string, std::uint64_t> foreign;
  for (const ForeignHit& hit : trace.foreign_hits) ++foreign[hit.name];
  for (const auto& [name, hits] : foreign)
    rows +=
        fmt::format("  {:>9} {}, which only 'acreplay diff' compares\n", with_commas(hits), printable(name));
  return rows.empty() ? rows : '\n' + rows;
}

}  // namespace

std::string log_summary_text(const Trace& trace) {
  const LogCounts counts = count_log(trace);
  std::string text = fmt::format("{}: {} of {}\n", printable(trace.name),
                                 trace.is_whole_run() ? "a trace" : "a log", counted(trace.size(), "call"));
  if (trace.empty()) return text + function_rows(trace, counts);
  text += '\n' + labelled_row("origin", name_of(trace.origin));
  text +=
      labelled_row("extent", trace.has_ticks() ? fmt::format("a whole trace, to tick {}", counts.last_tick)
                                               : "a window (a part of the play), since it has no ticks");
  text += labelled_row("traced", traced_in_words(trace.traced()));
  text += labelled_row("counter", counter_in_words(trace, counts));
  text += labelled_row("objects", counts.objects.empty() ? "not shown" : with_commas(counts.objects.size()));
  if (!trace.foreign_hits.empty())
    text += labelled_row("unknown", counted(trace.foreign_hits.size(), "hit") + " of other functions");
  return text + function_rows(trace, counts);
}

std::string log_summary_json(const Trace& trace) {
  const LogCounts counts = count_log(trace);
  Json functions = Json::object();
  for (const Function function : trace.occurring().list())
    functions[std::string(info(function).name)] = counts.calls[raw(function)];
  Json remarks = Json::array();
  for (const Remark& remark : trace.remarks)
    remarks.push_back({{"line", remark.line}, {"count", remark.count}, {"text", remark.text}});
  const Json json{{"kind", trace.is_whole_run() ? "trace" : "log"},
                  {"calls", trace.size()},
                  {"origin", name_of(trace.origin)},
                  {"traced", trace.traced().functions.names()},
                  {"traced_is_guess", trace.traced().by == TracedBy::Guess},
                  {"objects", counts.objects.size()},
                  {"jumps", counts.jumps},
                  {"lost", counts.lost},
                  {"restarts", counts.restarts},
                  {"unknown_hits", trace.foreign_hits.size()},
                  {"functions", functions},
                  {"remarks", remarks}};
  return json_text(json);
}

}  // namespace acreplay::inspect_report
