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
class BorrowedConsole {
 public:
  BorrowedConsole() {
    SetConsoleOutputCP(CP_UTF8);
    if (mode_) SetConsoleMode(handle_of(StandardStream::Output), *mode_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }

  ~BorrowedConsole() {
    std::fflush(stdout);
    give_back();
  }

 private:
  void give_back() const {
    SetConsoleOutputCP(code_page_);
    if (mode_) SetConsoleMode(handle_of(StandardStream::Output), *mode_);
  }

  UINT code_page_ = GetConsoleOutputCP();
  std::optional<DWORD> mode_ = console_mode(StandardStream::Output);
  OnInterrupt on_interrupt_{[this] { give_back(); }};
};

}  // namespace

std::shared_ptr<void> prepare_standard_streams() {
  // Typed input stays text, so that Ctrl+Z ends it.
  if (!is_terminal(StandardStream::Input)) _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  // A port shares our console, but writes only to pipes, and must not change it under us.
  if (!is_terminal(StandardStream::Output) && !is_terminal(StandardStream::Errors)) return nullptr;
  return std::make_shared<BorrowedConsole>();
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
