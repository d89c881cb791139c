// The game's data, as dats or as JSON, and the core that plays it.
#include <random>

#include "decoders/dat/portal_dat.h"
#include "decoders/io/line_reader.h"
#include "decoders/land/cell_summary.h"
#include "decoders/motion/motion_json.h"
#include "decoders/motion/stand_in.h"
#include "decoders/trace/trace_writer.h"
#include "harness/engine/game_land.h"
#include "harness/fuzz/generator.h"
#include "harness/sources/transition_scenario.h"
#include "reports/inspect/file_summaries.h"
#include "tests/fuzz/dictionaries.h"
#include "tests/fuzz/promises.h"
#include "tests/fuzz/records.h"
#include "tests/fuzz/seeds.h"
#include "tests/fuzz/wild_inputs.h"
#include "tests/support/made_land.h"
#include "tests/support/paths.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

void play(const MotionLibrary& library, const std::vector<Input>& inputs,
          const Ground& ground = kFlatGround) {
  TraceWriter writer([](std::string_view /*text*/) {});
  World world(library, Numbering::Of2013, &writer);
  world.scene().ground = &ground;
  for (const Input& input : inputs) static_cast<void>(world.apply(input));
  for (const Object& object : world.scene().objects())
    require_that(!std::isnan(object.body.frame.origin.x + object.body.frame.rotation.w),
                 "an object is nowhere");
}

void play_at_random(const MotionLibrary& library) {
  if (library.table_ids().empty()) return;
  std::vector<Input> inputs;
  for (const Step& step : fuzzing::ScenarioGenerator(library).make(1, 1).steps) {
    if (const auto* input = std::get_if<Input>(&step.statement)) inputs.push_back(*input);
  }
  play(library, inputs);
}

// The container alone: its header, its directory and its chains of blocks.
void try_dat_directory(std::string_view bytes) {
  const InputFile file(scratch_file("fuzz.dat", bytes));
  require_printable(dat_kind_of(file) == DatKind::Cell
                        ? inspect_report::render_dat_summary(summarise_cell_dat(file), {})
                        : inspect_report::render_dat_summary(summarise_dat(file), {}));
}

std::uint32_t id_of_dat_file(std::string_view file) {
  return file.size() < 4 ? 0 : Cursor(as_bytes(file)).u32("id");
}

// Each record is one file, and they get a sound container.
void try_dat_files(std::string_view records) {
  DatFiles files;
  for (const Record& record : records_in(records)) files[id_of_dat_file(record.bytes)] = record.bytes;
  const std::string bytes = dat_of(files, DatKind::Portal);
  const PortalDat dat(as_bytes(bytes), "fuzz.dat", ignore_warning);
  for (const DatEntry& entry : dat.archive().list(std::nullopt, ignore_warning).entries) dat.verify(entry.id);
  for (const AnimId id : dat.animation_ids()) dat.posed_animation(id);
  dat.iteration();
  const std::string json = motion_json_text(dat, dat.numbering());
  if (!dat.table_ids().empty() && dat.damage_count() == 0)
    read_back([&] { return read_motion_json("again.json", json); });
  play_at_random(dat);
}

void try_motion_json(std::string_view text) {
  const MotionSet set = read_motion_json("fuzz.json", text);
  read_back([&] { return read_motion_json("again.json", motion_json_text(set, Numbering::Of2013)); });
  play_at_random(set);
}

// The first two bytes choose some transitions to make. The rest is one file, which takes the place of the
// invented land's with its id.
void try_land(std::string_view bytes) {
  constexpr std::size_t kRowsMade = 12;
  static const std::vector<tables::TransitionRow> rows = [] {
    LineReader lines{InputFile(source_path("traces/collision/random.tsv"))};
    return tables::read_transition_table(lines).rows;
  }();
  static const MadeLand whole;
  static const std::string cells = scratch_file("cell.dat", whole.cell_dat()),
                           portal = scratch_file("portal.dat", whole.portal_dat());
  if (bytes.size() < 2) return;
  const std::size_t first_row = Cursor(as_bytes(bytes)).u16("row");
  const std::uint32_t id = id_of_dat_file(bytes.substr(2));
  const bool is_shape = whole.portal.contains(id);
  if (!is_shape && !whole.cells.contains(id)) return;
  DatFiles files = is_shape ? whole.portal : whole.cells;
  files[id] = bytes.substr(2);
  const std::string changed =
      scratch_file("changed.dat", dat_of(files, is_shape ? DatKind::Portal : DatKind::Cell));
  const auto land = std::make_shared<GameLand>(InputFile(is_shape ? cells : changed),
                                               InputFile(is_shape ? changed : portal));
  static const std::vector<tables::ObstacleRow> obstacles =
      sources::obstacles_of(std::nullopt, *GameLand::of());
  transitions::Testbed testbed(GameData().on(land), obstacles);
  for (std::size_t i = 0; i < kRowsMade; ++i) {
    const tables::TransitionRow& row = rows[(first_row + i) % rows.size()];
    testbed.require_fit(row, "random.tsv");
    require_that(testbed.end_of(row.asked).origin.is_finite(), "a transition ends nowhere");
  }
}

void try_core(std::string_view bytes) { play(fixed_stand_in(), wild_inputs(bytes, {})); }

void try_core_on_land(std::string_view bytes) {
  play(fixed_stand_in(), wild_inputs(bytes, landblock_corner(CellId{0x40500001}) + Vec3{30, 29, 20}),
       GameLand::of()->ground());
}

// The first few short ones of each kind.
Texts short_dat_files() {
  const DatArchive archive{InputFile(standin_dat_path())};
  std::map<DatType, int> taken;
  Texts files;
  for (const DatEntry& entry : archive.list(std::nullopt, ignore_warning).entries) {
    if (entry.size < 2 * kLongestSeed && !entry.compressed && ++taken[type_of(entry.id)] <= 8)
      files.emplace_back(as_text(archive.read(entry)));
  }
  return files;
}

Texts dat_directory_seeds() {
  DatFiles many;  // Enough for a directory of two levels.
  for (std::uint32_t id = 0x0E000001; many.size() < 70; ++id) many[id] = packed_words({id});
  Texts seeds{std::string(invented::cell_dat()), dat_of(many, DatKind::Portal)};
  for (const std::string& file : some_of(short_dat_files(), 8)) seeds.push_back(small_dat({file}));
  return seeds;
}

Texts dat_file_seeds() {
  Texts seeds{""};
  for (const std::string& file : short_dat_files()) {
    seeds.push_back(Record{.bytes = file}.framed());
    if (file.size() < kLongestSeed / 6) seeds.front() += seeds.back();
  }
  // An animation of one frame and no parts, with a hook of each type in turn. Its payload is zeros.
  for (std::uint32_t type = 0; hook_layout(HookType{type}) != nullptr; ++type) {
    ByteWriter file{packed_words({0x03000001, 0, 0, 1, 1, type, 0})};
    file.zeros(HookType{type} == kReplaceObjectHook ? 4 : 4 * hook_layout(HookType{type})->fields.size());
    seeds.push_back(Record{.bytes = file.bytes}.framed());
  }
  return seeds;
}

// Each table with only its first entries, and the animations that those play.
Texts motion_json_seeds() {
  const auto keep_first = [](auto& map) {
    while (map.size() > 2) map.erase(std::prev(map.end()));
  };
  Texts seeds = beginnings_of("shared/samples", ".motion.json");
  for (const TableId id : fixed_stand_in().table_ids()) {
    MotionSet set;
    MotionTable& table = set.tables[id] = *fixed_stand_in().table(id);
    keep_first(table.style_defaults), keep_first(table.cycles), keep_first(table.modifiers),
        keep_first(table.links);
    for (auto& [from, links] : table.links) keep_first(links);
    if (const Labels* labels = fixed_stand_in().labels(id)) keep_first(set.table_labels[id] = *labels);
    for (const auto& [key, cycle] : table.cycles) {
      for (const AnimData& each : cycle.anims) {
        if (const Animation* found = fixed_stand_in().animation(each.id)) set.animations[each.id] = *found;
      }
    }
    seeds.push_back(motion_json_text(set, Numbering::Of2013));
  }
  return seeds;
}

Texts land_seeds() {
  Texts seeds;
  const MadeLand made;
  for (const DatFiles* files : {&made.cells, &made.portal}) {
    for (const auto& [id, file] : *files)
      seeds.push_back(ByteWriter().u16(seeds.size() * 12).text(file).bytes);
  }
  return seeds;
}

Texts core_seeds() {
  std::mt19937 random(1);
  Texts seeds(50, std::string(200, '\0'));
  for (std::string& seed : seeds) std::ranges::generate(seed, [&] { return static_cast<char>(random()); });
  return seeds;
}

Texts land_words() {
  Texts ids;
  const MadeLand made;
  for (const DatFiles* files : {&made.cells, &made.portal}) {
    for (const auto& [id, file] : *files) ids.push_back(packed_words({id}));
  }
  return ids;
}

Texts motion_json_words() { return joined({literals_in({"decoders/motion/read"}), motion_words()}); }

}  // namespace

FuzzTargets data_targets() {
  return {
      {"dat-directory", Pieces::None, try_dat_directory, dat_directory_seeds, land_words},
      {"dat-files", Pieces::Records, try_dat_files, dat_file_seeds, motion_bytes},
      {"motion-json", Pieces::Lines, try_motion_json, motion_json_seeds, motion_json_words},
      {"land", Pieces::None, try_land, land_seeds, land_words},
      {"core", Pieces::None, try_core, core_seeds, motion_bytes},
      {"core-on-land", Pieces::None, try_core_on_land, core_seeds, motion_bytes},
  };
}

}  // namespace acreplay::test
