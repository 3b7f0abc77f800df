# The examples, and the games Lamplight and Updraft. They see only Anima's public headers.

function(example_target target)
  anima_target(${target})
  set_target_properties(${target} PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(${target} PUBLIC ${ARGN})
endfunction()

# bake(HEADER [ARGUMENT...]): a pack as a C array, made when the examples are built.
function(bake header)
  add_custom_command(OUTPUT ${header} COMMAND anima_cli pack ${ARGN} -o ${header}
                     DEPENDS anima_cli VERBATIM)
  add_custom_target(bake_${header} DEPENDS ${header})
endfunction()

# example(NAME LIBRARY...): the program example_NAME, from NAME.cpp.
function(example name)
  add_executable(example_${name} ${name}.cpp)
  example_target(example_${name} ${ARGN})
endfunction()

example(tweens anima::anima)
example(one_bit anima::anima)
example(window anima::asset anima::sdl)
example(live_reload anima::asset anima::sdl)
example(voices anima::asset anima::sdl)
bake(hare.h hare)
add_dependencies(example_one_bit bake_hare.h)

add_subdirectory(lamplight)
anima_target(lamplight)
set_target_properties(lamplight PROPERTIES INCLUDE_DIRECTORIES "" UNITY_BUILD ${ANIMA_UNITY}
                      UNITY_BUILD_BATCH_SIZE 0)

# Updraft is a library and a main, so that a test can play it.
cmake_path(GET ANIMA_FONT PARENT_PATH font_folder)
find_file(UPDRAFT_FONT NAMES DejaVuSerif.ttf DejaVuSans.ttf HINTS ${font_folder} REQUIRED
          DOC "The TrueType font of the game")
file(GLOB sources CONFIGURE_DEPENDS updraft/*.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(updraft_game STATIC ${sources})
example_target(updraft_game anima::asset anima::sdl)
set_target_properties(updraft_game PROPERTIES UNITY_BUILD ${ANIMA_UNITY} UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(updraft_game SYSTEM PRIVATE ${ANIMA_STB_INCLUDE})
target_include_directories(updraft_game INTERFACE .)
target_compile_definitions(updraft_game PRIVATE UPDRAFT_FONT="${UPDRAFT_FONT}")
bake(figures.h)
add_dependencies(updraft_game bake_figures.h)

add_executable(updraft updraft/main.cpp)
example_target(updraft updraft_game)
