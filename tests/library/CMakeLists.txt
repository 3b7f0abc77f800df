anima_test(library anima_asset count_allocations)
target_sources(library_test PRIVATE ../figure/model.cpp)
anima_node_tests(library)

# These take the place of the runtime's own.
anima_sources(sources library/pack)
anima_unite(sources)
add_executable(library_without_test without/refusal_test.cpp ${sources})
anima_target(library_without_test)
target_compile_options(library_without_test PRIVATE -Og)
target_compile_definitions(library_without_test PRIVATE ANIMA_WITHOUT_CONSTRAINTS ANIMA_WITHOUT_MACHINES
                           ANIMA_WITHOUT_STROKES ANIMA_WITHOUT_MASKS ANIMA_WITHOUT_MORPHS)
target_link_libraries(library_without_test PRIVATE test_support anima_asset)
add_dependencies(unit_tests library_without_test)
add_test(NAME library.without COMMAND library_without_test)
set_tests_properties(library.without PROPERTIES LABELS unit)
