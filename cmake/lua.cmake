# The Lua module: bindings/lua as one file, with the C header's declarations in it.

file(GLOB parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/bindings/lua/*.lua)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
set(lua_parts "")
foreach(part IN LISTS parts)
  cmake_path(GET part STEM name)
  file(READ ${part} text)
  string(APPEND lua_parts "function parts.${name}(...)\n${text}end\n\n")
endforeach()

if(WIN32)
  set(library_file ${CMAKE_SHARED_LIBRARY_PREFIX}anima_c.dll)
  set(installed ${CMAKE_INSTALL_FULL_BINDIR})
  set(to_library ../bin)
else()
  set(library_file libanima_c.so.1)
  if(APPLE)
    set(library_file libanima_c.1.dylib)
  endif()
  set(installed ${CMAKE_INSTALL_FULL_LIBDIR})
  set(to_library ../lib)
endif()

# One copy finds the library in the build folder, and the other in the prefix.
configure_file(bindings/lua/anima.lua.in lua/anima.lua @ONLY)
set(anima_lua_folder ${CMAKE_INSTALL_DATADIR}/anima/lua)
file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_DATADIR}/anima/lua ${installed})
configure_file(bindings/lua/anima.lua.in installed/anima.lua @ONLY)
