set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
# Single-precision hardware only, as on the smaller M7 parts.
set(CMAKE_CXX_FLAGS_INIT "-mcpu=cortex-m7 -mthumb -mfloat-abi=hard -mfpu=fpv5-sp-d16 \
-fno-exceptions -fno-rtti -fno-threadsafe-statics -ffunction-sections -fdata-sections \
--specs=nano.specs -Wno-psabi")
set(CMAKE_EXE_LINKER_FLAGS_INIT -flto-partition=one)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "")
set(CMAKE_BUILD_TYPE MinSizeRel CACHE STRING "")
set(ANIMA_SIMD OFF CACHE BOOL "")
