if(NOT TARGET anima_c)
  return()
endif()

anima_test(c anima::c_static anima_asset count_allocations)
anima_node_tests(c)

# What the scene in each other language is held to.
add_executable(scene_in_cpp scene/scene.cpp)
anima_target(scene_in_cpp)
target_compile_options(scene_in_cpp PRIVATE -O0)
target_link_libraries(scene_in_cpp PRIVATE anima_asset)
