anima_node_tests(golden)
