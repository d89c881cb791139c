# Registers an acreplay suite with CTest.
#
#   acreplay_add_suite(NAME [FOLDER dir] [PORT command] [SHARDS n] [ARGS argument...])
#
# FOLDER is the suite; without it, the built-in one. PORT may hold generator expressions, such as
# $<TARGET_FILE:my-port>. The suite is one test, NAME; or n tests, NAME/1 and on. ARGS go to
# `acreplay run`. The runs are stored in NAME.db, in the current build folder.
# The program is the target `acreplay`, or else ACREPLAY_PROGRAM.
function(acreplay_add_suite name)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "FOLDER;PORT;SHARDS" ARGS)
  if(suite_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Write acreplay_add_suite(NAME [FOLDER dir] [PORT command] [SHARDS n] [ARGS ...])")
  endif()

  if(TARGET acreplay)
    set(command $<TARGET_FILE:acreplay> run)
  else()
    find_program(ACREPLAY_PROGRAM acreplay REQUIRED)
    set(command ${ACREPLAY_PROGRAM} run)
  endif()
  if(suite_FOLDER)
    cmake_path(ABSOLUTE_PATH suite_FOLDER NORMALIZE)
    list(APPEND command "${suite_FOLDER}")
  endif()
  list(APPEND command --db "${CMAKE_CURRENT_BINARY_DIR}/${name}.db" ${suite_ARGS})
  if(suite_PORT)
    string(REPLACE ";" "$<SEMICOLON>" port "${suite_PORT}")
    list(APPEND command --port "${port}")
  endif()

  if(suite_SHARDS)
    foreach(shard RANGE 1 ${suite_SHARDS})
      add_test(NAME ${name}/${shard} COMMAND ${command} --shard ${shard}/${suite_SHARDS})
    endforeach()
  else()
    add_test(NAME ${name} COMMAND ${command})
  endif()
endfunction()
