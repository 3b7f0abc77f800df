-- scene.cpp, in Lua.
local anima = require "anima"
local hero = assert(anima.load(arg[1])):animator("hero")
local saved

local verbs = {
  seed = function(seed) hero:set_seed(seed) end,
  speed = function(speed) hero:set_speed(speed) end,
  adjust = function(part, rotation) hero:adjust(part, { rotation = rotation }) end,
  play = function(clip, fade) hero:play(clip, { fade = fade }) end,
  go = function(layer, state) hero:layer(layer):go(state) end,
  save = function() saved = hero:copy() end,
  restore = function() hero:assign(saved) end,
}

function verbs.run(count)
  for frame = 0, count - 1 do
    for _, cue in ipairs(hero:update(1 / 60)) do
      print(("cue %d %s %d %.9g %.9g"):format(frame, cue.name, cue.layer - 1, cue.offset, cue.pitch))
    end
  end
  for _, part in ipairs(hero:parts()) do
    local matrix = ("%.9g %.9g %.9g %.9g %.9g %.9g"):format(hero:matrix(part))
    print(("part %s %s %.9g"):format(part, matrix, hero:opacity(part)))
  end
end

for line in io.lines() do
  local words = {}
  for word in line:gmatch "%S+" do words[#words + 1] = tonumber(word) or word end
  local verb = table.remove(words, 1)
  if verbs[verb] then verbs[verb](unpack(words)) else hero[verb](hero, unpack(words)) end
end
