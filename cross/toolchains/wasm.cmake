# WebAssembly with Debian's clang and WASI libraries. They are a far smaller install than
# Emscripten, and the module needs no glue code.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_FLAGS_INIT "-fno-exceptions -fno-rtti -mbulk-memory -mnontrapping-fptoint")
set(CMAKE_EXECUTABLE_SUFFIX_CXX .wasm)
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
