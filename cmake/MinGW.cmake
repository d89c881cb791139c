# Cross-compiles for 64-bit Windows with Debian's MinGW-w64. ci/windows uses it.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The programs need no DLL but those of Windows.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
# A static library does not say what it needs in turn. These are for libarchive, libepoxy and GLFW.
if(PROJECT_NAME STREQUAL acreplay)
  set(CMAKE_CXX_STANDARD_LIBRARIES "-L${CMAKE_FIND_ROOT_PATH}/lib -llzma -lzstd -lbz2 -lbcrypt -lopengl32 -lgdi32"
      CACHE STRING "")
  add_compile_definitions(LIBARCHIVE_STATIC EPOXY_PUBLIC=extern)
endif()
