-- The mixer, its sounds and its buses. In LÖVE it is heard through a queueable source.
local need = ...
local ffi = require "ffi"
local core = need "core"
local C, cx, check = core.C, core.cx, core.check

local sound = {}

-- Six blocks are 64 ms at 48 kHz, which outlasts a frame at 20 a second.
local block_frames, block_count = 512, 6
local mixer_options = core.struct("mixer_options", "sample_rate voices")
local is_open, source, block = false, nil, nil
local samples = ffi.new("float[?]", 2 * block_frames)

function sound.open(options)
  local wanted = mixer_options(options)
  check(C.anima_open_mixer(cx, wanted))
  is_open = true
  if not (love and love.audio and love.sound) then return end
  source = love.audio.newQueueableSource(wanted.sample_rate, 16, 2, block_count)
  block = love.sound.newSoundData(block_frames, wanted.sample_rate, 16, 2)
end

-- Gives the context, with its mixer open.
local function opened()
  if not is_open then sound.open() end
  return cx
end

function sound.source()
  opened()
  return source
end

-- Tops the source up. Every update and every picture calls it.
function sound.feed()
  local free = source and source:getFreeBufferCount() or 0
  for _ = 1, free do
    C.anima_mix(cx, samples, block_frames)
    local whole = ffi.cast("int16_t*", block:getFFIPointer())
    for i = 0, 2 * block_frames - 1 do whole[i] = samples[i] * 32767 end
    source:queue(block)
  end
  -- It stops by itself if it runs dry.
  if free > 0 then source:play() end
end

function sound.mix(frames)
  local mixed = ffi.new("float[?]", 2 * frames)
  C.anima_mix(opened(), mixed, frames)
  return mixed
end

-- Sounds. One that has ended is harmless, since a game cannot know just when it will.

local Sound = {}
Sound.__index = Sound

function Sound:playing()
  return C.anima_sound_playing(cx, self.id) ~= 0
end

local function change(self, call, ...)
  if self:playing() then check(call(cx, self.id, ...)) end
  return self
end

function Sound:set(input, value, over) return change(self, C.anima_sound_set, input, value, over or 0) end
function Sound:set_gain(gain, over) return change(self, C.anima_sound_set_gain, gain, over or 0) end
function Sound:set_pitch(pitch, over) return change(self, C.anima_sound_set_pitch, pitch, over or 0) end
function Sound:set_pan(pan, over) return change(self, C.anima_sound_set_pan, pan, over or 0) end
function Sound:release() return change(self, C.anima_sound_release) end
function Sound:stop() return change(self, C.anima_sound_stop) end

local sound_options = core.struct("sound_options", "gain delay pan pitch seed", {
  bus = function(options, bus) options.bus = bus end,
})

function sound.play_voice(library, voice, options)
  local id = check(C.anima_play_voice(opened(), library, voice, sound_options(options)))
  return setmetatable({ id = id }, Sound)
end

-- `origin` is the cue's metatable.
function sound.play_cue(origin, options)
  local animator = origin.animator
  if origin.update ~= animator.updates then
    core.raise "a cue can be played only until its animator's next update"
  end
  opened()
  -- A reload may come at any update, and the cues that it makes stale are silent.
  local id = origin.reloads ~= animator.library.reloads and ffi.new "anima_sound"
    or check(C.anima_play_cue(cx, core.id_of(animator), origin.index, sound_options(options)))
  return setmetatable({ id = id }, Sound)
end

function sound.stop_all() check(C.anima_stop_sounds(opened())) end
function sound.sounding() return check(C.anima_sounding(opened())) end
function sound.add_bus(name) check(C.anima_add_bus(opened(), name)) end

function sound.set_bus(name, to)
  for key, value in pairs(to) do
    if key == "gain" or key == "mute" or key == "pause" then
      check(C["anima_bus_set_" .. key](opened(), name, value, to.over or 0))
    elseif key ~= "over" then
      core.raise(('there is no option "%s"; use one of: gain, mute, over, pause'):format(tostring(key)))
    end
  end
end

function sound.duck(bus, under, options)
  options = options or {}
  check(C.anima_duck(opened(), bus, under, options.gain or 0.3, options.attack or 0.05,
    options.release or 0.4))
end

return sound
