#include <fmt/format.h>

#include <cmath>
#include <memory>

#include "cli/command_line.h"
#include "cli/console.h"
#include "cli/options/focus_option.h"
#include "cli/options/settings_option.h"
#include "cli/progress.h"
#include "decoders/io/input_kind.h"
#include "decoders/io/text.h"
#include "decoders/platform/terminal.h"
#include "decoders/wire/inspection.h"
#include "decoders/wire/selection.h"
#include "harness/sources/capture/preview.h"
#include "reports/inspect/message_lines.h"

namespace acreplay::cli {
namespace {

struct DecodeOptions {
  std::string input;
  checks::Settings settings;
  FocusOption focus;
  bool all = false, text = false;
};

// The three that only renew an object's stamps, which are printed on request.
bool is_bookkeeping(wire::Opcode opcode) {
  using namespace wire::op;
  return opcode == Item_ParentEvent || opcode == Inventory_PickupEvent || opcode == Item_ObjDescEvent;
}

// Whom a message is about. What the client sends, and a game event, are about the player.
ObjectId subject_of(const wire::Message& message, const wire::Body& body, ObjectId player) {
  if (message.is_action() || message.is_event()) return player;
  return std::visit(
      [&]<class Kind>(const Kind& fields) {
        if constexpr (requires { fields.object; }) return fields.object;
        if constexpr (requires { fields.sender; }) return fields.sender;
        if constexpr (requires { fields.victim; }) return fields.victim;
        if constexpr (requires { fields.child; }) return fields.child;
        return std::is_same_v<Kind, wire::PlayerTeleport> ? player : ObjectId::None;
      },
      body);
}

std::optional<wire::MovementKind> movement_kind_in(const wire::Body& body) {
  if (const auto* update = std::get_if<wire::UpdateMotion>(&body)) return update->movement.type;
  if (const auto* update = std::get_if<wire::PositionAndMovement>(&body)) return update->movement.type;
  return std::nullopt;
}

class MessagePrinter final : public wire::MessageSink {
 public:
  MessagePrinter(const DecodeOptions& options, const from_capture::Focus& focus, const Capture& capture,
                 const wire::ReadOptions& reading, bool names_capture)
      : options_(options),
        focus_(focus),
        name_(names_capture ? capture.name : ""),
        malformed_(capture.name, reading.warn) {
    // The player and the numbering may show only late.
    if (options.text || !focus.objects.empty()) previews_ = from_capture::preview_visits(capture, reading);
  }

  std::uint64_t printed() const { return printed_; }

  void message(const wire::Message& message, const wire::Visit* visit) override {
    const double seconds =
        visit != nullptr ? static_cast<double>(message.time_us - visit->first_time_us) / 1e6 : NAN;
    if ((focus_.names_times() && !focus_.has_time(seconds)) ||
        (focus_.movements.empty() && !focus_.has_kind(message.opcode, {})))
      return;
    wire::Body body = decode(message);
    const from_capture::VisitPreview* preview =
        visit != nullptr ? find_in(previews_, visit->number) : nullptr;
    if (malformed_.note(message, body) && !options_.all) return;
    if (!focus_.has_kind(message.opcode, movement_kind_in(body)) ||
        !focus_.has(subject_of(message, body, preview != nullptr ? preview->visit().player : ObjectId::None)))
      return;
    const bool asked_for = options_.all || focus_.names_kinds();
    if (!asked_for && (std::holds_alternative<wire::Undecoded>(body) || is_bookkeeping(message.opcode)))
      return;
    ++printed_;
    line_.clear();
    if (options_.text) {
      add_heading(visit);
      inspect_report::append_message_words(
          line_, message, std::move(body), seconds,
          preview != nullptr ? preview->numbering().numbering : Numbering::Late);
    } else {
      inspect_report::append_message_line(line_, message, std::move(body), {name_, options_.all});
    }
    print(line_);
  }

 private:
  void add_heading(const wire::Visit* visit) {
    if (printed_ == 1)
      line_ += (name_.empty() ? "" : printable(name_) + '\n') + inspect_report::kMessageWordsHeading;
    if (visit != nullptr && previews_.size() > 1 &&
        std::exchange(last_visit_, visit->number) != visit->number)
      line_ += fmt::format("visit {}\n", visit->number);
  }

  const DecodeOptions& options_;
  const from_capture::Focus& focus_;
  std::string name_;
  wire::MalformedLog malformed_;
  from_capture::Previews previews_;
  std::string line_;
  std::uint64_t printed_ = 0;
  std::uint32_t last_visit_ = 0;
};

ExitCode decode_capture(const DecodeOptions& options) {
  const from_capture::Focus focus = options.focus.focus();
  const InputFile file(options.input);
  require_kind(file, InputKind::Capture);
  ProgressBar bar(file.name());
  const wire::ReadOptions options_for_reading{
      .warn = bar.warner(),
      .progress = is_terminal(StandardStream::Output) ? Progress() : bar.hook(),
      .count_repeated_ids = true};
  const bool several = holds_several_captures(file);
  wire::CaptureSummary fullest;
  std::uint64_t printed = 0;
  wire::for_each_selected(file, options.settings.client, options_for_reading,
                          [&](const Capture& capture, const wire::ReadOptions& reading) {
                            MessagePrinter printer(options, focus, capture, reading, several);
                            wire::CaptureSummary summary = read_messages(capture, reading, printer);
                            printed += printer.printed();
                            if (fullest.traffic.all_packets() == 0) fullest = std::move(summary);
                          });
  require_game_traffic(fullest);
  if (printed == 0 && !focus.is_everything())
    note("no message fits; 'acreplay timeline' shows who does what, and when");
  return ExitCode::Ok;
}

}  // namespace

void define_decode(Command& command) {
  const auto options = std::make_shared<DecodeOptions>();
  command.describe("Print a capture's messages, as JSON lines or in words",
                   "acreplay decode play.pcap --only UpdateMotion,MoveToState\n"
                   "acreplay decode play.pcap --text --object 5000E66B --from 0:20 --to 0:45");
  command.option("CAPTURE", options->input, "A capture, or an archive or folder of them").required();
  add_settings(command, options->settings, {checks::Setting::Client});
  options->focus.add_to(command);
  options->focus.add_only_to(command);
  command.flag("--text", options->text,
               "Print each message in words, with names for motions, stances and flags");
  command.flag("--all", options->all, "Print every message: those that are not decoded, as hex");
  command.on_run([options] { return decode_capture(*options); });
}

}  // namespace acreplay::cli
