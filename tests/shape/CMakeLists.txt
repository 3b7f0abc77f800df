anima_test(shape)
anima_node_tests(shape)
