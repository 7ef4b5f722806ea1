# Compiler settings for every target of the project.
function(cisdex_configure target)
  # Without contraction, scalar and SIMD code round alike and give the same stored codes.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -ffp-contract=off
                         -fno-math-errno $<$<BOOL:${CISDEX_WERROR}>:-Werror>)
  target_compile_definitions(${target} PRIVATE CISDEX_VERSION="${PROJECT_VERSION}")
endfunction()

# Lets `target` and whatever links it write #include "<folder>/file.hpp" for the current folder.
# The include path holds a link to that one folder, so an include against the layering fails.
function(cisdex_expose_folder target)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(root ${CMAKE_CURRENT_BINARY_DIR}/root)
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# Makes the static library cisdex::<name> from every source file under the current folder.
function(cisdex_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(cisdex_${name} STATIC ${sources})
  add_library(cisdex::${name} ALIAS cisdex_${name})
  set_target_properties(cisdex_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(cisdex_${name} PUBLIC cxx_std_20)
  target_compile_options(cisdex_${name} PRIVATE -fno-semantic-interposition)
  cisdex_configure(cisdex_${name})
  cisdex_expose_folder(cisdex_${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(cisdex_${name} PUBLIC
                               $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  endif()
endfunction()
