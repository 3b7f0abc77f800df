# The programs that `./dev cross` builds for each target. PACK_FOLDER holds their assets.
cmake_minimum_required(VERSION 3.21)
project(anima_cross CXX)

set(ANIMA_WERROR ON)
set(ANIMA_UNITY ON)
if(EMSCRIPTEN)
  add_compile_options(-msimd128)
  add_link_options(-sSINGLE_FILE -sEXIT_RUNTIME)
endif()
add_subdirectory(.. anima)

link_libraries(anima::anima)
add_library(figures OBJECT assets.cpp)
target_include_directories(figures PRIVATE ${PACK_FOLDER})
add_executable(scene scene.cpp $<TARGET_OBJECTS:figures>)
set(programs scene)
if(NOT ANIMA_WITHOUT)
  add_executable(features features.cpp assets.cpp)
  target_include_directories(features PRIVATE ${PACK_FOLDER}/features)
  list(APPEND programs features)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Generic)
  add_executable(empty empty.cpp)
  add_executable(tweens tweens.cpp)
  add_executable(handheld handheld.cpp $<TARGET_OBJECTS:figures>)
  # Every public function, used or not, and what the public templates call.
  add_executable(everything everything.cpp)
  add_custom_command(
    TARGET everything PRE_LINK
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/public_symbols $<TARGET_FILE:anima> >public_symbols.txt)
  target_link_options(everything PRIVATE @public_symbols.txt)

  foreach(program ${programs} empty tweens handheld everything)
    target_sources(${program} PRIVATE cortex_m7_start.cpp)
    target_link_options(${program} PRIVATE --specs=rdimon.specs -Wl,--gc-sections
                        -Wl,--section-start=.vectors=0,-u,vectors,-Ttext-segment=0x60000000)
  endforeach()
endif()
