// Boost.Process is not used here: it lets a child run before putting it in its job, so a grandchild can
// escape.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

#include "decoders/platform/interruption.h"
#include "decoders/platform/shell.h"
#include "decoders/platform/shell_process.h"
#include "decoders/platform/system.h"
#include "decoders/platform/windows/win32.h"

namespace acreplay::inline platform {
namespace {

// A child inherits every handle that is marked for it at the time, those meant for another thread's too.
std::mutex starting;

// Only a named pipe can be read without blocking. The child's end, which is returned, is an ordinary one.
Handle open_pipe(PipeEnd& ours, DWORD our_direction) {
  static std::atomic<unsigned> count = 0;
  const std::wstring name = wide(fmt::format(R"(\\.\pipe\acreplay-{}-{})", GetCurrentProcessId(), count++));
  constexpr DWORD kBufferBytes = 1 << 16;
  Handle server = owned(
      CreateNamedPipeW(name.c_str(), our_direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                       PIPE_REJECT_REMOTE_CLIENTS, 1, kBufferBytes, kBufferBytes, 0, nullptr));
  require(server, "cannot make a pipe");
  SECURITY_ATTRIBUTES inherited{.nLength = sizeof inherited, .bInheritHandle = TRUE};
  const DWORD access = our_direction == PIPE_ACCESS_INBOUND ? GENERIC_WRITE | FILE_READ_ATTRIBUTES
                                                            : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
  Handle theirs = owned(CreateFileW(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  require(theirs, "cannot make a pipe");
  ours.assign(server.release());
  return theirs;
}

std::string search(const std::string& folders, const std::string& name, const wchar_t* ending) {
  std::wstring found(UNICODE_STRING_MAX_CHARS, L'\0');
  found.resize(SearchPathW(wide(folders).c_str(), wide(name).c_str(), ending,
                           static_cast<DWORD>(found.size()), found.data(), nullptr));
  return std::filesystem::path(found).string();
}

// cmd exits with 1 when it cannot find a program, as any program may.
bool begins_with_no_program(const std::string& command) {
  std::string name = first_word_for_cmd(command);
  if (name.empty() || name.find_first_of("%(@") != std::string::npos) return false;
  for (const char* built_in :
       {"call", "cd", "chdir", "copy", "echo", "exit", "for", "if", "pushd", "set", "type"}) {
    if (_stricmp(name.c_str(), built_in) == 0) return false;
  }
  std::erase(name, '"');
  return std::ranges::all_of(std::array{L".exe", L".com", L".bat", L".cmd"}, [&](const wchar_t* ending) {
    return search(".;" + environment_variable("PATH"), name, ending).empty();
  });
}

}  // namespace

// A program in a job of its own. Windows ends the job with us, however we end.
class Job {
 public:
  // Whether Ctrl+C reaches it too, so that it should be given a moment to tidy up.
  enum class CtrlC : std::uint8_t { Reaches, DoesNotReach };

  Job(const std::string& program, const std::string& command_line, STARTUPINFOW startup, CtrlC ctrl_c) {
    require(job_, "cannot make a job");
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    // Without the second, a crash would wait for somebody to close its dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    require(SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits),
            "cannot make a job");
    startup.cb = sizeof startup;
    PROCESS_INFORMATION started{};
    require(CreateProcessW(wide(program).c_str(), wide(command_line).data(), nullptr, nullptr, TRUE,
                           CREATE_SUSPENDED | (ctrl_c == CtrlC::Reaches ? 0 : CREATE_NEW_PROCESS_GROUP),
                           nullptr, nullptr, &startup, &started),
            ("cannot start " + program).c_str());
    process_.reset(started.hProcess);
    const Handle thread(started.hThread);
    if (AssignProcessToJobObject(job_.get(), process_.get()) == 0) TerminateProcess(process_.get(), 1);
    on_interrupt_.emplace([this, ctrl_c] {
      if (ctrl_c == CtrlC::Reaches) wait(1000);
      kill();
    });
    ResumeThread(thread.get());
  }

  ~Job() { kill(); }

  std::optional<ExitStatus> wait(DWORD milliseconds) const {
    if (WaitForSingleObject(process_.get(), milliseconds) != WAIT_OBJECT_0) return std::nullopt;
    DWORD code = 0;
    GetExitCodeProcess(process_.get(), &code);
    constexpr std::array<DWORD, 4> kCannotStart{9009 /* cmd's */, 0xC0000135 /* No DLL. */,
                                                0xC0000139 /* A wrong DLL. */, 0xC000007B /* A bad image. */};
    // An exception's code has its top bits set, but so has a small negative number that main() returns.
    return ExitStatus{.by_signal = code >= 0xC0000000 && code < 0xFFFF0000,
                      .number = static_cast<int>(code),
                      .is_refusal = std::ranges::count(kCannotStart, code) > 0};
  }

 private:
  // Waits a moment too, since a file cannot be removed while a dying program has it open.
  void kill() const {
    TerminateJobObject(job_.get(), 1);
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION left{};
    for (int tries = 0; tries < 1000; ++tries, Sleep(1)) {
      QueryInformationJobObject(job_.get(), JobObjectBasicAccountingInformation, &left, sizeof left, nullptr);
      if (left.ActiveProcesses == 0) return;
    }
  }

  Handle job_{CreateJobObjectW(nullptr, nullptr)};
  Handle process_;
  std::optional<OnInterrupt> on_interrupt_;
};

int ExitStatus::signal() const { return by_signal ? number : 0; }

std::string ExitStatus::text() const {
  if (!by_signal) return fmt::format("exited with status {}", number);
  const auto code = static_cast<DWORD>(number);
  return fmt::format("was killed by exception 0x{:08X}{}", code,
                     code == EXCEPTION_ACCESS_VIOLATION ? " (access violation)"
                     : code == EXCEPTION_STACK_OVERFLOW ? " (stack overflow)"
                     : code == 0xE0434352               ? " (.NET)"
                                                        : "");
}

struct ShellProcess::Running {
  std::string command;
  std::optional<Job> job;
};

ShellProcess::ShellProcess(const std::string& command, PipeEnd& input, PipeEnd& output, PipeEnd& errors)
    : running_(std::make_unique<Running>()) {
  running_->command = with_program_for_cmd(command);
  std::string shell = environment_variable("ComSpec");
  if (shell.empty()) shell = environment_variable("SystemRoot") + R"(\System32\cmd.exe)";
  const std::lock_guard lock(starting);
  const Handle its_input = open_pipe(input, PIPE_ACCESS_OUTBOUND),
               its_output = open_pipe(output, PIPE_ACCESS_INBOUND),
               its_errors = open_pipe(errors, PIPE_ACCESS_INBOUND);
  // /d and /v:off keep the user's own settings of cmd out of it. /s takes off the outer quotes and no others.
  running_->job.emplace(shell, fmt::format(R"("{}" /d /v:off /s /c "{}")", shell, running_->command),
                        STARTUPINFOW{.dwFlags = STARTF_USESTDHANDLES,
                                     .hStdInput = its_input.get(),
                                     .hStdOutput = its_output.get(),
                                     .hStdError = its_errors.get()},
                        Job::CtrlC::DoesNotReach);
}

ShellProcess::~ShellProcess() = default;

std::optional<ExitStatus> ShellProcess::exit_status() {
  std::optional<ExitStatus> status = running_->job->wait(0);
  if (status && status->number == 1) status->is_refusal = begins_with_no_program(running_->command);
  return status;
}

ExitStatus run_program(const std::string& path, const std::vector<std::string>& arguments) {
  std::string command_line = windows_argument(path);
  for (const std::string& argument : arguments) command_line += ' ' + windows_argument(argument);
  std::unique_lock lock(starting);
  const Job job(path, command_line,
                {.dwFlags = STARTF_USESTDHANDLES,
                 .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                 .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                 .hStdError = GetStdHandle(STD_ERROR_HANDLE)},
                Job::CtrlC::Reaches);
  lock.unlock();
  return job.wait(INFINITE).value();
}

std::string find_program(const std::string& name) {
  return search(own_program().parent_path().string() + ';' + environment_variable("PATH"), name, L".exe");
}

}  // namespace acreplay::inline platform
