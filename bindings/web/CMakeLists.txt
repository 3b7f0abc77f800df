# anima.wasm, for `./dev web`: the functions of the C API that exports.txt names, and what they need.
cmake_minimum_required(VERSION 3.21)
project(anima_web CXX)

set(ANIMA_C ON)
set(ANIMA_SIMD OFF)
set(ANIMA_UNITY ON)
add_compile_options(-Oz -flto -DNDEBUG)
add_subdirectory(../.. anima EXCLUDE_FROM_ALL)

# The rasteriser is most of a frame. Built for speed it costs 2 KB, where Highway's kernel costs 21.
set(rooms ${CMAKE_CURRENT_BINARY_DIR}/anima/rooms/render)
set_source_files_properties(${rooms}/kernels.cpp ${rooms}/raster.cpp TARGET_DIRECTORY anima
                            PROPERTIES COMPILE_OPTIONS "-O2;-msimd128")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS exports.txt)
file(STRINGS exports.txt exported)
list(APPEND exported malloc free)
list(TRANSFORM exported PREPEND LINKER:--export=)

add_executable(linked no_system.cpp)
target_link_libraries(linked PRIVATE anima::c_static)
# The code generator calls these, after the link-time optimiser has dropped what nothing calls.
target_compile_options(linked PRIVATE -fno-lto)
# Large functions compress badly, so nothing more is inlined here, or by wasm-opt: that saves a tenth.
target_link_options(linked PRIVATE -flto -mexec-model=reactor LINKER:-mllvm=-inline-threshold=-15000
                    LINKER:-mllvm=-enable-merge-functions
                    LINKER:-z,stack-size=524288 ${exported})

find_program(WASM_OPT wasm-opt REQUIRED)
add_custom_command(OUTPUT anima.wasm DEPENDS linked
                   COMMAND ${WASM_OPT} $<TARGET_FILE:linked> -o anima.wasm --strip-debug -Oz
                           --zero-filled-memory --low-memory-unused
                           --one-caller-inline-max-function-size 20 --strip-producers --strip-target-features)
add_custom_target(runtime ALL DEPENDS anima.wasm)

get_directory_property(anima_VERSION DIRECTORY ../.. DEFINITION PROJECT_VERSION)
get_directory_property(anima_DESCRIPTION DIRECTORY ../.. DEFINITION PROJECT_DESCRIPTION)
configure_file(package.json.in package.json @ONLY)
