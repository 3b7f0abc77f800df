anima_test(library anima_asset count_allocations)
target_sources(library_test PRIVATE ../figure/model.cpp)
anima_node_tests(library)

# These two objects take the place of the runtime's own.
set(pack ${PROJECT_SOURCE_DIR}/src/library/pack)
add_executable(library_without_test without/refusal_test.cpp ${pack}/figure_record.cpp
                                    ${pack}/read_pack.cpp)
anima_target(library_without_test)
target_compile_options(library_without_test PRIVATE -Og)
target_compile_definitions(library_without_test PRIVATE ANIMA_WITHOUT_CONSTRAINTS ANIMA_WITHOUT_MACHINES)
target_link_libraries(library_without_test PRIVATE test_support anima_asset)
add_dependencies(unit_tests library_without_test)
add_test(NAME library.without COMMAND library_without_test)
set_tests_properties(library.without PROPERTIES LABELS unit)
