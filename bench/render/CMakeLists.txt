find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Qt5 REQUIRED COMPONENTS Gui)
pkg_check_modules(AGG REQUIRED IMPORTED_TARGET libagg)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)

anima_bench(render anima_asset PkgConfig::AGG PkgConfig::CAIRO Qt5::Gui Threads::Threads)
target_compile_definitions(
  render_bench PRIVATE ANIMA_ICONS="${PROJECT_SOURCE_DIR}/node_modules/@mdi/js/mdi.js"
                       ANIMA_LINE_ICONS="${PROJECT_SOURCE_DIR}/node_modules/lucide-static/icons")

# No distribution packages Blend2D. Put the prefix of a build of it in CMAKE_PREFIX_PATH.
find_package(blend2d CONFIG QUIET)
if(TARGET blend2d::blend2d)
  target_link_libraries(render_bench PRIVATE blend2d::blend2d)
  target_compile_definitions(render_bench PRIVATE ANIMA_HAS_BLEND2D)
endif()
