pkg_check_modules(ROCKSDB REQUIRED IMPORTED_TARGET rocksdb)
find_package(SQLite3 REQUIRED)

cisdex_layer(store)
target_link_libraries(cisdex_store
  PUBLIC cisdex::schema
  PRIVATE fmt::fmt PkgConfig::ROCKSDB SQLite::SQLite3 Threads::Threads)
