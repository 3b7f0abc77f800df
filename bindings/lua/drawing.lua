-- Figures, paths, text, masks and groups into the draw list. In LÖVE each call shows at once, or
-- with the rest of its `picture`; elsewhere the list waits for `rasterize` or `build_mesh`.
local need = ...
local ffi = require "ffi"
local core, screen, sound = need "core", need "screen", need "sound"
local C, cx, check, id_of = core.C, core.cx, core.check, core.id_of

local drawing = {}

-- Whether a picture is being drawn, and the pixels that it has for each of the game's units.
local open, zoom = false, 1

local function within(new_zoom, draw, ...)
  open, zoom = true, new_zoom
  local ok, problem = pcall(draw, ...)
  open, zoom = false, 1
  if ok then return end
  C.anima_list_clear(cx)
  error(problem, 0)
end

local function picture(draw, ...)
  if open or not screen.is_there() then
    draw(...)
    return
  end
  local scale = screen.scale()
  within(scale, draw, ...)
  screen.show(scale)
  sound.feed()
end
drawing.picture = picture

-- Placements

local placement_fields = "scale rotation opacity flip group"
local placement_struct = core.struct("placement", placement_fields, {
  tint = function(place, tint) place.tint = core.color(tint) end,
})

local function placement(x, y, options)
  local place = placement_struct(options)
  place.x, place.y = x or 0, y or 0
  return place
end
drawing.placement = placement

local function zoomed(place)
  place.x, place.y, place.scale = place.x * zoom, place.y * zoom, place.scale * zoom
  return place
end

function drawing.to_figure(pixel_x, pixel_y, x, y, options)
  local point = ffi.new "anima_vec2"
  check(C.anima_to_figure(cx, placement(x, y, options), pixel_x, pixel_y, point))
  return point.x, point.y
end

local function add_animator(id, x, y, options)
  check(C.anima_draw(cx, id, zoomed(placement(x, y, options))))
end

function drawing.animator(id, x, y, options) picture(add_animator, id, x, y, options) end

-- Text

local align_of = core.words("align", "ANIMA_ALIGN_", "center left right")
local text_place = core.struct("placement", "")

-- A text's options are those of its style and of its placement together.
local text_setters = {
  size = function(style, size) style.text_size = size end,
  align = function(style, align) style.align = align_of(align) end,
  color = function(style, color) style.color = core.color(color) end,
}
local placed
function text_setters.tint(_, tint) placed.tint = core.color(tint) end
for field in placement_fields:gmatch "%S+" do
  text_setters[field] = function(_, value) placed[field] = value end
end
local text_struct = core.struct("text_style", "width spacing line_height", text_setters)

local function text_style(options)
  placed = text_place()
  return text_struct(options)
end

local function add_text(library, font, text, x, y, options)
  local style = text_style(options)
  placed.x, placed.y = x or 0, y or 0
  check(C.anima_draw_text(cx, library, font, text, style, zoomed(placed)))
end

function drawing.text(...) picture(add_text, ...) end

function drawing.measure(library, font, text, options)
  local box = ffi.new "anima_bounds"
  check(C.anima_measure_text(cx, library, font, text, text_style(options), box))
  return box.left, box.top, box.right, box.bottom
end

-- Paths

local blend_of = core.words("blend", "ANIMA_BLEND_", "normal add multiply screen")
local rule_of = core.words("fill rule", "ANIMA_FILL_RULE_", "nonzero evenodd")
local cap_of = core.words("cap", "ANIMA_CAP_", "butt round square")
local join_of = core.words("join", "ANIMA_JOIN_", "miter round bevel")
drawing.gradient_kind = core.words("kind of gradient", "ANIMA_GRADIENT_", "linear radial")

-- The arrays that the structs below point at, kept from the collector.
local held = {}

local gradient_struct = core.struct("gradient", "", {
  kind = function(g, kind) g.kind = drawing.gradient_kind(kind) end,
  from = function(g, point) g.from = point end,
  to = function(g, point) g.to = point end,
  focus = function(g, point) g.has_focus, g.focus = 1, point end,
  matrix = function(g, matrix) g.matrix = matrix end,
  stops = function(g, stops)
    held.stops = ffi.new("anima_gradient_stop[?]", #stops)
    for i, stop in ipairs(stops) do
      held.stops[i - 1].offset, held.stops[i - 1].color = stop[1], core.color(stop[2])
    end
    g.stops, g.stop_count = held.stops, #stops
  end,
})

local style_struct = core.struct("draw_style", "opacity", {
  color = function(style, color) style.color = core.color(color) end,
  gradient = function(style, gradient) style.gradient = gradient_struct(gradient) end,
  blend = function(style, blend) style.blend = blend_of(blend) end,
  fill_rule = function(style, rule) style.fill_rule = rule_of(rule) end,
  matrix = function(style, matrix) style.matrix = matrix end,
})

local function style_of(options)
  local style = style_struct(options)
  local m = style.matrix
  m.a, m.b, m.c, m.d, m.e, m.f = m.a * zoom, m.b * zoom, m.c * zoom, m.d * zoom, m.e * zoom, m.f * zoom
  return style
end

local stroke_of = core.struct("stroke", "width miter_limit dash_offset trim_start trim_end trim_offset", {
  cap = function(stroke, cap) stroke.cap = cap_of(cap) end,
  join = function(stroke, join) stroke.join = join_of(join) end,
  dash = function(stroke, dash)
    held.dash = ffi.new("float[?]", #dash, dash)
    stroke.dash, stroke.dash_count = held.dash, #dash
  end,
})

local Path, new_path = core.class(C.anima_path_destroy)
core.actions(Path, "anima_path_", "clear move_to line_to quad_to cubic_to close add_circle")
core.numbers(Path, "anima_path_", "length")

function drawing.path(data)
  return new_path(check(data and C.anima_path_parse(cx, data) or C.anima_path_create(cx)))
end

function Path:add_rectangle(left, top, right, bottom, corner_radius)
  check(C.anima_path_add_rectangle(cx, id_of(self), left, top, right, bottom, corner_radius or 0))
  return self
end

function Path:transform(...)
  check(C.anima_path_transform(cx, id_of(self), ffi.new("anima_affine", ...)))
  return self
end

local function ids_of(paths)
  local ids = ffi.new("anima_path[?]", #paths)
  for i, path in ipairs(paths) do ids[i - 1] = id_of(path) end
  return ids
end

function drawing.match_paths(paths)
  check(C.anima_match_paths(cx, ids_of(paths), #paths))
end

function Path:set_morph(base, forms, weights)
  if #weights ~= #forms then core.raise "a morph has one weight for each form" end
  local row = ffi.new("float[?]", #forms, weights)
  check(C.anima_path_set_morph(cx, id_of(self), id_of(base), ids_of(forms), row, #forms))
  return self
end

function Path:stroke_contains(stroke, x, y)
  return check(C.anima_path_stroke_contains(cx, id_of(self), stroke_of(stroke), x, y)) ~= 0
end

local function add_fill(id, style) check(C.anima_draw_fill(cx, id, style_of(style))) end

local function add_stroke(id, stroke, style)
  check(C.anima_draw_stroke(cx, id, stroke_of(stroke), style_of(style)))
end

function Path:fill(style) picture(add_fill, id_of(self), style) end
function Path:stroke(stroke, style) picture(add_stroke, id_of(self), stroke, style) end

-- Masks and groups

function drawing.mask(shape, draw, options)
  picture(function()
    check(C.anima_begin_mask(cx))
    shape()
    check(C.anima_push_mask(cx, options and options.invert or false))
    draw()
    check(C.anima_pop(cx))
  end)
end

function drawing.group(options, draw)
  picture(function()
    check(C.anima_push_group(cx, options.opacity or 1, blend_of(options.blend or "normal")))
    draw()
    check(C.anima_pop(cx))
  end)
end

-- Pixels and triangles

local format_of = core.words("format", "ANIMA_PIXELS_", "rgba bgra one_bit")
local surface_of = core.struct("surface", "", {
  format = function(surface, format) surface.format = format_of(format) end,
})

local function draw_apart(draw)
  if open then core.raise "a picture is being drawn already" end
  if draw then within(1, draw) end
end

function drawing.rasterize(width, height, draw, options)
  if not (width >= 0 and width <= 16384 and height >= 0 and height <= 16384) then
    core.raise "a picture is from 0 to 16,384 pixels each way"
  end
  draw_apart(draw)
  local surface = surface_of(options)
  surface.width, surface.height = width, height
  local one_bit = surface.format == C.ANIMA_PIXELS_ONE_BIT
  local size = (one_bit and math.ceil(surface.width / 8) or surface.width * 4) * surface.height
  local pixels = ffi.new("uint32_t[?]", math.ceil(size / 4))
  surface.pixels, surface.byte_count = pixels, size
  check(C.anima_rasterize_surface(cx, surface))
  return ffi.string(pixels, size)
end

function drawing.build_mesh(draw, options)
  draw_apart(draw)
  return screen.build_mesh(options)
end

return drawing
