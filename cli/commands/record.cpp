#include <fmt/format.h>

#include <future>

#include "cli/command_line.h"
#include "cli/console.h"
#include "decoders/capture/udp_relay.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "reports/inspect/recording_report.h"

namespace acreplay::cli {
namespace {

struct RecordOptions {
  std::string server, listen = "9100", output;
};

// The relay goes on even if nobody reads this.
void say_now(std::string_view text) try {
  print(text);
  finish_output();
} catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
}

// Each look reads the whole file, so they get rarer as it grows.
void tell_until(const std::future<void>& ended, inspect_report::RecordingNews& news) {
  using Clock = std::chrono::steady_clock;
  constexpr Clock::duration kShortestWait = std::chrono::seconds(2);
  for (Clock::duration wait = kShortestWait; ended.wait_for(wait) == std::future_status::timeout;) {
    const Clock::time_point start = Clock::now();
    say_now(news.rows());
    wait = std::max(kShortestWait, 20 * (Clock::now() - start));
  }
}

ExitCode record_play(const RecordOptions& options) {
  const Endpoint server = find_endpoint(options.server, "--server");
  UdpRelay relay(find_endpoint(options.listen, "--listen", "127.0.0.1"), server);
  record::Recording recording(options.output, warn);
  const std::string file = printable(shell_word(options.output));
  warn(fmt::format(
      "the recording will hold the account's password, and all chat. Share only what this writes: "
      "acreplay scrub {} -o shared.pcap",
      file));
  const Endpoint own = relay.listening_at();
  say_now(fmt::format("Point the client at {}, play, and then press Ctrl+C here.\n\n", own.text()) +
          labelled_row("relaying", fmt::format("UDP ports {} and {} to {} and {}", own.port, own.port + 1,
                                               server.text(), server.port + 1)) +
          labelled_row("writing", printable(options.output)));

  inspect_report::RecordingNews news(recording, server, output_style());
  std::future<void> relaying = std::async(std::launch::async, [&] {
    relay.run([&](const Datagram& datagram) {
      const int port = datagram.from.port - server.port;
      recording.add(datagram, datagram.from.address == server.address && (port == 0 || port == 1));
    });
  });
  tell_until(relaying, news);
  relaying.get();
  say_now('\n' + news.last_rows());
  if (news.has_seen_the_game())
    say_now(labelled_row("next", fmt::format("acreplay audit {0}\nacreplay check {0}", file)));
  return ExitCode::Ok;
}

}  // namespace

void define_record(Command& command) {
  const auto options = std::make_shared<RecordOptions>();
  command.describe("Stand between a client and your own server, and write what passes as a capture",
                   "acreplay record --server 127.0.0.1:9000 -o play.pcap\n"
                   "acreplay record --server 192.168.1.5:9000 --listen 9000 -o play.pcap");
  command.option("--server", options->server, "The server, with the first of its two UDP ports")
      .required()
      .value_name("HOST:PORT");
  command
      .option(
          "--listen", options->listen,
          "Where the client is to connect (default 9100). Only this machine can, unless you put an address "
          "first, as 0.0.0.0:9100. Port 0 is any that is free")
      .value_name("[ADDRESS:]PORT");
  command.option("-o,--output", options->output, "The capture to write").required().value_name("FILE");
  command.on_run([options] { return record_play(*options); });
}

}  // namespace acreplay::cli
