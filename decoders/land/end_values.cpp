#include "decoders/land/end_values.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

namespace acreplay::tables {
namespace {

// A plane's d means little by itself, since a slight tilt changes it much. Its height at the end is what
// counts.
double height_apart(const EndValues& expected, const EndValues& actual) {
  const std::optional<CellPosition> end = expected.position();
  const auto wanted = expected.vector(EndColumn::NormalX), got = actual.vector(EndColumn::NormalX);
  const double apart = *expected[EndColumn::D] - *actual[EndColumn::D];
  if (!end || !wanted || !got) return apart;
  const CellId plane_cell =
      expected[EndColumn::PlaneCell] ? CellId{expected.bits(EndColumn::PlaneCell)} : end->cell;
  return apart + dot(*wanted - *got, end->frame.origin + block_offset(plane_cell, end->cell));
}

bool column_differs(const EndColumnRow& row, const EndValues& expected, const EndValues& actual) {
  constexpr double kRoundingOfText = 1e-9;
  if (row.form == EndColumnRow::Form::Ids)
    return row.column == EndColumn::Touched ? expected.touched != actual.touched
                                            : expected.cells != actual.cells;
  const std::optional<double>&wanted = expected[row.column], &got = actual[row.column];
  if (!wanted || !got) return wanted.has_value() != got.has_value();
  double apart = row.column == EndColumn::D ? height_apart(expected, actual) : *wanted - *got;
  if (row.column == EndColumn::Heading && std::abs(apart) > row.tolerance)
    apart = std::remainder(apart, 360.0);
  return !(std::abs(apart) <= row.tolerance + kRoundingOfText);
}

}  // namespace

EndColumns columns_from(EndColumn first, EndColumn last) {
  return (2ULL << raw(last)) - (1ULL << raw(first));
}

std::vector<std::string_view> names_of(EndColumns columns) {
  std::vector<std::string_view> names;
  for (const EndColumnRow& row : kEndColumns) {
    if (columns[raw(row.column)]) names.push_back(row.name);
  }
  return names;
}

EndValues::EndValues(const collision::TransitionEnd& end)
    : touched(end.touched.size()), cells(end.cells.size()) {
  using enum EndColumn;
  (*this)[Result] = raw(end.result);
  (*this)[Cell] = raw(end.cell);
  set_vector(X, end.origin);
  (*this)[Heading] = end.heading;
  (*this)[Transient] = end.contacts.flags.bits;
  set_vector(NormalX, end.contacts.plane.normal);
  (*this)[D] = end.contacts.plane.d;
  (*this)[PlaneCell] = raw(end.contacts.plane_cell);
  set_vector(HitX, end.hit_normal);
  set_vector(SlideX, end.contacts.sliding_normal, true);
  set_vector(VelocityX, end.velocity);
  (*this)[Environment] = end.hit_environment ? 1 : 0;
  std::ranges::transform(end.touched, touched.begin(), raw<ObjectId>);
  std::ranges::transform(end.cells, cells.begin(), raw<CellId>);
  drop_what_is_absent(end.hit_normal.has_value());
}

std::optional<Vec3> EndValues::vector(EndColumn x, bool is_level) const {
  const auto parts = std::span(numbers).subspan(raw(x), is_level ? 2 : 3);
  if (!parts[0] || !parts[1] || !parts.back()) return std::nullopt;
  return Vec3{*parts[0], *parts[1], is_level ? 0 : *parts[2]};
}

void EndValues::set_vector(EndColumn x, std::optional<Vec3> vector, bool is_level) {
  if (!vector) return;
  numbers[raw(x)] = vector->x;
  numbers[raw(x) + 1U] = vector->y;
  if (!is_level) numbers[raw(x) + 2U] = vector->z;
}

std::optional<CellPosition> EndValues::position() const {
  const std::optional<Vec3> origin = vector(EndColumn::X);
  if (!origin || !(*this)[EndColumn::Cell]) return std::nullopt;
  return CellPosition{CellId{bits(EndColumn::Cell)},
                      {*origin, level_rotation((*this)[EndColumn::Heading].value_or(0))}};
}

void EndValues::drop_what_is_absent(bool has_hit_normal) {
  using enum EndColumn;
  const auto drop = [this](EndColumn first, EndColumn last) {
    std::fill(&(*this)[first], &(*this)[last] + 1, std::nullopt);
  };
  const TransientState flags{bits(Transient)};
  if (!flags.has(TransientFlag::Contact)) drop(NormalX, PlaneCell);
  if (!flags.has(TransientFlag::Sliding)) drop(SlideX, SlideY);
  if (!has_hit_normal) drop(HitX, HitZ);
  if (result() == collision::TransitionResult::Ok) return;
  drop(Cell, Environment);
  touched.clear();
  cells.clear();
}

std::string EndValues::text(EndColumn column) const {
  using Form = EndColumnRow::Form;
  if (unknown[raw(column)]) return "?";
  const Form form = kEndColumns[raw(column)].form;
  if (form == Form::Ids) {
    const std::vector<std::uint32_t>& ids = column == EndColumn::Touched ? touched : cells;
    return ids.empty() ? "-" : fmt::format("{:08X}", fmt::join(ids, ","));
  }
  if (!(*this)[column]) return "-";
  if (form == Form::Result)
    return bits(column) < kResultNames.size() ? std::string(kResultNames[bits(column)])
                                              : std::to_string(bits(column));
  if (form == Form::Number) return fmt::format("{:.9g}", std::round(*(*this)[column] * 1e7) / 1e7 + 0.0);
  return fmt::format("{:0{}X}", bits(column), form == Form::Id ? 8 : 1);
}

EndColumns differing_columns(const EndValues& expected, const EndValues& actual) {
  const EndColumns unknown = expected.unknown | actual.unknown;
  EndColumns differing;
  for (const EndColumnRow& row : kEndColumns) {
    if (unknown[raw(row.column)] || !column_differs(row, expected, actual)) continue;
    differing.set(raw(row.column));
    if (row.column == EndColumn::Result) break;
  }
  return differing;
}

}  // namespace acreplay::tables
