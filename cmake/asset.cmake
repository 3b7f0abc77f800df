# anima::asset: TOML, the built-in library and files.

# Only toml++'s headers are used, so that we choose its options and nothing more is linked.
find_path(ANIMA_TOML_INCLUDE toml++/toml.h REQUIRED)

anima_sources(sources asset)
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
