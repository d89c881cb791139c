get_target_property(folders acreplay_reports INCLUDE_DIRECTORIES)
acreplay_embed(acreplay_reports html/page.html html/page.css html/page.js html/detail.js)
# Only the file that includes them is told where they are.
list(FILTER folders EXCLUDE REGEX "NOTFOUND$")
set_target_properties(acreplay_reports PROPERTIES INCLUDE_DIRECTORIES "${folders}")
set_source_files_properties(html/page.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/embedded)
