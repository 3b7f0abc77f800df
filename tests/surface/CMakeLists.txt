# Programs written against the released names. Add to them; a change that needs one edited is a break.
anima_test(surface anima_asset anima_sdl)
anima_node_tests(surface)
