// The part of a ChildProcess that each system has its own way of doing.
#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/windows/stream_handle.hpp>

#include <memory>
#include <optional>
#include <string>

#include "decoders/platform/child_process.h"

namespace acreplay::inline platform {

#ifdef _WIN32
using PipeEnd = boost::asio::windows::stream_handle;
#else
using PipeEnd = boost::asio::posix::stream_descriptor;
#endif

// The shell, and all that it starts. They are killed when this is destroyed, or the program is interrupted.
class ShellProcess {
 public:
  // Opens our ends of the three pipes.
  ShellProcess(const std::string& command, PipeEnd& input, PipeEnd& output, PipeEnd& errors);
  ~ShellProcess();

  std::optional<ExitStatus> exit_status();  // None while the shell runs.

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace acreplay::inline platform
