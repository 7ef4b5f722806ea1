find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

cisdex_layer(schema)
target_include_directories(cisdex_schema SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(cisdex_schema PRIVATE fmt::fmt)
