acreplay_embed(acreplay_decoders ${CMAKE_CURRENT_LIST_DIR}/standin.motion.json
               ${CMAKE_CURRENT_LIST_DIR}/measured.motion.json)
