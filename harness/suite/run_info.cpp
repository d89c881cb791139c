#include "harness/suite/run_info.h"

#include <chrono>
#include <set>

#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/platform/child_process.h"
#include "harness/suite/hash.h"

namespace acreplay {
namespace {

std::string present_git_commit() {
  ChildProcess git("git rev-parse --verify --quiet HEAD");
  const Deadline deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  std::string text;
  while (git.wait(deadline, text) == ChildProcess::Event::Output) continue;
  return text.substr(0, text.find('\n'));
}

}  // namespace

UnixMillis now_in_millis() {
  using namespace std::chrono;
  return duration_cast<milliseconds>(system_clock::now().time_since_epoch()).count();
}

RunInfo start_run(std::string kind, std::string label, const std::optional<std::string>& commit,
                  Shard shard) {
  RunInfo info{.kind = std::move(kind),
               .label = std::move(label),
               .commit = commit ? *commit : present_git_commit(),
               .started = now_in_millis(),
               .version = ACREPLAY_VERSION,
               .shard_count = shard.count};
  info.shards[shard.index] = hash_of(unique_suffix() + unique_suffix() + std::to_string(info.started));
  return info;
}

std::string hash_of_selection(std::span<const Case> cases) {
  std::string names;
  for (const Case& each : cases) names += each.name + '\n';
  return hash_of(names);
}

void note_data(RunInfo& info, std::span<const CasePlan> plans) {
  std::set<std::string> paths;
  for (const CasePlan& plan : plans) {
    if (!plan.data.path().empty()) paths.insert(plan.data.path());
  }
  for (const std::string& path : paths) {
    const std::string hash = hash_of_file(InputFile(path));
    info.data_hash = info.data.empty() ? hash : hash_of(info.data_hash + hash);
    info.data += (info.data.empty() ? "" : ", ") + path;
  }
}

}  // namespace acreplay
