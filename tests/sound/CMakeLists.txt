anima_test(sound anima_asset count_allocations)
anima_node_tests(sound)
# Unoptimised, its Fourier transforms take most of these tests' time.
set_source_files_properties(listening.cpp PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
# An hour takes too long under the sanitizers, and a minute does for them.
set_source_files_properties(live_voice_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            ANIMA_SECONDS_HELD=$<IF:$<BOOL:${ANIMA_SANITIZED}>,60,3600>)

# ThreadSanitizer must see the mixer's own code, and cannot share a program with AddressSanitizer.
if(NOT ANIMA_SANITIZED AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  anima_sources(sources sound)
  list(FILTER sources EXCLUDE REGEX "_hwy\\.cpp$")
  foreach(name evaluator maths text time)
    list(APPEND sources ${PROJECT_SOURCE_DIR}/src/core/${name}.cpp)
  endforeach()
  list(FILTER sources EXCLUDE REGEX "/(render_voice|performance)\\.cpp$")
  anima_unite(sources)
  add_executable(sound_threads_test threads/two_threads.cpp ${sources})
  anima_target(sound_threads_test)
  target_include_directories(sound_threads_test PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_options(sound_threads_test PRIVATE -fsanitize=thread -O1 -g1 -UANIMA_HAS_HIGHWAY)
  target_link_options(sound_threads_test PRIVATE -fsanitize=thread)
  target_link_libraries(sound_threads_test PRIVATE Threads::Threads)

  # Older ThreadSanitizers cannot start under the wide address randomisation of newer kernels.
  execute_process(COMMAND setarch -R true RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
  if(refused EQUAL 0)
    set(launcher setarch -R)
  endif()
  add_test(NAME sound.threads COMMAND ${launcher} $<TARGET_FILE:sound_threads_test>)
endif()
