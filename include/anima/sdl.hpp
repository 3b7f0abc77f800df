#pragma once

// Anima in an SDL2 game: a `Canvas` draws, a `Speaker` plays a mixer, and `Rumble` plays haptics.
// The window, the renderer, the controller and the loop stay yours.

#include <anima/anima.hpp>
#include <anima/sdl/canvas.hpp>
#include <anima/sdl/rumble.hpp>
#include <anima/sdl/speaker.hpp>
