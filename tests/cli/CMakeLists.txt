anima_node_tests(cli)
