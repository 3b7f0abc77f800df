find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

anima_test(render anima_asset count_allocations PkgConfig::CAIRO)
