-- What `require "anima"` gives.
local need = ...
local ffi = require "ffi"
local core, library, drawing = need "core", need "library", need "drawing"
local sound, motion = need "sound", need "motion"
local C, cx, check = core.C, core.cx, core.check

local anima = {
  version = ffi.string(C.anima_version()),
  C = C,
  context = cx,
  tweener = need "tweener",
  open_mixer = sound.open,
  stop_sounds = sound.stop_all,
}

local function offer(part, names)
  for name in names:gmatch "%S+" do anima[name] = part[name] end
end
offer(library, "load parse builtin from_pack")
offer(drawing, "picture path match_paths mask group rasterize build_mesh to_figure")
offer(sound, "source mix sounding add_bus set_bus duck")
offer(motion, "to from from_to by turn_to set shake punch delay call sequence parallel stagger")

-- The tweener of `play` and `update`.
anima.tweens = anima.tweener()

-- Plays a cue's sound, or a motion.
function anima.play(what, options)
  local class = getmetatable(what)
  if class == motion.class then return anima.tweens:play(what) end
  if type(class) ~= "table" or not class.animator then core.raise "play takes a cue or a motion" end
  return sound.play_cue(class, options)
end

function anima.update(step)
  library.follow()
  anima.tweens:update(step)
  sound.feed()
end

function anima.ease(ease, t) return check(C.anima_ease(cx, ease, t)) end

function anima.damp(value, target, half_life, step)
  return C.anima_damp(value, target, half_life, step or 1 / 60)
end

function anima.parse_color(value)
  local color = core.color(value)
  return color.r, color.g, color.b, color.a
end

-- A spring's fields are those of the C struct, and can be read and set.
local spring_of = core.struct("spring", "x y smooth_time bounce max_speed")

function anima.spring(options)
  local state = ffi.new("anima_spring", spring_of(options))
  state.target_x, state.target_y = state.x, state.y
  local spring = {}

  function spring.update(_, step, target_x, target_y)
    state.target_x, state.target_y = target_x or state.target_x, target_y or state.target_y
    check(C.anima_spring_update(cx, state, step))
    return state.x, state.y
  end

  function spring.settled(_, tolerance)
    return check(C.anima_spring_settled(cx, state, tolerance or 0.01)) ~= 0
  end

  return setmetatable(spring, { __index = state, __newindex = state })
end

return anima
