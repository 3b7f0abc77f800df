cmake_minimum_required(VERSION 3.21)
project(game CXX)

add_subdirectory(anima)

add_executable(game in_a_game.cpp)
target_link_libraries(game PRIVATE anima::anima)
