find_package(nlohmann_json CONFIG REQUIRED)

anima_test(motion count_allocations nlohmann_json::nlohmann_json)
anima_node_tests(motion)
