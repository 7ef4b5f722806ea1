include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(SQLite3)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(CISDEX_ROCKSDB REQUIRED QUIET IMPORTED_TARGET rocksdb)

include(${CMAKE_CURRENT_LIST_DIR}/cisdexTargets.cmake)
