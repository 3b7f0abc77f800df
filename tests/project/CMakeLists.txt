anima_node_tests(project)
