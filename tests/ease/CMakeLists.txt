anima_test(ease)
target_include_directories(ease_test PRIVATE .)
