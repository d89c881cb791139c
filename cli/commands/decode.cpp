#include <algorithm>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "decoders/platform/terminal.h"
#include "decoders/wire/inspection.h"
#include "decoders/wire/selection.h"
#include "reports/inspect/message_lines.h"

namespace acreplay::cli {
namespace {

struct DecodeOptions {
  std::string input;
  checks::Settings settings;
  std::vector<std::string> only;
  bool all = false;
};

std::vector<wire::Opcode> opcodes_named(const std::vector<std::string>& names) {
  std::vector<wire::Opcode> opcodes;
  for (const std::string& name : names) {
    const std::size_t before = opcodes.size();
    std::vector<std::string_view> known;
    for (const wire::OpcodeInfo& info : wire::all_opcodes()) {
      if (equal_ignoring_case(info.name, trim(name))) opcodes.push_back(info.opcode);
      known.push_back(info.name);
    }
    if (opcodes.size() > before) continue;
    const std::optional<std::string_view> near = nearest_word(name, known);
    throw InputError(
        "--only", "unknown message " + in_quotes(name),
        near ? "did you mean " + in_quotes(*near) + '?' : "use a name that 'decode --all' prints");
  }
  return opcodes;
}

// The three that only renew an object's stamps, which are printed on request.
bool is_bookkeeping(wire::Opcode opcode) {
  using namespace wire::op;
  return opcode == Item_ParentEvent || opcode == Inventory_PickupEvent || opcode == Item_ObjDescEvent;
}

class MessagePrinter final : public wire::MessageSink {
 public:
  MessagePrinter(const std::vector<wire::Opcode>& only, inspect_report::MessageLineExtras extras,
                 wire::MalformedLog malformed)
      : only_(only), extras_(extras), malformed_(std::move(malformed)) {}

  void message(const wire::Message& message, const wire::Visit* /*visit*/) override {
    if (!only_.empty() && std::ranges::find(only_, message.opcode) == only_.end()) return;
    wire::Body body = decode(message);
    const bool asked_for = extras_.opcode || !only_.empty();
    if (malformed_.note(message, body) && !extras_.opcode) return;
    if (!asked_for && (std::holds_alternative<wire::Undecoded>(body) || is_bookkeeping(message.opcode)))
      return;
    line_.clear();
    inspect_report::append_message_line(line_, message, std::move(body), extras_);
    print(line_);
  }

 private:
  const std::vector<wire::Opcode>& only_;
  inspect_report::MessageLineExtras extras_;
  wire::MalformedLog malformed_;
  std::string line_;
};

ExitCode decode_capture(const DecodeOptions& options) {
  const std::vector<wire::Opcode> only = opcodes_named(options.only);
  const InputFile file(options.input);
  require_kind(file, InputKind::Capture);
  ProgressBar bar(file.name());
  const wire::ReadOptions options_for_reading{
      .warn = bar.warner(),
      .progress = is_terminal(StandardStream::Output) ? Progress() : bar.hook(),
      .count_repeated_ids = true};
  const bool several = holds_several_captures(file);
  wire::CaptureSummary fullest;
  wire::for_each_selected(file, options.settings.client, options_for_reading,
                          [&](const Capture& capture, const wire::ReadOptions& reading) {
                            const std::string name = several ? capture.name : "";
                            MessagePrinter printer(only, {name, options.all}, {capture.name, reading.warn});
                            wire::CaptureSummary summary = read_messages(capture, reading, printer);
                            if (fullest.traffic.all_packets() == 0) fullest = std::move(summary);
                          });
  require_game_traffic(fullest);
  return ExitCode::Ok;
}

}  // namespace

void define_decode(Command& command) {
  const auto options = std::make_shared<DecodeOptions>();
  command.describe("Print a capture's messages as JSON lines",
                   "acreplay decode play.pcap\nacreplay decode play.pcap --only UpdateMotion,MoveToState");
  command.option("CAPTURE", options->input, "A capture, or an archive or folder of them").required();
  add_settings(command, options->settings, {checks::Setting::Client});
  command.option("--only", options->only, "Print only these messages")
      .value_name("NAME,...")
      .comma_separated();
  command.flag("--all", options->all, "Print every message: those that are not decoded, as hex");
  command.on_run([options] { return decode_capture(*options); });
}

}  // namespace acreplay::cli
