acreplay_embed(acreplay_decoders ${CMAKE_CURRENT_LIST_DIR}/land_cell.dat ${CMAKE_CURRENT_LIST_DIR}/land_portal.dat
               ${CMAKE_CURRENT_LIST_DIR}/land_objects.tsv)
