# Each NAME_fuzz.cpp is a libFuzzer program. scripts/fuzz runs it with seeds/NAME/ and NAME.dict.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  anima_target(${name})
  target_link_libraries(${name} PRIVATE anima_asset)
  target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()

# Tracing each comparison in the search for a misspelt word would take most of a fuzzer's time.
set_source_files_properties(${PROJECT_SOURCE_DIR}/src/core/text.cpp TARGET_DIRECTORY anima
                            PROPERTIES COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)
