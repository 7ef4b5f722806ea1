pkg_check_modules(CISDEX_ROCKSDB REQUIRED IMPORTED_TARGET GLOBAL rocksdb)
find_package(SQLite3 REQUIRED)

cisdex_layer(store)
target_link_libraries(cisdex_store
  PUBLIC cisdex::schema
  PRIVATE fmt::fmt PkgConfig::CISDEX_ROCKSDB SQLite::SQLite3 Threads::Threads)
