find_package(Qt5 CONFIG REQUIRED COMPONENTS Core)

anima_bench(tween Qt5::Core)
