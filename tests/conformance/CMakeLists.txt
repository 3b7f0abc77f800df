find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET cairo)
pkg_check_modules(GLES REQUIRED IMPORTED_TARGET egl glesv2)

add_executable(draw_scenes draw_scenes.cpp opengl.cpp scenes.cpp ../render/picture.cpp)
anima_target(draw_scenes)
target_compile_options(draw_scenes PRIVATE -Og)
target_include_directories(draw_scenes PRIVATE ..)
target_link_libraries(draw_scenes PRIVATE anima_studio anima::sdl PkgConfig::CAIRO PkgConfig::GLES)

anima_node_tests(conformance)
