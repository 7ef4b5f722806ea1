find_package(Boost REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(HTSLIB REQUIRED IMPORTED_TARGET htslib)
pkg_check_modules(HIGHWAY REQUIRED IMPORTED_TARGET libhwy)
find_library(BIGWIG_LIBRARY BigWig REQUIRED)
find_path(BIGWIG_INCLUDE_DIR bigWig.h PATH_SUFFIXES libbigwig REQUIRED)

cisdex_layer(builder)
target_link_libraries(cisdex_builder
  PUBLIC cisdex::store fmt::fmt TBB::tbb PkgConfig::HTSLIB PkgConfig::HIGHWAY Eigen3::Eigen
  PRIVATE Boost::headers nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
target_include_directories(cisdex_builder SYSTEM PUBLIC ${BIGWIG_INCLUDE_DIR})

# libBigWig is loaded when needed (see io/bigwig_library.hpp), by the name of its major version.
file(REAL_PATH ${BIGWIG_LIBRARY} bigwig)
cmake_path(GET bigwig FILENAME bigwig)
string(REGEX REPLACE "(\\.so\\.[0-9]+).*" "\\1" bigwig ${bigwig})
set_source_files_properties(io/bigwig_library.cpp PROPERTIES
                            COMPILE_DEFINITIONS CISDEX_BIGWIG_LIBRARY="${bigwig}")
