# Script: fails if a file under FOLDER includes from one of the comma-separated FORBIDDEN folders.
string(REPLACE "," "|" forbidden "${FORBIDDEN}")
file(GLOB_RECURSE files ${FOLDER}/*.h ${FOLDER}/*.cpp)
foreach(file IN LISTS files)
  file(STRINGS ${file} offences REGEX "^#include \"(${forbidden})/")
  if(offences)
    message(SEND_ERROR "${file}: ${offences}: a folder may depend only on those before it")
  endif()
endforeach()
