#include "tests/fuzz/mutator.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "decoders/io/text.h"
#include "tests/fuzz/dictionaries.h"
#include "tests/fuzz/records.h"

namespace acreplay::test {
namespace {

// The names and values of a line. They point into it.
std::vector<std::string_view> tokens_of(std::string_view line) {
  constexpr std::string_view kSeparators = " \t\r\n=,\"[]{}";
  std::vector<std::string_view> tokens;
  for (std::size_t at = line.find_first_not_of(kSeparators); at != std::string_view::npos;
       at = line.find_first_not_of(kSeparators, at)) {
    std::string_view token = line.substr(at, line.find_first_of(kSeparators, at) - at);
    at += token.size();
    if (token.ends_with(':')) token.remove_suffix(1);
    if (!token.empty()) tokens.push_back(token);
  }
  return tokens;
}

std::string whole_of(const Texts& pieces) {
  return std::accumulate(pieces.begin(), pieces.end(), std::string());
}

}  // namespace

Mutator::Mutator(const FuzzTarget& target, ChangeBytes change_bytes)
    : pieces_(target.pieces), dictionary_(target.dictionary()), change_bytes_(std::move(change_bytes)) {}

Texts Mutator::pieces_of(std::string_view input) const {
  Texts pieces;
  if (pieces_ == Pieces::Records) {
    for (const Record& record : records_in(input)) pieces.push_back(record.framed());
  } else if (pieces_ == Pieces::Lines) {
    while (!input.empty()) {
      pieces.emplace_back(input.substr(0, std::min(input.find('\n'), input.size()) + 1));
      input.remove_prefix(pieces.back().size());
    }
  }
  return pieces;
}

std::string Mutator::changed(std::string_view input) {
  Texts pieces = pieces_of(input);
  if (pieces.empty() || below(20) == 0) {
    std::string bytes(input);
    change_binary(bytes);
    return bytes;
  }
  const auto place = [&] { return pieces.begin() + static_cast<std::ptrdiff_t>(below(pieces.size())); };
  const auto chosen = place();
  const auto run_end = chosen + std::min<std::ptrdiff_t>(pieces.end() - chosen, 1 << below(4));
  switch (below(10)) {
    case 0:
    case 1: pieces.erase(chosen, run_end); break;
    case 2: std::iter_swap(chosen, place()); break;
    case 3: pieces.insert(place(), whole_of({chosen, run_end})); break;
    default: pieces_ == Pieces::Lines ? change_line(*chosen, one_of(pieces)) : change_records(pieces);
  }
  return whole_of(pieces);
}

std::string Mutator::crossed(std::string_view input, std::string_view other) {
  Texts pieces = pieces_of(input);
  const Texts others = pieces_of(other);
  if (pieces.empty() || others.empty()) return changed(input);
  std::string& host = pieces[below(pieces.size())];
  const std::size_t first = below(others.size()), count = std::size_t{1} << below(4);
  for (std::size_t i = first; i < std::min(first + count, others.size()); ++i) host += others[i];
  return whole_of(pieces);
}

void Mutator::change_line(std::string& line, std::string_view other_line) {
  const std::vector<std::string_view> tokens = tokens_of(line), others = tokens_of(other_line);
  if (tokens.empty() || others.empty() || below(4) == 0) return change_bytes_(line);
  const std::size_t index = below(tokens.size());
  const std::string_view token = tokens[index];
  const auto at = static_cast<std::size_t>(token.data() - line.data());
  const bool is_number = is_decimal_digit(token.front()) || token.front() == '-';
  switch (below(6)) {
    // The same place in another line often holds a value of the same kind.
    case 0: line.replace(at, token.size(), std::string(others[std::min(index, others.size() - 1)])); break;
    case 1: line.insert(at + token.size(), ' ' + one_of(dictionary_) + '=' + one_of(edge_numbers())); break;
    case 2: line[at + below(token.size())] = static_cast<char>('0' + below(10)); break;
    case 3: line.replace(at, token.size(), one_of(dictionary_)); break;
    default: line.replace(at, token.size(), one_of(is_number ? edge_numbers() : dictionary_));
  }
}

// Several at once, since a run costs far more than a change. Records of one size are mostly of one kind, so
// choosing a size first gives a lone jump as many changes as all the position reports together.
void Mutator::change_records(Texts& records) {
  std::map<std::size_t, std::vector<std::string*>> by_size;
  for (std::string& record : records) by_size[record.size()].push_back(&record);
  for (std::size_t count = std::size_t{1} << below(4); count > 0; --count) {
    const auto& alike =
        std::next(by_size.begin(), static_cast<std::ptrdiff_t>(below(by_size.size())))->second;
    change_record(*alike[below(alike.size())]);
  }
}

void Mutator::change_record(std::string& framed) {
  std::vector<Record> records = records_in(framed);
  if (records.empty()) return;
  Record& record = records.front();
  switch (below(10)) {
    case 0: record.pause_ticks = static_cast<std::uint8_t>(below(std::size_t{2} << below(8))); break;
    case 1: record.flags ^= static_cast<std::uint8_t>(1U << below(8)); break;
    default: change_binary(record.bytes);
  }
  framed = record.framed();
}

// The game's fields have four bytes, or two, and are aligned.
void Mutator::change_binary(std::string& bytes) {
  if (bytes.size() < 4 || below(2) != 0) return change_bytes_(bytes);
  const std::string& word = one_of(below(3) != 0 ? edge_bytes() : dictionary_);
  bytes.replace(word.size() == 2 ? below(bytes.size() / 2) * 2 : below(bytes.size() / 4) * 4, word.size(),
                word);
}

}  // namespace acreplay::test
