# anima.wasm, for `./dev web`: the functions of the C API that exports.txt names, and what they need.
cmake_minimum_required(VERSION 3.21)
project(anima_web CXX)

set(ANIMA_C ON)
set(ANIMA_SIMD OFF)
set(ANIMA_UNITY ON)
# These optimisations cost bytes, and make no frame faster.
set(llvm_options -disable-licm-promotion -disable-lsr -enable-load-pre=false -enable-pre=false)
list(TRANSFORM llvm_options PREPEND -mllvm=)
# A call takes few bytes here, so a function is less often worth inlining than LLVM supposes.
add_compile_options(-Oz -flto -DNDEBUG -fno-threadsafe-statics -fno-sized-deallocation
                    ${llvm_options} -mllvm=-inline-call-penalty=5)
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
# Large functions compress badly. So only a short one with a single caller, to which LLVM gives a
# bonus of 15,000, is inlined here or by wasm-opt: that saves a tenth.
list(APPEND llvm_options -mllvm=-inline-threshold=-14500 -mllvm=-enable-merge-functions)
list(TRANSFORM llvm_options PREPEND LINKER:)
target_link_options(linked PRIVATE -flto -mexec-model=reactor ${llvm_options}
                    LINKER:-z,stack-size=524288 ${exported})

find_program(WASM_OPT wasm-opt REQUIRED)
find_program(WASM_DIS wasm-dis REQUIRED)
find_program(NODE NAMES node nodejs REQUIRED)
set(order_functions ${CMAKE_CURRENT_SOURCE_DIR}/../../scripts/order_functions.js)
add_custom_command(
  OUTPUT anima.wasm
  DEPENDS linked ${order_functions}
  COMMAND ${WASM_OPT} $<TARGET_FILE:linked> -o optimised.wasm --strip-debug -Oz --converge
          --zero-filled-memory --low-memory-unused --one-caller-inline-max-function-size 40
  COMMAND ${WASM_DIS} optimised.wasm -o optimised.wat
  COMMAND ${NODE} ${order_functions} optimised.wat ordered.wat
  COMMAND ${WASM_OPT} ordered.wat -o anima.wasm --enable-simd --enable-bulk-memory --enable-sign-ext
          --enable-nontrapping-float-to-int --optimize-level=2 --shrink-level=2
          --generate-stack-ir --optimize-stack-ir)
add_custom_target(runtime ALL DEPENDS anima.wasm)

get_directory_property(anima_VERSION DIRECTORY ../.. DEFINITION PROJECT_VERSION)
get_directory_property(anima_DESCRIPTION DIRECTORY ../.. DEFINITION PROJECT_DESCRIPTION)
configure_file(package.json.in package.json @ONLY)
