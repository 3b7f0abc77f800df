-- Libraries: loading them from the disk or from a LÖVE game, and reloading them.
local need = ...
local ffi = require "ffi"
local core = need "core"
local C, cx, check = core.C, core.cx, core.check

local Library, new_library = core.class(C.anima_library_destroy)
local library = {}

-- Those that `follow` polls.
local followed = setmetatable({}, { __mode = "k" })
local next_poll = 0

local function result(id)
  if id.id == 0 then return nil, core.error() end
  return new_library(id, { reloads = 0 })
end

function library.from_pack(bytes)
  return result(C.anima_library_from_pack(cx, bytes, #bytes))
end

function library.parse(toml)
  return result(C.anima_library_parse(cx, toml))
end

function library.builtin()
  return result(C.anima_library_builtin(cx))
end

local function load_from_disk(paths)
  local loaded, message =
    result(C.anima_library_load_all(cx, ffi.new("const char*[?]", #paths, paths), #paths))
  if loaded then followed[loaded] = true end
  return loaded, message
end

-- The files of a game that `path` stands for. As on a disk, hidden ones are passed over.
local function add_game_files(files, path, named)
  local info = love.filesystem.getInfo(path)
  if info and info.type == "directory" then
    for _, name in ipairs(love.filesystem.getDirectoryItems(path)) do
      if name:sub(1, 1) ~= "." then add_game_files(files, path .. "/" .. name, false) end
    end
  elseif info and (named or path:lower():match "%.toml$") then
    files[#files + 1] = path
  end
  return files
end

-- Where they are on the disk, unless they are in an archive or in more than one place.
local function real_path(path, files)
  local folder = love.filesystem.getRealDirectory(path)
  for _, name in ipairs(files) do
    local file = love.filesystem.getRealDirectory(name) == folder and io.open(folder .. "/" .. name)
    if not file then return nil end
    file:close()
  end
  return folder .. "/" .. path
end

local function load_from_archive(files)
  local texts, sizes = {}, {}
  for i, name in ipairs(files) do
    local text, message = love.filesystem.read(name)
    if not text then return nil, message end
    texts[i], sizes[i] = text, #text
  end
  if #files == 1 and not files[1]:lower():match "%.toml$" then return library.from_pack(texts[1]) end
  local id = C.anima_library_parse_all(cx, ffi.new("const char*[?]", #files, files),
    ffi.new("const void*[?]", #texts, texts), ffi.new("size_t[?]", #sizes, sizes), #files)
  -- The arrays only point at the texts, which have to be in use until here.
  assert(#texts == #files)
  return result(id)
end

function library.load(...)
  local paths, files, in_archive = { ... }, {}, false
  if #paths == 0 then core.raise "load takes a file, a folder or a pack" end
  for i, given in ipairs(paths) do
    local path = given:gsub("^%./", ""):gsub("(.)/+$", "%1")
    if love and love.filesystem and love.filesystem.getInfo(path) then
      local own = add_game_files({}, path, true)
      for _, name in ipairs(own) do files[#files + 1] = name end
      local real = real_path(path, own)
      paths[i], in_archive = real or given, in_archive or not real
    end
  end
  if in_archive then return load_from_archive(files) end
  return load_from_disk(paths)
end

-- In LÖVE, polls every library a few times a second, however often it is called.
function library.follow()
  if not (love and love.timer) or love.timer.getTime() < next_poll then return end
  next_poll = love.timer.getTime() + 0.25
  local all = {}
  for each in pairs(followed) do
    if each.id.id ~= 0 and each.follows ~= false then all[#all + 1] = each end
  end
  for _, each in ipairs(all) do
    local reloaded, message = each:poll()
    if reloaded ~= false and each.on_reload then
      each.on_reload(message)
    elseif message then
      print(message)
    end
  end
end

-- True if it has reloaded, false if nothing has changed, or nil and a message for a broken save.
function Library:poll()
  local found = C.anima_library_poll(cx, core.id_of(self))
  if found == C.ANIMA_RELOAD_FAILED then return nil, core.error() end
  if found == C.ANIMA_RELOAD_UNCHANGED then return false end
  self.reloads = self.reloads + 1
  return true
end

function Library:message()
  return core.text(check(C.anima_library_message(cx, core.id_of(self))))
end

core.lists(Library, C.anima_library_name, "figures clips voices fonts")

function Library:animator(figure)
  return need("animator").new(check(C.anima_animator_create(cx, core.id_of(self), figure)), self)
end

function Library:play(voice, options)
  return need("sound").play_voice(core.id_of(self), voice, options)
end

function Library:draw_text(font, text, x, y, options)
  need("drawing").text(core.id_of(self), font, tostring(text), x, y, options)
end

function Library:measure_text(font, text, options)
  return need("drawing").measure(core.id_of(self), font, tostring(text), options)
end

return library
