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
  PRIVATE Boost::headers nlohmann_json::nlohmann_json ${BIGWIG_LIBRARY})
target_include_directories(cisdex_builder SYSTEM PRIVATE ${BIGWIG_INCLUDE_DIR})
