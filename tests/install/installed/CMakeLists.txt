cmake_minimum_required(VERSION 3.21)
project(game CXX)

find_package(anima REQUIRED)

add_executable(game in_a_game.cpp)
target_link_libraries(game PRIVATE anima::anima)

add_custom_command(OUTPUT moth.anima COMMAND anima::cli pack moth -o moth.anima)
add_custom_target(assets ALL DEPENDS moth.anima)

add_executable(live live.cpp)
target_link_libraries(live PRIVATE anima::asset anima::sdl)
