# The module's heap and vector, built for this machine. `./dev web --test` runs the *.test.js files.
anima_test(web)
target_include_directories(web_test PRIVATE ${PROJECT_SOURCE_DIR}/bindings/web)
