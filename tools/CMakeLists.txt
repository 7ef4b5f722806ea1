find_package(CLI11 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(cisdex ${sources})
cisdex_configure(cisdex)
cisdex_expose_folder(cisdex)
set_target_properties(cisdex PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cisdex PRIVATE cisdex::builder cisdex::query CLI11::CLI11)

# Loading RocksDB's shared library takes longer than a whole lookup, so the command takes what it
# needs from the archive.
find_package(RocksDB CONFIG QUIET)
if(TARGET RocksDB::rocksdb)
  target_link_libraries(cisdex PRIVATE cisdex::store RocksDB::rocksdb)
endif()
target_link_options(cisdex PRIVATE LINKER:--as-needed LINKER:--gc-sections)

add_executable(embed_example embed/main.cpp)
cisdex_configure(embed_example)
target_link_libraries(embed_example PRIVATE cisdex::query)

if(CISDEX_BENCHMARKS)
  find_package(SQLite3 REQUIRED)
  file(GLOB programs CONFIGURE_DEPENDS bench/*.cpp)
  foreach(source ${programs})
    cmake_path(GET source STEM name)
    add_executable(bench_${name} ${source})
    cisdex_configure(bench_${name})
    set_target_properties(bench_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_link_libraries(bench_${name} PRIVATE cisdex::builder cisdex::query SQLite::SQLite3)
  endforeach()
endif()
