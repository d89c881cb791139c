// Preloaded into the program. From SQLite's Nth write on, it kills the program or reports a full disk.
// With NO_LOCKS, no file can be locked.
#include <linux/fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

namespace {

bool is_due(const char* variable, long writes) {
  const char* number = std::getenv(variable);
  return number != nullptr && writes >= std::strtol(number, nullptr, 10);
}

}  // namespace

extern "C" int fcntl64(int file, int command, void* argument) {
  if (!is_due("NO_LOCKS", 1) || (command != F_SETLK && command != F_GETLK))
    return static_cast<int>(syscall(SYS_fcntl, file, command, argument));
  errno = ENOLCK;
  return -1;
}

extern "C" int fcntl(int file, int command, void* argument) { return fcntl64(file, command, argument); }

extern "C" ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
  static long writes = 0;
  if (is_due("KILL_AT_WRITE", ++writes)) {
    syscall(SYS_pwrite64, file, bytes, count / 2, offset);
    std::raise(SIGKILL);
  }
  if (!is_due("FILL_AT_WRITE", writes)) return syscall(SYS_pwrite64, file, bytes, count, offset);
  errno = ENOSPC;
  return -1;
}
