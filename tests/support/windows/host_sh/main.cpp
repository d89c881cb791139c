// host-sh.exe, which is called as `sh -c COMMAND` or as cmd.exe. See ../README.md.
#include <winsock2.h>

#include <algorithm>
#include <array>
#include <regex>
#include <string>
#include <thread>

#include "decoders/platform/shell.h"
#include "decoders/platform/windows/win32.h"

namespace acreplay::test {
namespace {

PROCESS_INFORMATION start_line(const std::string& line, DWORD flags) {
  STARTUPINFOW startup{.cb = sizeof startup};
  PROCESS_INFORMATION started{};
  require(CreateProcessW(nullptr, wide(line).data(), nullptr, nullptr, flags == 0 ? TRUE : FALSE, flags,
                         nullptr, nullptr, &startup, &started),
          line.c_str());
  return started;
}

int run_by_cmd(const std::string& command) {
  const HANDLE process = start_line("cmd.exe /d /s /c \"" + command + '"', 0).hProcess;
  WaitForSingleObject(process, INFINITE);
  DWORD status = 0;
  GetExitCodeProcess(process, &status);
  return static_cast<int>(status);
}

// Z:\tmp\x is the host's /tmp/x.
std::string with_host_paths(std::string command) {
  for (std::size_t at = command.find("Z:"); at != std::string::npos; at = command.find("Z:", at)) {
    command.erase(at, 2);
    for (; at < command.size() && std::string_view(" \"'").find(command[at]) == std::string_view::npos;
         ++at) {
      if (command[at] == '\\') command[at] = '/';
    }
  }
  return command;
}

void pass_in(SOCKET to) {
  std::array<char, 1 << 16> block{};
  DWORD count = 0;
  while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), block.data(), block.size(), &count, nullptr) != 0 &&
         count > 0 && send(to, block.data(), static_cast<int>(count), 0) > 0) {
  }
  shutdown(to, SD_SEND);
}

void pass_out(SOCKET from, DWORD stream) {
  std::array<char, 1 << 16> block{};
  DWORD written = 0;
  for (int count = 0; (count = recv(from, block.data(), block.size(), 0)) > 0;)
    WriteFile(GetStdHandle(stream), block.data(), static_cast<DWORD>(count), &written, nullptr);
}

// Wine can start a program of the host's, but can neither wait for it nor give it pipes. Sockets do both.
int run_on_host(const std::string& command) {
  WSADATA unused;
  WSAStartup(MAKEWORD(2, 2), &unused);
  const SOCKET listener = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  int size = sizeof address;
  auto* const any_address = reinterpret_cast<sockaddr*>(&address);
  require(bind(listener, any_address, size) == 0 && listen(listener, 4) == 0 &&
              getsockname(listener, any_address, &size) == 0,
          "cannot listen");
  start_line("/bin/bash " + windows_argument(HOST_SIDE) + ' ' + std::to_string(ntohs(address.sin_port)) +
                 ' ' + windows_argument(with_host_paths(command)),
             DETACHED_PROCESS);
  const auto next = [&] { return accept(listener, nullptr, nullptr); };
  const SOCKET control = next();
  std::thread(pass_in, next()).detach();
  const std::jthread output(pass_out, next(), STD_OUTPUT_HANDLE), errors(pass_out, next(), STD_ERROR_HANDLE);
  std::array<char, 8> status{};
  recv(control, status.data(), status.size() - 1, 0);
  closesocket(control);
  return std::stoi(status.data());
}

int run_as_cmd(std::string_view line) {
  constexpr int kCmdCannotFind = 9009;
  line.remove_prefix(line.find("/c \"") + 4);
  std::string command(line.substr(0, line.size() - 1));
  if (std::regex_match(command, std::regex("acreplay [^|&;<>'$]*"))) return run_by_cmd(command);
  // acreplay has turned these round for cmd.
  std::replace(command.begin(), command.begin() + std::ssize(first_word_for_cmd(command)), '\\', '/');
  const int status = run_on_host(command);
  return status == 126 || status == 127 ? kCmdCannotFind : status;
}

}  // namespace
}  // namespace acreplay::test

int main(int argc, char** argv) {
  using namespace acreplay::test;
  return argc == 3 ? run_on_host(argv[2]) : run_as_cmd(std::filesystem::path(GetCommandLineW()).string());
}
