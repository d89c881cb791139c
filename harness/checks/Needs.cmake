# The hard transitions with which a port's faults are told apart.
acreplay_embed(acreplay_harness ${PROJECT_SOURCE_DIR}/traces/collision/random.tsv)
