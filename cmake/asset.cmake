# anima::asset: TOML, the built-in library and files.

# Only toml++'s headers are used, so that we choose its options and nothing more is linked.
find_path(ANIMA_TOML_INCLUDE toml++/toml.h REQUIRED)

anima_sources(sources asset)
list(FILTER sources EXCLUDE REGEX "/asset/font/[a-z_]+\\.cpp$")
set(importer_sources "/asset/import/(svg|lottie|archive)/")
list(FILTER sources EXCLUDE REGEX ${importer_sources})
anima_unite(sources)
add_library(anima_asset STATIC ${sources})
add_library(anima::asset ALIAS anima_asset)
anima_target(anima_asset)
set_target_properties(anima_asset PROPERTIES EXPORT_NAME asset POSITION_INDEPENDENT_CODE ON)
target_include_directories(anima_asset SYSTEM PRIVATE ${ANIMA_TOML_INCLUDE})
target_link_libraries(anima_asset PUBLIC anima)

# anima_asset_uses(NAME MODULE...): links those pkg-config modules if they are all there, and says
# so in NAME_FOUND. What is installed then asks for them too.
find_package(PkgConfig QUIET)
set(anima_asset_modules "")
function(anima_asset_uses name)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET GLOBAL ${ARGN})
  endif()
  if(${name}_FOUND)
    target_link_libraries(anima_asset PRIVATE $<BUILD_INTERFACE:PkgConfig::${name}>)
    target_link_libraries(anima_asset INTERFACE
                          $<INSTALL_INTERFACE:$<LINK_ONLY:PkgConfig::anima_asset_modules>>)
    set(anima_asset_modules ${anima_asset_modules} ${ARGN} PARENT_SCOPE)
  endif()
endfunction()

file(GLOB_RECURSE builtin CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/library/*.toml)
anima_embed(anima_asset builtin_files ${PROJECT_SOURCE_DIR}/library ${builtin})

# Fonts are optional. Without them a file that has text is refused, and built-in figures lose theirs.
option(ANIMA_FONTS "Read fonts, if FreeType, HarfBuzz and Tuffy are there" ON)
if(ANIMA_FONTS AND NOT "text" IN_LIST ANIMA_WITHOUT)
  find_path(ANIMA_TUFFY Tuffy_Bold.ttf DOC "The folder of Tuffy.ttf and Tuffy_Bold.ttf"
            PATH_SUFFIXES truetype/tuffy tulrich-tuffy-fonts tuffy TTF
            PATHS /usr/share/fonts /usr/local/share/fonts /Library/Fonts ~/Library/Fonts)
  if(ANIMA_TUFFY)
    anima_asset_uses(anima_fonts freetype2 harfbuzz)
  endif()
  if(NOT anima_fonts_FOUND)
    message(WARNING "FONTS WERE NOT FOUND: Anima will refuse files that have text. Install pkg-config, "
                    "libfreetype-dev, libharfbuzz-dev and fonts-tuffy, or pass -DANIMA_FONTS=OFF.")
  endif()
else()
  set(anima_fonts_FOUND FALSE)
endif()
anima_sources(sources asset/font)
if(anima_fonts_FOUND)
  list(FILTER sources EXCLUDE REGEX "/without_fonts\\.cpp$")
  anima_embed(anima_asset builtin_faces ${ANIMA_TUFFY} ${ANIMA_TUFFY}/Tuffy.ttf
              ${ANIMA_TUFFY}/Tuffy_Bold.ttf)
else()
  list(FILTER sources INCLUDE REGEX "/without_fonts\\.cpp$")
endif()
anima_unite(sources)
target_sources(anima_asset PRIVATE ${sources})

# So are the importers. Without them `art` is refused, and so is whatever `anima import` is given.
option(ANIMA_IMPORTERS "Read SVG and Lottie, if their libraries are there" ON)
if(ANIMA_IMPORTERS)
  find_path(ANIMA_JSON_INCLUDE nlohmann/json.hpp)
  if(ANIMA_JSON_INCLUDE)
    anima_asset_uses(anima_importers pugixml libzip zlib)
  endif()
  if(NOT anima_importers_FOUND)
    message(WARNING "IMPORTERS WERE NOT FOUND: Anima will refuse SVG and Lottie files. Install "
                    "pkg-config, libpugixml-dev, libzip-dev, zlib1g-dev and nlohmann-json3-dev, or "
                    "pass -DANIMA_IMPORTERS=OFF.")
  endif()
endif()
if(ANIMA_IMPORTERS AND anima_importers_FOUND)
  anima_sources(sources asset/import)
  list(FILTER sources INCLUDE REGEX ${importer_sources})
  anima_unite(sources)
  target_sources(anima_asset PRIVATE ${sources})
  target_include_directories(anima_asset SYSTEM PRIVATE ${ANIMA_JSON_INCLUDE})
  set_source_files_properties(src/asset/import/read_drawing.cpp
                              ${CMAKE_CURRENT_BINARY_DIR}/rooms/asset/import.cpp
                              PROPERTIES COMPILE_DEFINITIONS ANIMA_HAS_IMPORTERS)
endif()
