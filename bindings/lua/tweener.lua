-- Plays motions. The engine moves a cell of C memory for each field of a table. A cell takes up what
-- the game has written before each call, and gives back what the engine has written after it.
local need = ...
local ffi = require "ffi"
local core = need "core"
local C, cx, check, id_of = core.C, core.cx, core.check, core.id_of

local Tweener, new_tweener = core.class(C.anima_tweener_destroy)

local function take_up(cells)
  for cell in pairs(cells) do
    local value = cell.target[cell.field]
    if value ~= cell.last and type(value) == "number" then cell.memory[0], cell.last = value, value end
  end
end

local function give_back(cells)
  for cell in pairs(cells) do
    local value = cell.memory[0]
    if value ~= cell.last then cell.target[cell.field], cell.last = value, value end
  end
end

-- Playbacks

local Playback = {}
Playback.__index = Playback

-- All the plays of one field share its cell, so that a new one takes over from an old.
function Playback:cell(target, field)
  local tweener = self.tweener
  local fields = tweener.targets[target] or {}
  local cell = fields[field]
  if not cell then
    local value = target[field]
    cell = { target = target, field = field, last = value, memory = ffi.new("double[1]", value), users = 0 }
    tweener.targets[target], fields[field], tweener.cells[cell] = fields, cell, true
  end
  if not self.cells[cell] then self.cells[cell], cell.users = true, cell.users + 1 end
  return cell.memory
end

function Playback:event(callback)
  local tweener = self.tweener
  tweener.last_event = tweener.last_event % 0x7fffffff + 1
  tweener.callbacks[tweener.last_event] = callback
  self.events[#self.events + 1] = tweener.last_event
  return tweener.last_event
end

local function forget(play)
  local tweener = play.tweener
  for cell in pairs(play.cells) do
    cell.users = cell.users - 1
    if cell.users == 0 then
      local fields = tweener.targets[cell.target]
      fields[cell.field], tweener.cells[cell] = nil, nil
      if next(fields) == nil then tweener.targets[cell.target] = nil end
    end
  end
  for _, event in ipairs(play.events) do tweener.callbacks[event] = nil end
  play.cells, play.events, tweener.plays[play] = {}, {}, nil
end

local info_struct = core.struct("playback_info", "")

-- Nil once its id is stale.
local function info_of(play)
  local info = info_struct()
  return C.anima_get_playback(cx, play.id, info) ~= 0 and info or nil
end

-- Calls what is due, after forgetting those of `plays` that have ended.
local function settle(tweener, plays)
  local due = {}
  while true do
    local event = C.anima_tweener_event(cx, tweener.id)
    if event == 0 then break end
    due[#due + 1] = tweener.callbacks[event]
  end
  for play in pairs(plays) do
    if C.anima_playback_done(cx, play.id) ~= 0 and not info_of(play) then forget(play) end
  end
  for _, callback in ipairs(due) do callback() end
end

for name in ("pause resume seek set_speed restart finish cancel release"):gmatch "%S+" do
  local call = C["anima_playback_" .. name]
  Playback[name] = function(self, ...)
    if not info_of(self) then return self end
    take_up(self.cells)
    check(call(cx, self.id, ...))
    give_back(self.cells)
    settle(self.tweener, { [self] = true })
    return self
  end
end

function Playback:done() return C.anima_playback_done(cx, self.id) ~= 0 end

function Playback:paused()
  local info = info_of(self)
  return info ~= nil and info.paused ~= 0
end

for name, once_ended in pairs { speed = 1, elapsed = 0, duration = 0, progress = 1 } do
  Playback[name] = function(self)
    local info = info_of(self)
    return info and info[name] or once_ended
  end
end

-- Tweeners

function Tweener:play(motion)
  if getmetatable(motion) ~= need("motion").class then core.raise "only a motion can be played here" end
  local play = setmetatable({ tweener = self, cells = {}, events = {} }, Playback)
  play.id = C.anima_tweener_play(cx, id_of(self), motion.build(play))
  if play.id.id == 0 then
    local message = core.error()
    forget(play)
    core.raise(message)
  end
  self.plays[play] = true
  return play
end

local function act(self, call, ...)
  local id = id_of(self)
  take_up(self.cells)
  check(call(cx, id, ...))
  give_back(self.cells)
  settle(self, self.plays)
end

function Tweener:update(step) act(self, C.anima_tweener_update, step or 1 / 60) end
function Tweener:stop_all() act(self, C.anima_tweener_stop_all) end
function Tweener:set_reduce_motion(on) act(self, C.anima_tweener_set_reduce_motion, on) end
core.numbers(Tweener, "anima_tweener_", "count")

return function()
  return new_tweener(check(C.anima_tweener_create(cx)),
    { targets = {}, cells = {}, plays = {}, callbacks = {}, last_event = 0 })
end
