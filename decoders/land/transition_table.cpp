#include "decoders/land/transition_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"
#include "decoders/land/row_reader.h"
#include "decoders/scenario/key_words.h"

namespace acreplay::tables {
namespace {

// Both tables begin alike.
enum InputColumn : std::uint8_t {
  kName,
  kSetup,
  kScale,
  kState,
  kCell,
  kX,
  kY,
  kZ,
  kHeading,
  kOp,
  kVx,
  kVy,
  kVz,
  kTransient,
  kNx,
  kNy,
  kNz,
  kD,
  kPlaneCell,
  kSlideX,
  kSlideY,
  kDx,
  kDy,
  kDz,
  kToHeading,
  kFirstOfTheEnd,
  kCreature = kOp
};
constexpr auto kInputNames = std::to_array<std::string_view>(
    {"name",       "setup",   "scale",   "state", "cell",      "x",  "y",         "z",  "heading",
     "op",         "vx",      "vy",      "vz",    "transient", "nx", "ny",        "nz", "d",
     "plane_cell", "slide_x", "slide_y", "dx",    "dy",        "dz", "to_heading"});

std::vector<std::string_view> transition_columns() {
  std::vector<std::string_view> names(kInputNames.begin(), kInputNames.end());
  std::ranges::copy(names_of(~EndColumns()), std::back_inserter(names));
  return names;
}

Vec3 vector_in(const RowReader& row, std::size_t x) {
  return {row.number(x), row.number(x + 1), row.number(x + 2)};
}

// What a transition and an obstacle both have.
template <class Body>
Body body_in(const RowReader& row) {
  const Body body{.setup = SetupId{row.hex(kSetup)},
                  .scale = static_cast<float>(row.number(kScale)),
                  .state = {row.hex(kState)},
                  .cell = CellId{row.hex(kCell)},
                  .origin = vector_in(row, kX),
                  .heading = static_cast<float>(row.number(kHeading))};
  if (body.scale < kLeastScale || body.scale > kMostScale)
    row.refuse(kScale, "write a number from 0.01 to 100");
  return body;
}

verb::Transition transition_in(const RowReader& row) {
  auto asked = body_in<verb::Transition>(row);
  asked.kind = TransitionKind{row.choice(kOp, words_for(TransitionKind{}))};
  asked.velocity = vector_in(row, kVx);
  asked.contacts = {{row.hex(kTransient)},
                    {vector_in(row, kNx), row.number(kD)},
                    CellId{row.hex(kPlaneCell)},
                    {row.number(kSlideX), row.number(kSlideY), 0}};
  asked.offset = vector_in(row, kDx);
  asked.to_heading = static_cast<float>(row.number(kToHeading));
  return asked;
}

void read_end(const RowReader& row, EndValues& end) {
  using Form = EndColumnRow::Form;
  end[EndColumn::Result] = row.choice(kFirstOfTheEnd, kResultNames);
  for (const EndColumnRow& each : std::span(kEndColumns).subspan(1)) {
    const std::size_t column = kFirstOfTheEnd + raw(each.column);
    const std::string_view text = row.text(column);
    if (text == "-") continue;
    if (text == "?") {
      end.unknown.set(raw(each.column));
    } else if (end.result() != collision::TransitionResult::Ok) {
      row.refuse(column, "write -, since only a row whose result is ok has an end");
    } else if (each.form == Form::Ids) {
      (each.column == EndColumn::Touched ? end.touched : end.cells) = row.hex_list(column);
    } else {
      end[each.column] = each.form == Form::Number ? row.number(column) : row.hex(column);
    }
  }
}

std::string row_text(const TransitionRow& row) {
  const verb::Transition& asked = row.asked;
  const Contacts& own = asked.contacts;
  const auto numbers = [](std::initializer_list<double> values) {
    return fmt::format("{:.9g}", fmt::join(values, "\t"));
  };
  const auto vector = [&](Vec3 v) { return numbers({v.x, v.y, v.z}); };
  std::string text = fmt::format(
      "{}\t{:08X}\t{}\t{:X}\t{:08X}\t{}\t{}\t{}\t{}\t{:X}\t{}\t{}\t{:08X}\t{}\t{}\t{}", printable(row.name),
      raw(asked.setup), asked.scale, asked.state.bits, raw(asked.cell), vector(asked.origin), asked.heading,
      words_for(asked.kind)[raw(asked.kind)], vector(asked.velocity), own.flags.bits,
      vector(own.plane.normal), numbers({own.plane.d}), raw(own.plane_cell),
      numbers({own.sliding_normal.x, own.sliding_normal.y}), vector(asked.offset), asked.to_heading);
  for (const EndColumnRow& each : kEndColumns) text += '\t' + row.end.text(each.column);
  return text + '\n';
}

}  // namespace

TransitionTable read_transition_table(LineReader& lines) {
  const std::vector<std::string_view> columns = transition_columns();
  RowReader reader(lines, columns);
  TransitionTable table{.name = lines.name(), .other_columns = reader.other_columns()};
  while (reader.next()) {
    if (table.rows.size() == kMostRows)
      throw InputError(lines.where(), "the table has over " + counted(kMostRows, "row"), "split it");
    read_end(reader, table.rows
                         .emplace_back(TransitionRow{std::string(reader.text(kName)), lines.line_number(),
                                                     transition_in(reader)})
                         .end);
  }
  table.origin = reader.origin();
  table.rows_in_comments = reader.rows_in_comments();
  return table;
}

std::vector<ObstacleRow> read_obstacle_table(LineReader& lines) {
  std::vector<std::string_view> columns(kInputNames.begin(), kInputNames.begin() + kCreature);
  columns.front() = "id";
  columns.emplace_back("creature");
  RowReader reader(lines, columns);
  std::vector<ObstacleRow> rows;
  std::set<ObjectId> ids{ObjectId::None};
  while (reader.next()) {
    if (rows.size() == kMostObstacles)
      throw InputError(lines.where(), "the table has over " + counted(kMostObstacles, "object"),
                       "keep those that are near");
    ObstacleRow& row = rows.emplace_back(
        ObstacleRow{ObjectId{reader.hex(kName)}, lines.where(), body_in<verb::Obstacle>(reader)});
    row.obstacle.creature = reader.choice(kCreature, std::array<std::string_view, 2>{"0", "1"}) == 1;
    if (!ids.insert(row.id).second) reader.refuse(kName, "give each object an id of its own, other than 0");
  }
  return rows;
}

std::string table_text(const TransitionTable& table, std::string_view comment) {
  std::string text =
      table.origin == Origin::Unstated ? "" : fmt::format("# origin: {}\n", name_of(table.origin));
  for (const std::string_view line : split(comment, '\n')) {
    if (!line.empty()) text += "# " + printable(line) + '\n';
  }
  text += fmt::format("{}\n", fmt::join(transition_columns(), "\t"));
  for (const TransitionRow& row : table.rows) text += row_text(row);
  return text;
}

}  // namespace acreplay::tables
