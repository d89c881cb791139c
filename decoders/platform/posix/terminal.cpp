#include "decoders/platform/terminal.h"

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

namespace acreplay::inline platform {

std::shared_ptr<void> prepare_standard_streams() { return nullptr; }

bool write_bytes(std::FILE* file, std::string_view bytes) {
  return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

bool is_terminal(StandardStream stream) { return isatty(static_cast<int>(stream)) != 0; }

bool output_shows_colour() { return is_terminal(StandardStream::Output); }

std::optional<std::size_t> terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return size.ws_col;
}

std::optional<char> read_key() {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) return std::nullopt;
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
  if (count != 1 || key == '\x03' || key == '\x04' || key == '\x1A') return std::nullopt;
  return key;
}

}  // namespace acreplay::inline platform
