if(TARGET anima_c)
  anima_node_tests(lua)
endif()
