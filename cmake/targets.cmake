# What every target of this project has in common.

# anima_sources(OUT FOLDER...): the .cpp files in those folders of src/.
function(anima_sources out)
  list(TRANSFORM ARGN REPLACE "(.+)" "${anima_SOURCE_DIR}/src/\\1/*.cpp")
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${ARGN})
  set(${out} ${found} PARENT_SCOPE)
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
  if(ANIMA_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# anima_precompile(TARGET [HEADER...]): those headers and the larger standard ones, which saves a
# file about a fifth of its time with GCC 12. It would hide a missing #include, so the lint does
# without it.
function(anima_precompile target)
  if(ANIMA_PRECOMPILE)
    set(headers algorithm chrono cmath filesystem functional map memory optional set span string
                unordered_map unordered_set variant vector ${ARGN})
    list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
    target_precompile_headers(${target} PRIVATE ${headers})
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
