# anima::c and anima::c_static: the C API, over the runtime and, if it is built, anima::asset.

anima_sources(sources c)
anima_unite(sources)
add_library(anima_c_objects OBJECT ${sources})
anima_target(anima_c_objects)
target_compile_definitions(anima_c_objects PRIVATE ANIMA_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  target_compile_options(anima_c_objects PRIVATE -ffunction-sections -fdata-sections)
endif()
set(engine anima)
if(ANIMA_ASSET)
  set(engine anima_asset)
  target_compile_definitions(anima_c_objects PRIVATE ANIMA_C_HAS_ASSET)
endif()
target_link_libraries(anima_c_objects PRIVATE ${engine})

# anima_c_library(TARGET KIND): its users need no C++ compiler.
function(anima_c_library target kind)
  string(REPLACE anima_ "" exported ${target})
  add_library(${target} ${kind} $<TARGET_OBJECTS:anima_c_objects>)
  add_library(anima::${exported} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${exported} LINKER_LANGUAGE CXX)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE ${engine})
endfunction()

anima_c_library(anima_c_static STATIC)
set(anima_cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER anima_cxx_libraries INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES anima_cxx_libraries)
if(NOT WIN32)
  set_target_properties(anima_c_static PROPERTIES OUTPUT_NAME anima_c)
endif()

# The header's declarations, with no comment or directive.
set(header ${PROJECT_SOURCE_DIR}/include/anima/anima.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX REPLACE "/\\*[^*]*\\*+([^/*][^*]*\\*+)*/" "" text "${text}")
string(REGEX MATCH "typedef struct anima_context[^#]*" text "${text}")
string(REGEX REPLACE "\n[ \n]*\n" "\n" anima_c_declarations "${text}")

get_property(can_share GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT can_share)
  return()
endif()

set_target_properties(anima_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
anima_c_library(anima_c SHARED)
# The binary interface only grows, so its version stays 1.
set_target_properties(anima_c PROPERTIES SOVERSION 1
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(WIN32)
  string(REGEX MATCHALL "anima_[a-z0-9_]+\\(" functions "${anima_c_declarations}")
  string(REPLACE "(;" "\n" functions "${functions};")
  file(CONFIGURE OUTPUT anima_c.def CONTENT "EXPORTS\n${functions}")
  target_sources(anima_c PRIVATE ${PROJECT_BINARY_DIR}/anima_c.def)
elseif(APPLE)
  target_link_options(anima_c PRIVATE "LINKER:-exported_symbol,_anima_*" LINKER:-dead_strip)
else()
  file(CONFIGURE OUTPUT anima_c.map CONTENT "{ global: anima_*; local: *; };\n")
  target_link_options(anima_c PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/anima_c.map
                      LINKER:--gc-sections)
endif()
