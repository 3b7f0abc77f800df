-- The C library, the one context, errors, and Lua values as C structs.
local need = ...
local ffi = require "ffi"
local built = need "built"

local own_source = debug.getinfo(1, "S").source

-- Beside this file, in its prefix, beside a LÖVE game, or wherever the system keeps libraries.
local function open_library()
  local here = own_source:match "^@(.*)[/\\]" or "."
  local folders = { here, here .. "/" .. built.to_library }
  if love and love.filesystem then
    -- Within a game, this file's path starts from the game's folder.
    local source = love.filesystem.getSource()
    folders[#folders + 1] = source .. "/" .. here
    folders[#folders + 1] = source .. "/" .. here .. "/" .. built.to_library
    folders[#folders + 1] = love.filesystem.getSourceBaseDirectory()
  end
  for _, folder in ipairs(folders) do
    local path = folder .. "/" .. built.library_file
    local file = io.open(path, "rb")
    if file then
      file:close()
      return ffi.load(path)
    end
  end
  local found, library = pcall(ffi.load, built.library_file)
  if found then return library end
  error(("anima: cannot find %s in %s, or on the system"):format(
    built.library_file, table.concat(folders, ", ")), 0)
end

if not pcall(ffi.typeof, "anima_library") then ffi.cdef(built.declarations) end
local C = open_library()
local cx = C.anima_create()
local core = { C = C, cx = cx }

-- As Lua closes, it finalises in any order. So the context goes with the last of its owners, of
-- which this module is one.
local owners = 1
local function let_go()
  owners = owners - 1
  if owners == 0 then C.anima_destroy(cx) end
end
core.ownership = ffi.gc(ffi.new "char[1]", let_go)

function core.error()
  return ffi.string(C.anima_error(cx))
end

-- Raises an error at the line of the game that called into this module.
function core.raise(message)
  local level = 2
  while true do
    local caller = debug.getinfo(level, "S")
    if not caller or (caller.source ~= own_source and caller.what ~= "C") then break end
    level = level + 1
  end
  error(message, level)
end

-- Hands on the result of a C call, unless that failed.
function core.check(result)
  if C.anima_error(cx)[0] ~= 0 then core.raise(core.error()) end
  return result
end
local check, raise = core.check, core.raise

function core.text(pointer)
  if pointer ~= nil and pointer[0] ~= 0 then return ffi.string(pointer) end
  return nil
end

-- Gives a class of objects that hold an `id`, and the function that makes one.
function core.class(destroy)
  local class = {}
  class.__index = class
  local function collect(id)
    destroy(cx, id)
    let_go()
  end

  function class:destroy()
    if self.id.id == 0 then return end
    collect(ffi.gc(self.id, nil))
    self.id.id = 0
  end

  return class, function(id, object)
    owners = owners + 1
    object = object or {}
    object.id = ffi.gc(id, collect)
    return setmetatable(object, class)
  end
end

local function id_of(self)
  if type(self) ~= "table" or not self.id then raise "a method is called with a colon, not a dot" end
  if self.id.id == 0 then raise "it has been destroyed" end
  return self.id
end
core.id_of = id_of

-- Gives `class` methods that only hand their arguments on to the C function `prefix .. name`.
-- An action returns the object, so that calls can be chained.
function core.actions(class, prefix, names)
  for name in names:gmatch "%S+" do
    local call = C[prefix .. name]
    class[name] = function(self, ...)
      check(call(cx, id_of(self), ...))
      return self
    end
  end
end

function core.numbers(class, prefix, names)
  for name in names:gmatch "%S+" do
    local call = C[prefix .. name]
    class[name] = function(self, ...) return check(call(cx, id_of(self), ...)) end
  end
end

function core.questions(class, prefix, names)
  for name in names:gmatch "%S+" do
    local call = C[prefix .. name]
    class[name] = function(self, ...) return check(call(cx, id_of(self), ...)) ~= 0 end
  end
end

-- Gives `class` a method for each kind, such as `clips`, that lists those names.
function core.lists(class, name_at, kinds)
  for kind in kinds:gmatch "%S+" do
    local constant = C["ANIMA_" .. kind:upper()]
    class[kind] = function(self)
      local names = {}
      while true do
        local name = check(name_at(cx, id_of(self), constant, #names))
        if name == nil then return names end
        names[#names + 1] = ffi.string(name)
      end
    end
  end
end

local function choices(set)
  local names = {}
  for name in pairs(set) do names[#names + 1] = name end
  table.sort(names)
  return table.concat(names, ", ")
end

-- Gives a function from a word to its constant.
function core.words(noun, prefix, words)
  local constants = {}
  for word in words:gmatch "%S+" do constants[word] = C[prefix .. word:upper()] end
  return function(word)
    return constants[word]
      or raise(('there is no %s "%s"; use one of: %s'):format(noun, tostring(word), choices(constants)))
  end
end

-- Gives a function from a table of options to the struct `anima_NAME`, which it uses again on its
-- next call. `plain` names the fields that are copied, and `special` has a function for each other.
function core.struct(name, plain, special)
  local struct, init = ffi.new("anima_" .. name), C["anima_" .. name .. "_init"]
  local setters = special or {}
  for field in plain:gmatch "%S+" do
    setters[field] = function(_, value)
      if type(value) ~= "number" and type(value) ~= "boolean" then
        raise(('"%s" cannot be a %s'):format(field, type(value)))
      end
      struct[field] = value
    end
  end
  return function(options)
    init(struct, ffi.sizeof(struct))
    if options == nil then return struct end
    if type(options) ~= "table" then raise("options are a table, not a " .. type(options)) end
    for key, value in pairs(options) do
      local set = setters[key]
        or raise(('there is no option "%s"; use one of: %s'):format(tostring(key), choices(setters)))
      set(struct, value)
    end
    return struct
  end
end

-- From CSS text, or { r, g, b, a } from 0 to 1 as LÖVE has it.
function core.color(value)
  if type(value) == "table" then
    return ffi.new("anima_color", value[1], value[2], value[3], value[4] or 1)
  end
  if type(value) ~= "string" then raise("a colour is text or a table, not a " .. type(value)) end
  local color = ffi.new "anima_color"
  check(C.anima_parse_color(cx, value, color))
  return color
end

return core
