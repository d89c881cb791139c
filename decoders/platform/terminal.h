// The standard streams, and the terminal behind them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string_view>

namespace acreplay::inline platform {

// While the result lives, the standard streams carry bytes unchanged, and a terminal shows colour.
[[nodiscard]] std::shared_ptr<void> prepare_standard_streams();

// As fwrite(), but a terminal shows the text as UTF-8. False if it fails.
bool write_bytes(std::FILE* file, std::string_view bytes);

enum class StandardStream : std::uint8_t { Input, Output, Errors };
bool is_terminal(StandardStream stream);
bool output_shows_colour();
std::optional<std::size_t> terminal_columns();

// One key from the terminal, without Enter. None for Ctrl+C, Ctrl+D and Ctrl+Z.
std::optional<char> read_key();

}  // namespace acreplay::inline platform
