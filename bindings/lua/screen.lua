-- The draw list as triangles, and those on LÖVE's screen or canvas.
local need = ...
local ffi = require "ffi"
local core = need "core"
local C, cx, check = core.C, core.cx, core.check

local screen = {}

local mesh_struct = core.struct("mesh", "")
local mesh_options = core.struct("mesh_options", "feather", {
  clip = function(options, box) options.clip = box end,
})

local function build(options)
  local built = mesh_struct()
  check(C.anima_build_mesh(cx, options, built))
  return built
end

function screen.build_mesh(options) return build(mesh_options(options)) end

function screen.is_there()
  return love ~= nil and love.graphics ~= nil and love.graphics.isActive()
end

-- The screen, or the canvas that is being drawn to: its size, and its pixels a unit.
local function target()
  local canvas = love.graphics.getCanvas()
  while type(canvas) == "table" do canvas = canvas[1] end
  if canvas then return canvas:getWidth(), canvas:getHeight(), canvas:getDPIScale() end
  return love.graphics.getWidth(), love.graphics.getHeight(), love.graphics.getDPIScale()
end

-- How many pixels a unit covers under the present transform. The list is filled at that scale, so
-- curves stay round and edges a pixel wide however far a camera zooms.
function screen.scale()
  local far = 1024
  local x, y = love.graphics.transformPoint(0, 0)
  local right_x, right_y = love.graphics.transformPoint(far, 0)
  local down_x, down_y = love.graphics.transformPoint(0, far)
  local area = math.abs((right_x - x) * (down_y - y) - (right_y - y) * (down_x - x))
  local scale = math.sqrt(area) / far * select(3, target())
  return scale < math.huge and scale or 0
end

-- Nothing outside the view is built.
local function options_for_view(scale)
  local options, width, height = mesh_options(), target()
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for corner = 0, 3 do
    local x, y = love.graphics.inverseTransformPoint(corner % 2 * width, corner >= 2 and height or 0)
    left, top = math.min(left, x * scale), math.min(top, y * scale)
    right, bottom = math.max(right, x * scale), math.max(bottom, y * scale)
  end
  local clip = options.clip
  clip.left, clip.top, clip.right, clip.bottom = left - 2, top - 2, right + 2, bottom + 2
  return options
end

local vertex_format = { { "VertexPosition", "float", 2 }, { "VertexColor", "byte", 4 } }
local vertex_size = ffi.sizeof "anima_vertex"
local mesh, vertices, indices

-- Gives `data`, or a larger one, with those bytes at its start.
local function filled(data, bytes, size)
  if not data or data:getSize() < size then data = love.data.newByteData(2 * size) end
  ffi.copy(data:getFFIPointer(), bytes, size)
  return data
end

-- LÖVE multiplies by the colour alone, so what a vertex lets through is added to its colour.
local function make_opaque(built, batch)
  local all = ffi.cast("anima_vertex*", vertices:getFFIPointer())
  for i = batch.first_index, batch.first_index + batch.index_count - 1 do
    local color = all[built.indices[i]].color
    for channel = 0, 3 do color[channel] = math.min(color[channel] + 255 - color[3], 255) end
  end
end

local blends = {
  [C.ANIMA_BLEND_ADD] = { "add", "alphamultiply" },
  [C.ANIMA_BLEND_MULTIPLY] = { "multiply", "premultiplied" },
  [C.ANIMA_BLEND_SCREEN] = { "screen", "premultiplied" },
}

local function upload(built)
  vertices = filled(vertices, built.vertices, built.vertex_count * vertex_size)
  indices = filled(indices, built.indices, built.index_count * 4)
  for i = 0, built.batch_count - 1 do
    if built.batches[i].blend == C.ANIMA_BLEND_MULTIPLY then make_opaque(built, built.batches[i]) end
  end
  if not mesh or mesh:getVertexCount() < built.vertex_count then
    if mesh then mesh:release() end
    mesh = love.graphics.newMesh(vertex_format, 2 * built.vertex_count, "triangles", "stream")
  end
  mesh:setVertices(vertices, 1, built.vertex_count)
  mesh:setVertexMap(indices, "uint32", built.index_count)
end

-- Draws the list, which was filled at `scale`. What has no blend of its own takes the game's.
function screen.show(scale)
  if scale == 0 then
    C.anima_list_clear(cx)
    return
  end
  local built = build(options_for_view(scale))
  if built.index_count == 0 then return end
  upload(built)
  local mode, alpha_mode = love.graphics.getBlendMode()
  for i = 0, built.batch_count - 1 do
    local batch = built.batches[i]
    local blend = blends[batch.blend]
    if blend then love.graphics.setBlendMode(blend[1], blend[2]) end
    mesh:setDrawRange(batch.first_index + 1, batch.index_count)
    love.graphics.draw(mesh, 0, 0, 0, 1 / scale)
    if blend then love.graphics.setBlendMode(mode, alpha_mode) end
  end
end

return screen
