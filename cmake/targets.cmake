# What every target of this project has in common.

# anima_sources(OUT FOLDER...): the .cpp files in those folders of src/.
function(anima_sources out)
  list(TRANSFORM ARGN REPLACE "(.+)" "${anima_SOURCE_DIR}/src/\\1/*.cpp")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${out} ${found} PARENT_SCOPE)
endfunction()

# anima_unite(LIST): under ANIMA_UNITY, puts one file in the place of each room's sources, which GCC
# 12 compiles in about a third of their time. Names in anonymous namespaces must then differ within
# a room. CMake's own unity files hold absolute paths, so ccache could not share them.
function(anima_unite list)
  if(NOT ANIMA_UNITY)
    return()
  endif()
  # These set macros that every header must see, or have flags of their own. The files of core
  # and ease stay apart too, so that a game which uses only tweens links no parser.
  set(apart "(_hwy|/toml_parser|/cli/main|/src/(core|ease)/[a-z_0-9]+)\\.cpp$")
  set(units ${${list}})
  list(FILTER units INCLUDE REGEX ${apart})
  list(FILTER ${list} EXCLUDE REGEX ${apart})
  set(rooms "")
  foreach(source IN LISTS ${list})
    file(RELATIVE_PATH source ${anima_SOURCE_DIR}/src ${source})
    cmake_path(GET source PARENT_PATH room)
    list(APPEND rooms ${room})
    string(APPEND text_of_${room} "#include \"${source}\"\n")
  endforeach()
  list(REMOVE_DUPLICATES rooms)
  foreach(room IN LISTS rooms)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/rooms/${room}.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text_of_${room}}")
    list(APPEND units ${unit})
  endforeach()
  set(${list} ${units} PARENT_SCOPE)
endfunction()

# anima_target(TARGET): the language, the warnings and the private headers.
function(anima_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PRIVATE ${anima_SOURCE_DIR}/src)
  if(ANIMA_HAS_HIGHWAY)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)")
      # The kernels keep vectors in structs and arrays, which SVE forbids. Its machines have NEON too.
      set(disabled "(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
    else()
      # SSSE3 machines take the plain kernels, which keeps builds short and the library small.
      set(disabled HWY_SSSE3)
    endif()
    target_compile_definitions(${target} PRIVATE ANIMA_HAS_HIGHWAY HWY_DISABLED_TARGETS=${disabled})
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8)
    return()
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 raises these falsely inside std::string and std::optional (GCC bugs 105329, 80635).
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-stringop-overflow
                           -Wno-maybe-uninitialized -Wno-psabi)
  endif()
  if(ANIMA_UNITY)
    # In a room's unit a source sees the constants of those before it, and GCC takes it for a header.
    # The lint reads each source alone, with all of -Wshadow.
    target_compile_options(${target} PRIVATE -Wno-shadow
                           "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-subobject-linkage>")
  endif()
  if(ANIMA_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# anima_embed(TARGET FUNCTION BASE FILE...): defines anima::detail::FUNCTION(), which returns those
# files with their paths relative to BASE. See src/asset/io/embedded_file.hpp.
function(anima_embed target function base)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${function}.cpp)
  set(script ${anima_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DBASE=${base} "-DFILES=${ARGN}"
            -DOUTPUT=${source} -P ${script}
    DEPENDS ${script} ${ARGN}
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  if(NOT MSVC)
    set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
  endif()
endfunction()
