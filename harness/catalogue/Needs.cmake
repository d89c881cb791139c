acreplay_embed(acreplay_harness catalogue/retail-rules.txt ${PROJECT_SOURCE_DIR}/core/tables/addresses.tsv)
