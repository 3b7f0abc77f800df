anima_node_tests(install)
