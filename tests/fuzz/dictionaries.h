// The words that a search puts into its inputs. They come from the project's own tables and sources, so a new
// function, verb or key is tried without anybody adding it here.
#pragma once

#include "tests/fuzz/targets.h"

namespace acreplay::test {

// The short string literals of the sources whose paths begin so: "decoders/rules/", "harness/suite/baseline".
Texts literals_in(std::initializer_list<std::string_view> beginnings);

Texts function_words();  // The traced functions and their fields.
Texts motion_words();    // The commands, by name and in hex.
Texts motion_bytes();    // The same as a file or a message holds them.
Texts opcode_bytes();

// Numbers at the edges of their types, as text and as four bytes.
const Texts& edge_numbers();
const Texts& edge_bytes();

}  // namespace acreplay::test
