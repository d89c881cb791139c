// The invented land's two dats, to be changed by a test.
#pragma once

#include "decoders/io/byte_writer.h"
#include "decoders/land/land_dats.h"
#include "tests/support/small_dat.h"

namespace acreplay::test {

struct MadeLand {
  DatFiles cells = files_of({as_bytes(invented::cell_dat()), "cells", DatKind::Cell});
  DatFiles portal = files_of({as_bytes(invented::portal_dat()), "portal"});

  std::string cell_dat() const { return dat_of(cells, DatKind::Cell); }
  std::string portal_dat() const { return dat_of(portal, DatKind::Portal); }
};

}  // namespace acreplay::test
