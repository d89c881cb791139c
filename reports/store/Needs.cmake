find_package(SQLite3 REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
target_link_libraries(acreplay_reports PRIVATE SQLite::SQLite3 ZLIB::ZLIB)
