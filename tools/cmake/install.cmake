# The command, the query library with its CMake and pkg-config files, and the .deb.
include(CMakePackageConfigHelpers)

install(TARGETS cisdex_query cisdex_store cisdex_schema EXPORT cisdex)
install(DIRECTORY schema/include/cisdex query/include/cisdex TYPE INCLUDE)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/cisdex)
install(EXPORT cisdex NAMESPACE cisdex:: FILE cisdexTargets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(cisdexConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES tools/cmake/cisdexConfig.cmake ${PROJECT_BINARY_DIR}/cisdexConfigVersion.cmake
        DESTINATION ${package_dir})

# Paths are relative to the .pc file, so the tree can be installed under any prefix.
file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(tools/cmake/cisdex.pc.in cisdex.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/cisdex.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(CISDEX_TOOLS)
  install(TARGETS cisdex)
  install(CODE "execute_process(COMMAND \"$<TARGET_FILE:cisdex>\" --man
                OUTPUT_FILE \"${PROJECT_BINARY_DIR}/cisdex.1\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${PROJECT_BINARY_DIR}/cisdex.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES README.md LICENSE TYPE DOC)
  install(DIRECTORY docs TYPE DOC)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The cisdex authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libbigwig0)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "librocksdb-dev, libsqlite3-dev, libfmt-dev, pkg-config")
include(CPack)
