# anima::anima, the runtime.

set(ANIMA_HIGHWAY_HEADERS "" CACHE PATH
    "For a target with no Highway library: a folder that holds hwy/. The compiler's flags then pick the kernel")

if(ANIMA_SIMD AND ANIMA_HIGHWAY_HEADERS)
  set(ANIMA_HAS_HIGHWAY ON)
elseif(ANIMA_SIMD)
  if(NOT TARGET hwy::hwy)
    find_package(hwy CONFIG QUIET)
  endif()
  if(TARGET hwy::hwy)
    set(ANIMA_HAS_HIGHWAY ON)
    set(ANIMA_LINKS_HIGHWAY ON)
  else()
    message(WARNING "HIGHWAY WAS NOT FOUND: Anima will use its plain kernels and run several times "
                    "slower. Install it (libhwy-dev), or pass -DANIMA_SIMD=OFF if that is intended.")
  endif()
endif()

set(features constraints machines strokes masks morphs text live_sound)
# For each feature, patterns of the sources that are left out with it.
# The animator is what runs machines, and most of their cost.
set(machines_sources "/figure/animator/" "/add_animator\\.cpp$")
set(strokes_sources "/shape/stroke/")
set(masks_sources "/render/layers/" "/render/mesh/effects/" "/list/(steps|placed_gradient)\\.cpp$")
set(morphs_sources "/shape/morph/")
set(text_sources "/shape/text/" "/(add_text|text_overrides|text_records)\\.cpp$")
set(live_sound_sources "/sound/live/" "/(signed_cues|state_sounds|live_records)\\.cpp$")
# Strokes and morphs both need these.
set(path_sources "/shape/path/" "/add_path\\.cpp$")
# Those two, masks and text all need these.
set(look_sources "/figure/look/" "/(look_painter|body_painter|look_records)\\.cpp$")

set(ANIMA_WITHOUT "" CACHE STRING "Features to leave out of the runtime, a list of: ${features}")
set(without_definitions "")
foreach(feature IN LISTS ANIMA_WITHOUT)
  if(NOT feature IN_LIST features)
    list(JOIN features ", " choices)
    message(FATAL_ERROR "ANIMA_WITHOUT has no feature called \"${feature}\"; they are: ${choices}")
  endif()
  string(TOUPPER ANIMA_WITHOUT_${feature} definition)
  list(APPEND without_definitions ${definition})
endforeach()
if(NOT ANIMA_ASSET)
  list(APPEND without_definitions ANIMA_PACKS_ONLY)
endif()

anima_sources(sources core ease motion stage shape sound figure render library)
if(NOT ANIMA_HAS_HIGHWAY)
  list(FILTER sources EXCLUDE REGEX "_hwy\\.cpp$")
endif()
set(left_out ${ANIMA_WITHOUT})
if("strokes" IN_LIST left_out AND "morphs" IN_LIST left_out)
  list(APPEND left_out path)
  if("masks" IN_LIST left_out AND "text" IN_LIST left_out)
    list(APPEND left_out look)
  endif()
endif()
foreach(feature IN LISTS left_out)
  foreach(pattern IN LISTS ${feature}_sources)
    list(FILTER sources EXCLUDE REGEX "${pattern}")
  endforeach()
endforeach()

anima_unite(sources)
add_library(anima STATIC ${sources})
add_library(anima::anima ALIAS anima)
anima_target(anima)
target_include_directories(anima PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                        $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
# Public, so that all code that shares a header with the runtime sees the same types.
target_compile_definitions(anima PUBLIC ${without_definitions})
if(NOT CMAKE_SYSTEM_NAME MATCHES "Generic|Emscripten")
  set_target_properties(anima PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
if(NOT MSVC)
  target_compile_options(anima PRIVATE -fno-exceptions -fno-rtti -fno-math-errno
                         -fvisibility=hidden -ffunction-sections -fdata-sections)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # -Os leaves these on, and each trades bytes for speed.
  target_compile_options(anima PRIVATE $<$<CONFIG:MinSizeRel>:-fno-caller-saves -fno-tree-sink
                         -fno-move-loop-invariants -fno-tree-loop-im -fno-partial-inlining
                         -fno-schedule-insns -fno-schedule-insns2 -fno-tree-pre>)
endif()
if(ANIMA_LINKS_HIGHWAY)
  target_link_libraries(anima PRIVATE hwy::hwy)
elseif(ANIMA_HAS_HIGHWAY)
  target_include_directories(anima SYSTEM PRIVATE ${ANIMA_HIGHWAY_HEADERS})
  target_compile_definitions(anima PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
