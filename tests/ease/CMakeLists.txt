anima_test(ease $<TARGET_NAME_IF_EXISTS:hwy::hwy>)
target_include_directories(ease_test PRIVATE .)
