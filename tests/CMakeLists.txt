find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
find_program(ANIMA_NODE NAMES node nodejs REQUIRED)
include(GoogleTest)

option(ANIMA_SANITIZED "The whole build is under AddressSanitizer" OFF)

add_library(test_support STATIC support/files.cpp support/kernels.cpp)
anima_target(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC anima GTest::gtest_main GTest::gmock rapidcheck
                      $<TARGET_NAME_IF_EXISTS:hwy::hwy>)
set_source_files_properties(support/files.cpp PROPERTIES
                            COMPILE_DEFINITIONS ANIMA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Replaces operator new, so only the programs that count allocations link it.
add_library(count_allocations OBJECT support/allocations.cpp)
anima_target(count_allocations)

# The engine is optimised, and optimising the tests too would take longer than it saves. They share
# one precompiled header, so all of them have this library's flags.
target_compile_options(test_support PUBLIC -O0)
if(ANIMA_UNITY)
  set(headers algorithm chrono cmath filesystem functional map memory optional random set span string
              unordered_map variant vector gmock/gmock.h gtest/gtest.h)
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(test_support PRIVATE ${headers})
endif()

# The GoogleTest programs alone, which is all that `./dev sanitize` builds.
add_custom_target(unit_tests)

# anima_test(NAME [LIBRARY...]): NAME_test, a GoogleTest program of the .cpp files in this folder and
# in its rooms. A room is a folder that src/NAME has too; any other holds a program of its own.
function(anima_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB nested CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
  foreach(source IN LISTS nested)
    cmake_path(GET source PARENT_PATH room)
    if(IS_DIRECTORY ${PROJECT_SOURCE_DIR}/src/${name}/${room})
      list(APPEND sources ${source})
    endif()
  endforeach()
  add_executable(${name}_test ${sources})
  anima_target(${name}_test)
  target_link_libraries(${name}_test PRIVATE test_support ${ARGN})
  if(ANIMA_UNITY)
    target_precompile_headers(${name}_test REUSE_FROM test_support)
  endif()
  add_dependencies(unit_tests ${name}_test)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
                       DISCOVERY_TIMEOUT 60 PROPERTIES LABELS unit)
endfunction()

# anima_node_tests(NAME): the *.test.js files below here, run by node with the program in $ANIMA.
function(anima_node_tests name)
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS *.test.js)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM stem)
    add_test(NAME ${name}.${stem} COMMAND ${ANIMA_NODE} --test-reporter=spec ${script})
    set_tests_properties(${name}.${stem} PROPERTIES ENVIRONMENT
                         "ANIMA=$<TARGET_FILE:anima_cli>;ANIMA_BUILD=${PROJECT_BINARY_DIR}")
  endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
