anima_test(asset anima_asset count_allocations)
set_source_files_properties(font/text_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            "ANIMA_DEJAVU=\"${ANIMA_FONT}\";ANIMA_TUFFY=\"${ANIMA_TUFFY}\"")
anima_node_tests(asset)

find_file(ANIMA_TEST_OTF Cantarell-Regular.otf DOC "A font of PostScript outlines, for the tests"
          PATH_SUFFIXES opentype/cantarell cantarell PATHS /usr/share/fonts)

# This object takes the place of all that anima_asset has for fonts.
add_executable(asset_without_fonts_test without_fonts/refusal_test.cpp
                                        ${PROJECT_SOURCE_DIR}/src/asset/font/without_fonts.cpp)
anima_target(asset_without_fonts_test)
target_link_libraries(asset_without_fonts_test PRIVATE test_support anima_asset)
add_dependencies(unit_tests asset_without_fonts_test)
add_test(NAME asset.without_fonts COMMAND asset_without_fonts_test)
set_tests_properties(asset.without_fonts PROPERTIES LABELS unit)
