# The Windows zip. It is laid out as the checkout is, with the programs on top, so that the manual's paths hold.
install(TARGETS acreplay DESTINATION .)
if(TARGET acreplay-viewer)
  install(TARGETS acreplay-viewer DESTINATION .)
endif()
install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
include(${CMAKE_CURRENT_LIST_DIR}/InstallManual.cmake)
acreplay_install_manual(. .)
if(ACREPLAY_LICENCES)
  install(DIRECTORY ${ACREPLAY_LICENCES}/ DESTINATION licences)
endif()

set(CPACK_GENERATOR ZIP)
set(CPACK_STRIP_FILES ON)
set(CPACK_SYSTEM_NAME windows-x64)
set(CPACK_INCLUDE_TOPLEVEL_DIRECTORY OFF) # Explorer makes a folder for it.
include(CPack)
