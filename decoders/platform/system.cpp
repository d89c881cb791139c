#include "decoders/platform/system.h"

#include <fcntl.h>
#include <pwd.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <iostream>

namespace acreplay::inline platform {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::filesystem::path own_program() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

std::string login_name() {
  const passwd* account = getpwuid(geteuid());
  return account == nullptr ? "" : account->pw_name;
}

std::string file_identity(const std::string& path) {
  struct stat file{};
  stat(path.c_str(), &file);
  return std::to_string(file.st_dev) + ' ' + std::to_string(file.st_ino);
}

bool may_write(const std::filesystem::path& path) { return access(path.c_str(), W_OK) == 0; }

bool can_be_locked(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return true;
  struct flock lock{};
  lock.l_type = F_RDLCK;
  lock.l_len = 1;
  const bool has_locks = fcntl(file, F_SETLK, &lock) == 0 || errno == EAGAIN || errno == EACCES;
  close(file);
  return has_locks;
}

bool is_terminal(StandardStream stream) { return isatty(static_cast<int>(stream)) != 0; }

std::optional<std::size_t> terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

std::optional<char> read_key() {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) {
    std::string word;
    return std::cin >> word ? std::optional(word.front()) : std::nullopt;
  }
  // With signals off, Ctrl+C cannot leave the terminal without its echo.
  termios keys = usual;
  keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  keys.c_cc[VMIN] = 1;
  keys.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &keys);
  // An arrow key is several bytes, and the last of them must not be taken for an answer.
  char key = 0;
  const auto count = read(STDIN_FILENO, &key, 1);
  if (count == 1 && key == '\x1B') tcflush(STDIN_FILENO, TCIFLUSH);
  tcsetattr(STDIN_FILENO, TCSANOW, &usual);
  if (count != 1 || key == '\x03' || key == '\x04') return std::nullopt;
  return key;
}

}  // namespace acreplay::inline platform
