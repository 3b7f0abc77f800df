anima_test(studio anima_studio)
anima_node_tests(studio)
