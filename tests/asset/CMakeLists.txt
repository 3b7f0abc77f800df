anima_test(asset anima_asset)
anima_node_tests(asset)
