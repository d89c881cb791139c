// The store's tables, as the steps that lead from each version to the next. docs/reference/database.md
// describes them.
#pragma once

#include <cstdint>

#include "reports/store/sqlite.h"

namespace acreplay::store {

// "ACRP", in the file's header.
inline constexpr std::uint32_t kStoreApplicationId = 0x41435250;

std::int64_t latest_schema_version();
std::int64_t schema_version(const Database& database);

// Brings an empty or older database up to date, in one transaction.
void upgrade_schema(const Database& database);

}  // namespace acreplay::store
