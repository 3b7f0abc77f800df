-- Animators, their layers and their cues.
local need = ...
local ffi = require "ffi"
local core, drawing, sound = need "core", need "drawing", need "sound"
local follow = need("library").follow
local C, cx, check, id_of, text = core.C, core.cx, core.check, core.id_of, core.text

local Animator, new_animator = core.class(C.anima_animator_destroy)

-- `updates` tells the cues of the latest update from earlier ones.
local function new(id, library)
  return new_animator(id, { library = library, updates = 0 })
end

core.actions(Animator, "anima_", [[set fire seek pause resume set_speed set_reduce_motion set_seed
  place aim show clear set_weight clear_paint clear_text detach]])
core.numbers(Animator, "anima_", "input speed seed opacity")
core.questions(Animator, "anima_", "done paused reduce_motion")
core.lists(Animator, C.anima_animator_name, "clips parts inputs triggers paints constraints layers")

local cue_struct = core.struct("cue", "")

local function cue_at(self, index)
  local c = cue_struct()
  check(C.anima_get_cue(cx, self.id, index, c))
  local haptic = c.pulse_count > 0 and {} or nil
  for i = 1, c.pulse_count do
    local pulse = c.haptic[i - 1]
    haptic[i] = { time = pulse.time, strength = pulse.strength, duration = pulse.duration }
  end
  return setmetatable({
    name = ffi.string(c.name), offset = c.offset, layer = c.layer + 1, voice = text(c.voice),
    pitch = c.pitch, gain = c.gain, haptic = haptic, release = c.release ~= 0,
  }, { animator = self, update = self.updates, reloads = self.library.reloads, index = index })
end

function Animator:update(step)
  -- A reload forgets cues, so it comes before them.
  follow()
  sound.feed()
  local cues = {}
  local count = check(C.anima_update(cx, id_of(self), step or 1 / 60))
  self.updates = self.updates + 1
  for i = 1, count do cues[i] = cue_at(self, i - 1) end
  return cues
end

function Animator:release_sounds()
  check(C.anima_release_sounds(cx, id_of(self)))
  self.updates = self.updates + 1
end

function Animator:draw(x, y, options)
  drawing.animator(id_of(self), x, y, options)
end

function Animator:copy()
  return new(check(C.anima_animator_copy(cx, id_of(self))), self.library)
end

function Animator:assign(other)
  check(C.anima_animator_assign(cx, id_of(self), id_of(other)))
  self.library, self.updates = other.library, self.updates + 1
  return self
end

local figure_info, clip_info = core.struct("figure_info", ""), core.struct("clip_info", "")

function Animator:figure()
  local f = figure_info()
  check(C.anima_get_figure(cx, id_of(self), f))
  return {
    name = text(f.name), title = text(f.title), line = text(f.line), family = text(f.family),
    rarity = text(f.rarity), number = f.family[0] ~= 0 and f.number or nil, voice = text(f.voice),
    pitch = f.pitch, reach = f.reach,
  }
end

function Animator:length(clip)
  local info = clip_info()
  check(C.anima_get_clip(cx, id_of(self), clip, info))
  return info.length
end

-- Layers

local play_options = core.struct("play_options", "fade hold fade_back restart")
local layer_info = core.struct("layer_info", "")

local Layer = {}
Layer.__index = Layer

local function info_of(animator, name)
  local info = layer_info()
  check(C.anima_get_layer(cx, id_of(animator), name, info))
  return info
end

local function on_layer(layer, call, ...)
  check(call(cx, id_of(layer.animator), layer.name, ...))
  return layer
end

function Layer:go(state, fade) return on_layer(self, C.anima_layer_go, state, fade or 0) end
function Layer:play(clip, how) return on_layer(self, C.anima_layer_play, clip, play_options(how)) end
function Layer:stop(fade) return on_layer(self, C.anima_layer_stop, fade or 0) end
function Layer:set_weight(weight) return on_layer(self, C.anima_layer_set_weight, weight) end
function Layer:state() return text(info_of(self.animator, self.name).state) end
function Layer:clip() return text(info_of(self.animator, self.name).clip) end
function Layer:time() return info_of(self.animator, self.name).time end
function Layer:weight() return info_of(self.animator, self.name).weight end

function Animator:layer(name)
  info_of(self, name)
  return setmetatable({ animator = self, name = name }, Layer)
end

local mode_of = core.words("mode", "ANIMA_LAYER_", "replace add")
local mask
local layer_options = core.struct("layer_options", "weight", {
  mode = function(options, mode) options.mode = mode_of(mode) end,
  mask = function(options, parts)
    mask = ffi.new("const char*[?]", #parts, parts)
    options.mask, options.mask_count = mask, #parts
  end,
})

function Animator:add_layer(name, options)
  check(C.anima_add_layer(cx, id_of(self), name, layer_options(options)))
  return self:layer(name)
end

local function act(self, call, ...)
  check(call(cx, id_of(self), ...))
  return self
end

function Animator:play(clip, how) return act(self, C.anima_play, clip, play_options(how)) end
function Animator:queue(clip, how) return act(self, C.anima_queue, clip, play_options(how)) end
function Animator:idle(fade) return act(self, C.anima_idle, fade or 0) end
function Animator:stop(fade) return act(self, C.anima_stop, fade or 0) end
function Animator:clip() return text(info_of(self).clip) end
function Animator:time() return info_of(self).time end

-- Overrides

local channels = core.struct("channels", "x y rotation squash scale opacity")

function Animator:adjust(part, by) return act(self, C.anima_adjust, part, channels(by)) end
function Animator:set_text(part, words) return act(self, C.anima_set_text, part, tostring(words)) end

function Animator:move_to(x, y, options)
  return act(self, C.anima_move_to, drawing.placement(x, y, options))
end

function Animator:teleport(x, y, options)
  return act(self, C.anima_teleport, drawing.placement(x, y, options))
end

function Animator:attach(part, figure, library)
  return act(self, C.anima_attach, part, id_of(library or self.library), figure)
end

-- A colour, or a list of two to four with a `kind`.
function Animator:set_paint(paint, fill)
  if type(fill) ~= "table" or type(fill[1]) == "number" then fill = { fill } end
  local colors = ffi.new("anima_color[?]", #fill)
  for i, color in ipairs(fill) do colors[i - 1] = core.color(color) end
  local kind = drawing.gradient_kind(fill.kind or "linear")
  return act(self, C.anima_set_paint_gradient, paint, kind, colors, #fill)
end

-- The pose

local m = ffi.new "anima_affine"

function Animator:matrix(part)
  check(C.anima_matrix(cx, id_of(self), part, m))
  return m.a, m.b, m.c, m.d, m.e, m.f
end

function Animator:part_at(x, y)
  return text(check(C.anima_part_at(cx, id_of(self), x, y)))
end

-- Of the whole figure, or with a part's name first, of that part.
function Animator:contains(part, x, y)
  if type(part) == "number" then return self:part_at(part, x) ~= nil end
  return check(C.anima_contains(cx, id_of(self), part, x, y)) ~= 0
end

return { new = new }
