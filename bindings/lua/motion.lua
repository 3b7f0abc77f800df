-- Motions: descriptions of how tables' fields should move. One is plain data until it is played, and
-- can be played again. `build(play)` makes the C motion, with the play's cells and events.
local need = ...
local ffi = require "ffi"
local core = need "core"
local C, cx = core.C, core.cx

local Motion = {}
Motion.__index = Motion

local motion = { class = Motion }

local function new(build) return setmetatable({ build = build }, Motion) end

local function expect(value, kind, noun)
  if type(value) ~= kind then core.raise(("%s is a %s, not a %s"):format(noun, kind, type(value))) end
end

-- A zero id carries its error up to the call that plays it, so none is checked on the way.
local function row(count, make)
  local ids = ffi.new("anima_motion[?]", count)
  for i = 1, count do ids[i - 1] = make(i) end
  return ids, count
end

-- `make(cell, value, field)` gives the C leaf for one field.
local function leaf(target, values, duration, ease, make)
  if type(target) ~= "table" and type(target) ~= "userdata" and type(target) ~= "cdata" then
    core.raise("a tween's target is a table, not a " .. type(target))
  end
  expect(values, "table", "what the fields go to")
  expect(duration, "number", "a duration")
  if ease ~= nil then expect(ease, "string", "an ease") end
  core.check(C.anima_ease(cx, ease, 0))
  local fields, copied = {}, {}
  for field, value in pairs(values) do
    expect(value, "number", ('the value for "%s"'):format(tostring(field)))
    expect(target[field], "number", ('a field that moves, such as "%s",'):format(tostring(field)))
    fields[#fields + 1], copied[field] = field, value
  end
  table.sort(fields, function(a, b) return tostring(a) < tostring(b) end)
  return new(function(play)
    if #fields == 0 then return C.anima_delay(cx, duration) end
    local ids, count = row(#fields, function(i)
      return make(play:cell(target, fields[i]), copied[fields[i]], fields[i], i)
    end)
    return count == 1 and ffi.new("anima_motion", ids[0]) or C.anima_parallel(cx, ids, count)
  end)
end

for name in ("to from by"):gmatch "%S+" do
  local call = C["anima_" .. name]
  motion[name] = function(target, values, duration, ease)
    return leaf(target, values, duration, ease, function(cell, value)
      return call(cx, C.ANIMA_DOUBLE, cell, value, duration, ease)
    end)
  end
end

function motion.set(target, values) return motion.to(target, values, 0) end

function motion.from_to(target, starts, ends, duration, ease)
  for field in pairs(ends) do expect(starts[field], "number", ('the start of "%s"'):format(tostring(field))) end
  return leaf(target, ends, duration, ease, function(cell, value, field)
    return C.anima_from_to(cx, C.ANIMA_DOUBLE, cell, starts[field], value, duration, ease)
  end)
end

function motion.turn_to(target, values, duration, ease, full_turn)
  return leaf(target, values, duration, ease, function(cell, value)
    return C.anima_turn_to(cx, C.ANIMA_DOUBLE, cell, value, duration, ease, full_turn or 360)
  end)
end

function motion.shake(target, amounts, duration, options)
  options = options or {}
  -- Each field has a seed of its own, or x and y would move as one.
  return leaf(target, amounts, duration, nil, function(cell, amount, _, index)
    local seed = (options.seed or 0) * 64 + index - 1
    return C.anima_shake(cx, C.ANIMA_DOUBLE, cell, amount, duration, options.frequency or 24, seed)
  end)
end

function motion.punch(target, amounts, duration, options)
  return leaf(target, amounts, duration, nil, function(cell, amount)
    return C.anima_punch(cx, C.ANIMA_DOUBLE, cell, amount, duration, options and options.swings or 3)
  end)
end

function motion.delay(duration)
  expect(duration, "number", "a duration")
  return new(function() return C.anima_delay(cx, duration) end)
end

function motion.call(callback)
  expect(callback, "function", "a callback")
  return new(function(play) return C.anima_call(cx, play:event(callback)) end)
end

-- It takes motions, or one list of them.
local function members_of(first, ...)
  local members = { first, ... }
  if type(first) == "table" and getmetatable(first) ~= Motion then members = { unpack(first) } end
  for _, member in pairs(members) do
    if getmetatable(member) ~= Motion then
      core.raise "each member of a group is a motion: wrap a function in call and a time in delay"
    end
  end
  return members
end

local function group(members, call, ...)
  local more = { ... }
  return new(function(play)
    local ids, count = row(#members, function(i) return members[i].build(play) end)
    return call(cx, ids, count, unpack(more))
  end)
end

function motion.sequence(...) return group(members_of(...), C.anima_sequence) end
function motion.parallel(...) return group(members_of(...), C.anima_parallel) end

function motion.stagger(items, gap, describe)
  expect(gap, "number", "a gap")
  local members = {}
  for i, item in ipairs(items) do members[i] = members_of { describe(item, i) }[1] end
  return group(members, C.anima_stagger, gap)
end

-- Modifiers, each of which gives a changed copy. `repeat` is a word of Lua's, so it is `times` here.

local function modified(inner, change)
  return new(function(play) return change(inner.build(play), play) end)
end

for name in ("forever yoyo accumulate snap keep"):gmatch "%S+" do
  local call = C["anima_" .. name]
  Motion[name] = function(self) return modified(self, function(id) return call(cx, id) end) end
end

function Motion:times(plays)
  expect(plays, "number", "a count")
  return modified(self, function(id) return C.anima_repeat(cx, id, plays) end)
end

for name in ("on_complete on_cancel"):gmatch "%S+" do
  local call = C["anima_" .. name]
  Motion[name] = function(self, callback)
    expect(callback, "function", "a callback")
    return modified(self, function(id, play) return call(cx, id, play:event(callback)) end)
  end
end

return motion
