# What `cmake --install` and CPack lay out. The core alone is installed if it alone is built.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/acreplay)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/acreplay)
set_target_properties(acreplay_core PROPERTIES EXPORT_NAME core)
install(TARGETS acreplay_core EXPORT acreplay INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers})
install(DIRECTORY ${PROJECT_BINARY_DIR}/core/stable/ DESTINATION ${headers})
install(DIRECTORY core ${PROJECT_BINARY_DIR}/core/include/core DESTINATION ${headers}
        FILES_MATCHING PATTERN *.h PATTERN *.inc PATTERN *.tsv)
install(EXPORT acreplay NAMESPACE acreplay:: FILE acreplayTargets.cmake DESTINATION ${package})
write_basic_package_version_file(acreplayConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/acreplayConfig.cmake cmake/AcreplaySuite.cmake ${PROJECT_BINARY_DIR}/acreplayConfigVersion.cmake
        DESTINATION ${package})
install(FILES LICENSE DESTINATION share/doc/acreplay)

if(ACREPLAY_TOOLS)
  # The program finds the suite by this layout: see harness/suite/scan.cpp.
  install(TARGETS acreplay DESTINATION bin)
  if(TARGET acreplay-viewer)
    install(TARGETS acreplay-viewer DESTINATION bin)
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/InstallManual.cmake)
  acreplay_install_manual(share/doc/acreplay share/acreplay)
  # The manual's links lead to these two, as in the checkout.
  foreach(folder examples kits)
    file(CREATE_LINK ../../acreplay/${folder} ${PROJECT_BINARY_DIR}/${folder}.link SYMBOLIC)
    install(FILES ${PROJECT_BINARY_DIR}/${folder}.link DESTINATION share/doc/acreplay RENAME ${folder})
  endforeach()

  add_custom_command(OUTPUT acreplay.1 acreplay.bash DEPENDS acreplay
    COMMAND acreplay manual man -o acreplay.1
    COMMAND acreplay manual bash -o acreplay.bash
    COMMENT "Writing the manual page and the completion" VERBATIM)
  add_custom_target(manual ALL DEPENDS acreplay.1 acreplay.bash)
  install(FILES ${PROJECT_BINARY_DIR}/acreplay.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/acreplay.bash DESTINATION share/bash-completion/completions RENAME acreplay)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The acreplay project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(TARGET acreplay-viewer)
  # The viewer loads its driver only when it runs, so no scan of the program shows these.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libegl1, libgl1, libgl1-mesa-dri")
endif()
include(CPack)
