find_package(Catch2 REQUIRED)

if(CISDEX_TOOLS)
  file(GLOB_RECURSE cases CONFIGURE_DEPENDS *_test.cpp)
  file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
  add_executable(cisdex_tests ${cases} ${support})
  add_dependencies(cisdex_tests cisdex)
  target_link_libraries(cisdex_tests PRIVATE cisdex::builder PkgConfig::CISDEX_ROCKSDB)
else()
  set(cases query/threads_test.cpp)
  add_executable(cisdex_tests ${cases} support/main.cpp)
endif()
cisdex_configure(cisdex_tests)
cisdex_expose_folder(cisdex_tests)
# The tests spend their time in the product, so they are compiled for a quick build.
target_compile_options(cisdex_tests PRIVATE -O0)
target_compile_definitions(cisdex_tests PRIVATE
  CISDEX_BINARY_DIR="${PROJECT_BINARY_DIR}" CISDEX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(cisdex_tests PRIVATE cisdex::query Catch2::Catch2)

# One CTest test per file, so that the cases of a file share their fixtures.
foreach(source ${cases})
  cmake_path(GET source STEM name)
  add_test(NAME ${name} COMMAND cisdex_tests --filenames-as-tags "[#${name}]")
endforeach()

if(NOT CISDEX_TOOLS)
  return()
endif()

# tools/fuzz.sh links and runs the harnesses. Compiling them here keeps them in step with the code.
file(GLOB harnesses CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
add_library(cisdex_harnesses OBJECT ${harnesses})
cisdex_configure(cisdex_harnesses)
cisdex_expose_folder(cisdex_harnesses)
target_compile_options(cisdex_harnesses PRIVATE -O0)
target_link_libraries(cisdex_harnesses PRIVATE cisdex::builder PkgConfig::CISDEX_ROCKSDB)
