find_package(PkgConfig REQUIRED)
pkg_check_modules(RLOTTIE REQUIRED IMPORTED_TARGET rlottie)

anima_bench(lottie anima_asset PkgConfig::RLOTTIE)
target_compile_definitions(
  lottie_bench PRIVATE ANIMA_SAMPLES="${PROJECT_SOURCE_DIR}/node_modules/lottie-web/test/animations")
