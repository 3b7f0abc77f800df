# The anima program. Its parts are libraries only so that tests can link them.

find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(PNG REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cgif REQUIRED IMPORTED_TARGET cgif)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp libwebpmux)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
# cpp-httplib comes with a CMake package from most places, and with a pkg-config file from Debian.
find_package(httplib CONFIG QUIET)
if(NOT TARGET httplib::httplib)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()
find_path(ANIMA_STB_INCLUDE stb/stb_rect_pack.h REQUIRED)
find_file(ANIMA_FONT DejaVuSans.ttf REQUIRED DOC "The TrueType font of labels"
          PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF
          PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts ~/Library/Fonts)

function(anima_part folder)
  anima_sources(sources ${folder})
  anima_unite(sources)
  add_library(anima_${folder} STATIC ${sources})
  anima_target(anima_${folder})
  target_link_libraries(anima_${folder} PUBLIC anima_asset nlohmann_json::nlohmann_json
                        Threads::Threads ${ARGN})
endfunction()

anima_part(check)

anima_part(export PNG::PNG PkgConfig::cgif PkgConfig::webp PkgConfig::utf8proc)
target_include_directories(anima_export SYSTEM PRIVATE ${ANIMA_STB_INCLUDE})
cmake_path(GET ANIMA_FONT PARENT_PATH font_folder)
anima_embed(anima_export font_files ${font_folder} ${ANIMA_FONT})

anima_part(studio anima_check anima_export httplib::httplib)
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/*)
anima_embed(anima_studio web_files ${PROJECT_SOURCE_DIR}/web ${pages})
find_path(ANIMA_CODEMIRROR lib/codemirror.js REQUIRED DOC "The folder of CodeMirror 5"
          PATH_SUFFIXES javascript/codemirror nodejs/codemirror node_modules/codemirror
          PATHS /usr/share /usr/local/share /usr/lib /usr/local/lib NO_CMAKE_FIND_ROOT_PATH)
set(editor lib/codemirror.js lib/codemirror.css mode/toml/toml.js)
list(TRANSFORM editor PREPEND ${ANIMA_CODEMIRROR}/)
anima_embed(anima_studio codemirror_files ${ANIMA_CODEMIRROR} ${editor})

anima_sources(sources cli)
anima_unite(sources)
add_executable(anima_cli ${sources})
anima_target(anima_cli)
set_target_properties(anima_cli PROPERTIES OUTPUT_NAME anima EXPORT_NAME cli)
target_link_libraries(anima_cli PRIVATE anima_studio CLI11::CLI11)
set_source_files_properties(src/cli/main.cpp PROPERTIES
                            COMPILE_DEFINITIONS ANIMA_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # The parser runs once, and optimising it is a good part of the build's time.
  set_source_files_properties(src/cli/main.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()
