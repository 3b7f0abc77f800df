cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(anima REQUIRED)

add_executable(game first_frame.c)
target_link_libraries(game PRIVATE anima::c)

add_executable(static_game first_frame.c)
target_link_libraries(static_game PRIVATE anima::c_static)
