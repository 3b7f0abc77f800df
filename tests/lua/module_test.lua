-- The Lua module without LÖVE, on tests/c/toys.toml. It holds the examples of docs/lua.md too.
local anima = require "anima"
local toys = assert(anima.load(arg[1]))
local passed = 0

local function test(name, body)
  local ok, problem = xpcall(body, debug.traceback)
  if not ok then error(name .. ": " .. problem, 0) end
  passed = passed + 1
end

local function same(got, wanted, tolerance)
  if got == wanted or (tolerance and math.abs(got - wanted) <= tolerance) then return end
  error(("%s, not %s"):format(tostring(got), tostring(wanted)), 2)
end

local function raises(words, body)
  local ok, message = pcall(body)
  assert(not ok, "nothing was raised")
  assert(message:find(words, 1, true), message)
  assert(message:find "module_test%.lua:%d+:", message)
end

local function count(pixels, rgba)
  local found = 0
  for at = 1, #pixels, 4 do found = found + (pixels:sub(at, at + 3) == rgba and 1 or 0) end
  return found
end

local function loudest(frames)
  local samples, peak = anima.mix(frames), 0
  for i = frames, 2 * frames - 1 do peak = math.max(peak, samples[i]) end
  return peak
end

test("a load that fails gives nil and a message", function()
  for words, load in pairs {
    ["nowhere"] = function() return anima.load "nowhere" end,
    ["<text>:1"] = function() return anima.parse "[[figure" end,
    ["not an Anima pack"] = function() return anima.from_pack "a\0b c d e f g h i j k l" end,
  } do
    local library, message = load()
    assert(library == nil and message:find(words, 1, true), message)
  end
end)

test("a mistake is raised at the game's line", function()
  local tile = toys:animator("tile")
  raises('did you mean "tile"?', function() toys:animator("tiel") end)
  raises('did you mean "slide"?', function() tile:play("slid") end)
  raises('did you mean "body"?', function() tile:matrix("bdoy") end)
  raises('no option "fdae"', function() tile:play("slide", { fdae = 1 }) end)
  raises("with a colon", function() tile.update(0.1) end)
  raises("out_back", function() anima.to({ x = 0 }, { x = 1 }, 1, "out_bak") end)
  raises('such as "y"', function() anima.to({ x = 0 }, { y = 1 }, 1) end)
  raises("NaN", function() anima.play(anima.sequence(anima.delay(0 / 0))) end)
  tile:destroy()
  tile:destroy()
  raises("destroyed", function() tile:update(0.1) end)
end)

test("cues are tables, and sound", function()
  local tile = toys:animator("tile")
  local cue = tile:fire("nudge"):update(0.26)[1]
  same(cue.name, "bump")
  same(cue.layer, 1)
  same(cue.haptic[1].strength, 0.75)
  same(select(5, tile:matrix("body")), 1.04, 1e-6)
  assert(anima.play(cue):playing())
  same(loudest(24000), 0.4, 0.01)
  tile:update(0.1)
  raises("next update", function() anima.play(cue) end)
end)

test("a held sound is changed, and is harmless once it has ended", function()
  local library = toys
  anima.add_bus("world")
  local hum = library:play("hum", { pitch = 110, bus = "world" })
  hum:set("level", 0.5, 0.02)
  anima.set_bus("world", { gain = 0.5 })
  same(loudest(4800), 0.1, 0.005)
  hum:release()
  same(loudest(4800), 0)
  same(hum:set_gain(2):playing(), false)
end)

test("a character is driven", function()
  local library, pointer_x, pointer_y = assert(anima.builtin()), 300, 100
  local hero = library:animator("hero")
  hero:set("speed", 2.5):set("grounded", true):fire("attack")
  hero:aim("head", anima.to_figure(pointer_x, pointer_y, 120, 200, { scale = 24 }))
  hero:set_paint("shirt", "#d04848"):show("helmet", false)
  hero:update(1 / 60)
  same(hero:layer("arms"):state(), "slash")
  same(table.concat(hero:triggers(), " "), "jump attack hit")
  same(hero:figure().title, "Hero")
  assert(count(anima.rasterize(99, 99, function() hero:draw(50, 90, { scale = 24 }) end), "\208\72\72\255") > 20)
end)

test("layers, attachments and hit tests", function()
  local tile = toys:animator("tile")
  tile:add_layer("extra", { mode = "add", mask = { "body" }, weight = 0.5 }):play("slide")
  tile:attach("needle", "dot"):update(0.5)
  same(tile:layer("extra"):clip(), "slide")
  same(tile:part_at(1.9, 0), "body")
  same(tile:contains(-0.1, 0), false)
  same(tile:contains("body", 1.9, 0), true)
  tile:draw(4, 8, { scale = 4 })
  local pixels = anima.rasterize(16, 16)
  same(count(pixels, "\0\0\255\255"), 16)
  same(count(pixels, "\255\0\0\255"), 48)
end)

test("paths, masks and text", function()
  local library, health, score = toys, 0.25, 120
  local moth = toys:animator("dot")
  local pixels = anima.rasterize(200, 100, function()
    local ring = anima.path():add_circle(40, 40, 30)
    ring:stroke({ width = 6, cap = "round", trim_end = health }, { color = "crimson" })
    anima.mask(function() ring:fill() end, function() moth:draw(40, 40, { scale = 24 }) end)
    library:draw_text("digits", score, 100, 50, { size = 24, align = "left" })
  end)
  same(count(pixels, "\0\0\255\255"), 24 * 24)
  same(count(pixels, "\220\20\60\255"), 6 * math.pi * 15, 70)
  assert(count(pixels, "\255\255\255\255") > 15)
  local tinted = anima.rasterize(200, 100, function()
    library:draw_text("digits", score, 100, 50, { size = 24, align = "left", tint = "lime" })
  end)
  same(count(tinted, "\0\255\0\255"), count(pixels, "\255\255\255\255"))
  local left, _, right = toys:measure_text("digits", "120", { size = 24 })
  same(left, -right, 1e-4)

  local gradient = { from = { 0, 0 }, to = { 8, 0 }, stops = { { 0.5, "red" }, { 0.5, { 0, 0, 1 } } } }
  local square = anima.path "M0 0H8V8H0Z"
  same(count(anima.rasterize(8, 8, function() square:fill { gradient = gradient } end), "\0\0\255\255"), 32)
  same(anima.rasterize(8, 1, function() square:fill() end, { format = "one_bit" }), "\255")
  same(anima.build_mesh(function() square:fill { blend = "add" } end).batches[0].blend, anima.C.ANIMA_BLEND_ADD)
  local framed = anima.path "M0 0H8V8H0ZM2 2H6V6H2Z"
  for rule, area in pairs { nonzero = 64, evenodd = 48 } do
    same(count(anima.rasterize(8, 8, function() framed:fill { fill_rule = rule } end), "\255\255\255\255"), area)
  end
end)

test("a picture that raises an error leaves nothing behind", function()
  raises("stop", function() anima.rasterize(4, 4, function() toys:animator("tile"):draw(2, 2) error "stop" end) end)
  same(anima.rasterize(4, 4), ("\0"):rep(64))
end)

test("a sequence moves fields, to their exact ends", function()
  local box, landed, dt = { x = 0, y = 0, alpha = 1 }, false, 0.525
  anima.play(anima.sequence(
    anima.to(box, { x = 200 }, 0.3, "out_back"),
    anima.delay(0.1),
    anima.parallel(anima.by(box, { y = -40 }, 0.25):yoyo(), anima.to(box, { alpha = 0.1 }, 0.5)),
    anima.call(function() landed = true end)
  ))
  anima.update(dt)
  same(box.x, 200)
  same(box.y, -20, 1e-6)
  same(landed, false)
  anima.update(1)
  assert(landed and box.alpha == 0.1 and box.y == 0)
  same(next(anima.tweens.cells), nil)
end)

test("a new tween takes a field over, and a shake adds to the game's own moves", function()
  local tweens, box = anima.tweener(), { x = 0, y = 0 }
  tweens:play(anima.to(box, { x = 100 }, 1))
  tweens:play(anima.shake(box, { y = 5 }, 0.9))
  tweens:update(0.5)
  box.y = box.y + 7
  tweens:play(anima.to(box, { x = 0 }, 0.25))
  tweens:update(0.125)
  same(box.x, 25, 1e-6)
  tweens:update(1)
  same(box.x, 0)
  same(box.y, 7, 1e-9)
end)

test("playbacks are controlled, and callbacks may play more", function()
  local tweens, items, log = anima.tweener(), { { x = 0 }, { x = 0 } }, {}
  local slide = anima.stagger(items, 0.5, function(item, i) return anima.to(item, { x = 10 * i }, 1) end)
  local play = tweens:play(slide:times(2):keep():on_complete(function()
    log[#log + 1] = "done"
    tweens:play(anima.delay(9):on_cancel(function() log[#log + 1] = "cancelled" end))
  end))
  same(play:duration(), 3)
  play:finish():seek(1)
  assert(items[1].x == 10 and items[2].x == 10)
  tweens:stop_all()
  same(table.concat(log, " "), "done cancelled")
  same(play:release():seek(0):progress(), 1)
  same(next(tweens.callbacks), nil)
end)

test("springs and eases", function()
  local dt, player = 0.2, { x = 100, y = 0 }
  local camera = anima.spring { smooth_time = 0.2 }
  local x, y = camera:update(dt, player.x, player.y)
  same(x, 100 * (1 - 3 / math.exp(2)), 1e-3)
  assert(y == 0 and camera.x == x and not camera:settled())
  same(anima.ease("in_quad", 0.5), 0.25)
end)

test("a library is polled, and what is collected harms nothing", function()
  local function save(x)
    local file = assert(io.open("a.toml", "w"))
    file:write(("[[figure]]\nname = 'a'\npart = [{ name = 'p', x = %s }]"):format(x))
    file:close()
  end
  save(1)
  local a = assert(anima.load "a.toml"):animator("a")
  for _ = 1, 2000 do toys:animator("tile"):copy() end
  collectgarbage()
  same(a.library:poll(), false)
  save(20)
  same(a.library:poll(), true)
  a.library:destroy()
  same(select(5, a:matrix("p")), 20)
end)

print(passed .. " passed")
