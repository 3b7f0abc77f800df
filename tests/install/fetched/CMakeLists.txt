cmake_minimum_required(VERSION 3.21)
project(game CXX)

include(FetchContent)
FetchContent_Declare(anima GIT_REPOSITORY ${ANIMA_URL} GIT_TAG main)
FetchContent_MakeAvailable(anima)

add_executable(game in_a_game.cpp)
target_link_libraries(game PRIVATE anima::anima)
