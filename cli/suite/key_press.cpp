#include "cli/suite/key_press.h"

#include <termios.h>
#include <unistd.h>

#include <iostream>
#include <string>

#include "decoders/io/text.h"

namespace acreplay::cli {

std::optional<char> read_key() {
  termios usual{};
  if (tcgetattr(STDIN_FILENO, &usual) != 0) {
    std::string word;
    return std::cin >> word ? std::optional(lower(word.front())) : std::nullopt;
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
  return lower(key);
}

}  // namespace acreplay::cli
