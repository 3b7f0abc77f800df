# Copy this folder anywhere, and build it against an installed Anima.
cmake_minimum_required(VERSION 3.21)
project(lamplight CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(anima REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(lamplight ${sources})
target_link_libraries(lamplight PRIVATE anima::asset anima::sdl)
target_compile_definitions(lamplight PRIVATE LAMPLIGHT_ASSETS="${PROJECT_SOURCE_DIR}/assets")
