anima_test(export anima_export)

find_package(PkgConfig REQUIRED)
pkg_check_modules(rlottie_player REQUIRED IMPORTED_TARGET rlottie)
pkg_check_modules(webp_player REQUIRED IMPORTED_TARGET libwebpdemux)
foreach(player rlottie_player webp_player)
  add_executable(${player} players/${player}.cpp)
  anima_target(${player})
  target_link_libraries(${player} PRIVATE PkgConfig::${player})
endforeach()

anima_node_tests(export)
