anima_test(core)
