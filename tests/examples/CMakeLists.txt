add_library(updraft_sitting STATIC sitting/screenshot.cpp sitting/sitting.cpp)
anima_target(updraft_sitting)
target_include_directories(updraft_sitting PUBLIC sitting)
target_link_libraries(updraft_sitting PUBLIC updraft_game)

anima_test(examples updraft_sitting)
anima_node_tests(examples)

# For scripts/pictures/updraft.
find_package(PNG REQUIRED)
add_executable(updraft_picture picture/main.cpp)
anima_target(updraft_picture)
target_link_libraries(updraft_picture PRIVATE updraft_sitting PNG::PNG)
