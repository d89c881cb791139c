#include "cli/options/lone_check.h"
#include "cli/options/settings_option.h"
#include "decoders/io/input_kind.h"
#include "decoders/platform/shell.h"

namespace acreplay::cli {
namespace {

struct AuditOptions {
  std::string capture;
  checks::Settings settings;
  LoneCheckOption lone;
};

ExitCode audit_senders(const AuditOptions& options) {
  checks::Settings settings = options.settings;
  settings.audit = true;
  suite::CasePlan plan = suite::plan_lone_case(options.capture, settings);
  const InputFile& capture = open_for(plan, options.capture);
  require_kind(capture, InputKind::Capture);
  plan.check.input = plan.check.evidence = options.capture;
  plan.files.input = capture.name();
  return options.lone.run(
      std::move(plan), "audit",
      "acreplay audit " + shell_word(options.capture) + checks::as_arguments(options.settings));
}

}  // namespace

void define_audit(Command& command) {
  const auto options = std::make_shared<AuditOptions>();
  command.describe("Would retail have sent this? Judge the client and the server of a capture",
                   "acreplay audit play.pcap\nacreplay audit play.pcap --side client --strict\n"
                   "acreplay audit play.pcap --allow header-style,action-forward");
  command.option("CAPTURE", options->capture, "A capture, or an archive or folder of them").required();
  add_settings(command, options->settings,
               checks::kAuditSettings | checks::SettingSet{checks::Setting::Client});
  options->lone.add_outputs_to(command);
  command.on_run([options] { return audit_senders(*options); });
}

}  // namespace acreplay::cli
