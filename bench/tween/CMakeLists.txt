find_package(Qt5 CONFIG REQUIRED COMPONENTS Core)
find_path(ANIMA_TWEENY_HEADERS tweeny/tweeny.h REQUIRED)

anima_bench(tween Qt5::Core)
target_include_directories(tween_bench SYSTEM PRIVATE ${ANIMA_TWEENY_HEADERS})
