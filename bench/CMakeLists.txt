# Rivals get each flag that makes the runtime's arithmetic faster.
if(NOT MSVC)
  add_compile_options(-fno-math-errno)
endif()

add_library(bench_support STATIC measure.cpp)
anima_target(bench_support)
target_include_directories(bench_support PUBLIC .)

# anima_bench(NAME [LIBRARY...]): NAME_bench, a program of this folder's .cpp files. Its first
# argument is the benchmark to run; scripts/bench says which program holds which.
function(anima_bench name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_bench ${sources})
  anima_target(${name}_bench)
  target_link_libraries(${name}_bench PRIVATE bench_support anima ${ARGN})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
