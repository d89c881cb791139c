target_compile_definitions(acreplay_harness PRIVATE
  ACREPLAY_CHECKOUT="${PROJECT_SOURCE_DIR}" ACREPLAY_VERSION="${PROJECT_VERSION}")
acreplay_embed(acreplay_harness suite/starter/acreplay.ini suite/starter/ci-job.yml)
