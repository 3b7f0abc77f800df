anima_test(asset anima_asset)
anima_node_tests(asset)

find_file(ANIMA_TEST_OTF Cantarell-Regular.otf DOC "A font of PostScript outlines, for the tests"
          PATH_SUFFIXES opentype/cantarell cantarell PATHS /usr/share/fonts)
