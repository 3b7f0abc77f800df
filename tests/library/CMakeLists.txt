anima_test(library anima_asset count_allocations)
target_sources(library_test PRIVATE ../figure/model.cpp)
anima_node_tests(library)
