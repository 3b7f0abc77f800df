# The CMake package, the pkg-config files, and the .deb and tarball.

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/anima)

# anima_pkg_config(NAME DESCRIPTION LIBS REQUIRES): paths are relative, so the prefix can be moved.
# The variable `private` holds any lines for static linking.
function(anima_pkg_config name description libs requires)
  set(here ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
  file(RELATIVE_PATH to_include ${here} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  list(TRANSFORM without_definitions PREPEND " -D")
  list(JOIN without_definitions "" definitions)
  configure_file(cmake/anima.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(libs -lanima)
set(left_out "")
install(TARGETS anima EXPORT anima-targets)
if(ANIMA_ASSET)
  set(libs "-lanima_asset ${libs}")
  install(TARGETS anima_asset EXPORT anima-targets)
else()
  list(APPEND left_out REGEX "/anima/asset(\\.hpp)?$" EXCLUDE)
endif()
if(ANIMA_C)
  install(TARGETS anima_c_static EXPORT anima-targets)
else()
  list(APPEND left_out REGEX "/anima/anima\\.h$" EXCLUDE)
endif()
if(TARGET anima_c)
  install(TARGETS anima_c EXPORT anima-targets)
  install(FILES ${PROJECT_BINARY_DIR}/installed/anima.lua DESTINATION ${anima_lua_folder})
endif()
if(ANIMA_TOOLS)
  install(TARGETS anima_cli EXPORT anima-targets)
endif()
install(EXPORT anima-targets NAMESPACE anima:: DESTINATION ${package_folder})

if(ANIMA_SDL)
  install(TARGETS anima_sdl EXPORT anima-sdl-targets)
  install(EXPORT anima-sdl-targets NAMESPACE anima:: DESTINATION ${package_folder})
  anima_pkg_config(anima-sdl "Anima through SDL2" -lanima_sdl "anima sdl2")
else()
  list(APPEND left_out REGEX "/anima/sdl(\\.hpp)?$" EXCLUDE)
endif()

set(requires ${anima_asset_modules})
if(ANIMA_LINKS_HIGHWAY)
  list(APPEND requires libhwy)
endif()
list(JOIN requires " " requires)
anima_pkg_config(anima ${PROJECT_DESCRIPTION} ${libs} "${requires}")
if(ANIMA_C)
  list(TRANSFORM anima_cxx_libraries PREPEND -l OUTPUT_VARIABLE cxx_libs)
  list(JOIN cxx_libs " " cxx_libs)
  set(private "Requires.private: ${requires}\nLibs.private: ${libs} ${cxx_libs}")
  anima_pkg_config(anima-c "Anima for C" -lanima_c "")
endif()

install(DIRECTORY include/anima TYPE INCLUDE ${left_out})
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Code and fonts from these are compiled in, and their licences ask to travel with them.
foreach(package libtomlplusplus-dev libcli11-dev nlohmann-json3-dev libstb-dev libjs-codemirror fonts-dejavu-core
                fonts-tuffy)
  if(ANIMA_ASSET AND EXISTS /usr/share/doc/${package}/copyright)
    install(FILES /usr/share/doc/${package}/copyright
            DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses RENAME ${package})
  endif()
endforeach()

configure_package_config_file(cmake/anima-config.cmake.in anima-config.cmake
                              INSTALL_DESTINATION ${package_folder} NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(anima-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/anima-config.cmake
              ${PROJECT_BINARY_DIR}/anima-config-version.cmake DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "The Anima maintainers")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
      "Motion, figures and sounds as small text files: the C++ libraries and the anima program.")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libsdl2-dev)
  # What a game needs to link the static libraries.
  set(depends "")
  if(ANIMA_LINKS_HIGHWAY)
    list(APPEND depends libhwy-dev)
  endif()
  if(anima_asset_modules)
    list(TRANSFORM anima_asset_modules REPLACE "^(lib)?([a-z]+)[0-9]*$" "lib\\2-dev"
         OUTPUT_VARIABLE packages)
    list(TRANSFORM packages REPLACE "^libzlib-dev$" zlib1g-dev)
    list(APPEND depends pkg-config ${packages})
  endif()
  list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
  include(CPack)
endif()
