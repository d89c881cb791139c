// Changes an input a line or a record at a time, so that most of what the search tries can still be read.
#pragma once

#include <functional>
#include <random>

#include "tests/fuzz/targets.h"

namespace acreplay::test {

class Mutator {
 public:
  using ChangeBytes = std::function<void(std::string&)>;  // As libFuzzer does by itself.

  Mutator(const FuzzTarget& target, ChangeBytes change_bytes);

  void seed(unsigned number) { random_.seed(number); }
  std::string changed(std::string_view input);
  // With some pieces of `other` put into it.
  std::string crossed(std::string_view input, std::string_view other);

 private:
  std::size_t below(std::size_t count) { return random_() % count; }
  const std::string& one_of(const Texts& texts) { return texts[below(texts.size())]; }

  Texts pieces_of(std::string_view input) const;
  void change_line(std::string& line, std::string_view other_line);
  void change_records(Texts& records);
  void change_record(std::string& framed);
  void change_binary(std::string& bytes);

  Pieces pieces_;
  Texts dictionary_;
  ChangeBytes change_bytes_;
  std::minstd_rand random_;
};

}  // namespace acreplay::test
