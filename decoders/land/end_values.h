// The end of a transition, as the columns of a table have it.
#pragma once

#include <array>
#include <bitset>
#include <string>
#include <string_view>

#include "core/cells.h"
#include "core/collision/transition_end.h"

namespace acreplay::tables {

enum class EndColumn : std::uint8_t {
  Result,
  Cell,
  X,
  Y,
  Z,
  Heading,
  Transient,
  NormalX,
  NormalY,
  NormalZ,
  D,
  PlaneCell,
  HitX,
  HitY,
  HitZ,
  SlideX,
  SlideY,
  VelocityX,
  VelocityY,
  VelocityZ,
  Environment,
  Touched,
  Cells
};

struct EndColumnRow {
  enum class Form : std::uint8_t { Result, Id, Bits, Number, Ids };

  EndColumn column;
  std::string_view name;   // In a table.
  std::string_view field;  // Of a port's Transition::End line.
  Form form;
  double tolerance = 0;
};

inline constexpr auto kEndColumns = [] {
  using enum EndColumn;
  using Form = EndColumnRow::Form;
  constexpr double kMetres = 0.001, kDegrees = 0.01, kOfANormal = 0.002, kMetresASecond = 0.01;
  return std::to_array<EndColumnRow>({
      {Result, "result", "result", Form::Result},
      {Cell, "out_cell", "cell", Form::Id},
      {X, "out_x", "x", Form::Number, kMetres},
      {Y, "out_y", "y", Form::Number, kMetres},
      {Z, "out_z", "z", Form::Number, kMetres},
      {Heading, "out_heading", "heading", Form::Number, kDegrees},
      {Transient, "out_transient", "transient", Form::Bits},
      {NormalX, "out_nx", "nx", Form::Number, kOfANormal},
      {NormalY, "out_ny", "ny", Form::Number, kOfANormal},
      {NormalZ, "out_nz", "nz", Form::Number, kOfANormal},
      {D, "out_d", "d", Form::Number, 2 * kMetres},
      {PlaneCell, "out_plane_cell", "plane_cell", Form::Id},
      {HitX, "out_hit_x", "hit_x", Form::Number, kOfANormal},
      {HitY, "out_hit_y", "hit_y", Form::Number, kOfANormal},
      {HitZ, "out_hit_z", "hit_z", Form::Number, kOfANormal},
      {SlideX, "out_slide_x", "slide_x", Form::Number, kOfANormal},
      {SlideY, "out_slide_y", "slide_y", Form::Number, kOfANormal},
      {VelocityX, "out_vx", "vx", Form::Number, kMetresASecond},
      {VelocityY, "out_vy", "vy", Form::Number, kMetresASecond},
      {VelocityZ, "out_vz", "vz", Form::Number, kMetresASecond},
      {Environment, "out_environment", "environment", Form::Bits},
      {Touched, "out_touched", "", Form::Ids},
      {Cells, "out_cells", "", Form::Ids},
  });
}();

using EndColumns = std::bitset<kEndColumns.size()>;
EndColumns columns_from(EndColumn first, EndColumn last);
std::vector<std::string_view> names_of(EndColumns columns);

inline constexpr std::array<std::string_view, 3> kResultNames{"ok", "fails", "lost"};

struct EndValues {
  // None where there is no such thing, as no plane in the air. An id or a flag is a whole number.
  std::array<std::optional<double>, raw(EndColumn::Touched)> numbers;
  std::vector<std::uint32_t> touched, cells;
  EndColumns unknown;  // Its source does not say.

  EndValues() = default;
  explicit EndValues(const collision::TransitionEnd& end);

  std::optional<double>& operator[](EndColumn column) { return numbers[raw(column)]; }
  const std::optional<double>& operator[](EndColumn column) const { return numbers[raw(column)]; }
  std::uint32_t bits(EndColumn column) const {
    return static_cast<std::uint32_t>((*this)[column].value_or(0));
  }
  // Of that column and the next two, or with `is_level` the next one.
  std::optional<Vec3> vector(EndColumn x, bool is_level = false) const;
  void set_vector(EndColumn x, std::optional<Vec3> vector, bool is_level = false);

  collision::TransitionResult result() const {
    return static_cast<collision::TransitionResult>(bits(EndColumn::Result));
  }
  std::optional<CellPosition> position() const;
  // Takes away all that the result and the flags say is not there.
  void drop_what_is_absent(bool has_hit_normal);

  // As a table has it: "-" for none, and "?" if it is not known.
  std::string text(EndColumn column) const;
};

// Those that both know, and that differ by more than their tolerance. If the results differ, only that
// column.
EndColumns differing_columns(const EndValues& expected, const EndValues& actual);

}  // namespace acreplay::tables
