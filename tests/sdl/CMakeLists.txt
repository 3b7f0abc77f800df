anima_test(sdl anima::asset anima::sdl count_allocations)
