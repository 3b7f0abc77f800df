find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt5 REQUIRED COMPONENTS Gui)
pkg_check_modules(AGG REQUIRED IMPORTED_TARGET libagg)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

anima_bench(render anima_asset PkgConfig::AGG PkgConfig::CAIRO Qt5::Gui Threads::Threads)
