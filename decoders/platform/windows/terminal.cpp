#include "decoders/platform/terminal.h"

#include <conio.h>
#include <fcntl.h>
#include <io.h>

#include <cstdio>

#include "decoders/platform/interruption.h"
#include "decoders/platform/windows/win32.h"

namespace acreplay::inline platform {
namespace {

HANDLE handle_of(StandardStream stream) {
  return GetStdHandle(STD_INPUT_HANDLE - static_cast<DWORD>(stream));
}

std::optional<DWORD> console_mode(StandardStream stream) {
  DWORD mode = 0;
  if (GetConsoleMode(handle_of(stream), &mode) == 0) return std::nullopt;
  return mode;
}

// The console is shared with the user's shell, so it is left as it was found.
class ColouredConsole {
 public:
  explicit ColouredConsole(DWORD mode) : mode_(mode) { set(mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING); }
  ~ColouredConsole() { set(mode_); }

 private:
  static void set(DWORD mode) { SetConsoleMode(handle_of(StandardStream::Output), mode); }

  DWORD mode_;
  OnInterrupt on_interrupt_{[this] { set(mode_); }};
};

}  // namespace

std::shared_ptr<void> prepare_standard_streams() {
  // Typed input stays text, so that Ctrl+Z ends it.
  if (!is_terminal(StandardStream::Input)) _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  const std::optional<DWORD> mode = console_mode(StandardStream::Output);
  return mode ? std::make_shared<ColouredConsole>(*mode) : nullptr;
}

bool write_bytes(std::FILE* file, std::string_view bytes) {
  const StandardStream stream = file == stdout ? StandardStream::Output : StandardStream::Errors;
  if ((file != stdout && file != stderr) || !is_terminal(stream))
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  std::fflush(file);
  const std::wstring text = wide(std::string(bytes));
  DWORD written = 0;
  return WriteConsoleW(handle_of(stream), text.data(), static_cast<DWORD>(text.size()), &written, nullptr) !=
         0;
}

bool is_terminal(StandardStream stream) { return console_mode(stream).has_value(); }

bool output_shows_colour() {
  return (console_mode(StandardStream::Output).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

std::optional<std::size_t> terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(StandardStream::Output), &screen) == 0) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

std::optional<char> read_key() {
  constexpr wint_t kBeforeArrowKey = 0xE0;
  const wint_t key = _getwch();
  // Such a key comes in two parts, and the second must not be taken for an answer.
  if (key == 0 || (key == kBeforeArrowKey && _kbhit() != 0)) _getwch();
  if (key == WEOF || key == '\x03' || key == '\x04' || key == '\x1A') return std::nullopt;
  return key < 0x80 ? static_cast<char>(key) : '\0';
}

}  // namespace acreplay::inline platform
