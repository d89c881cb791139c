# Installs the manual under `pages`, and the folders that its commands use under `data`.
# A page may link only to what is installed here; tests/docs/links/links.py finds any other link.
function(acreplay_install_manual pages data)
  install(FILES README.md DESTINATION ${pages})
  install(DIRECTORY docs DESTINATION ${pages})
  foreach(table core/tables/commands.tsv core/tables/functions.tsv decoders/wire/opcodes.tsv
                decoders/land/land_objects.tsv)
    cmake_path(GET table PARENT_PATH folder)
    install(FILES ${table} DESTINATION ${pages}/${folder})
  endforeach()
  install(DIRECTORY traces expected examples kits DESTINATION ${data} REGEX "/(__pycache__|bin|obj)$" EXCLUDE)
endfunction()
