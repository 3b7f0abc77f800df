anima_test(check anima_check)
anima_node_tests(check)
