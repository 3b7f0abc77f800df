# anima::sdl: a draw list, a mixer and haptics through SDL2.

anima_sources(sources sdl)
if(NOT TARGET SDL2::SDL2)
  find_package(SDL2 2.0.18 CONFIG REQUIRED)
endif()
add_library(anima_sdl STATIC ${sources})
add_library(anima::sdl ALIAS anima_sdl)
anima_target(anima_sdl)
set_target_properties(anima_sdl PROPERTIES EXPORT_NAME sdl POSITION_INDEPENDENT_CODE ON)
target_link_libraries(anima_sdl PUBLIC anima SDL2::SDL2)
