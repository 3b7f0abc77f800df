-- Fireflies: run with the arrow keys, jump with Space, and catch them before the ring runs out.
-- X swings the sword, which reaches further. Start it with `love examples/love`.
local anima = require "anima"

local library = assert(anima.load("assets"))
local unit, ground, round_seconds = 36, 300, 20

local hero = { animator = library:animator("hero"), x = 0, y = 0, rise = 0, facing = 1 }
local camera = anima.spring { smooth_time = 0.3 }
local jolt = { x = 0, y = 0 }
local score = { count = 0, scale = 1 }
local seconds_left = round_seconds
local fireflies = {}

local ring = anima.path():add_circle(600, 40, 18)
local hills = anima.path():move_to(-2000, ground)
for x = -2000, 1750, 250 do hills:quad_to(x + 125, ground - 90 - x % 7 * 20, x + 250, ground) end

local function add_firefly(x)
  local firefly = { animator = library:animator("firefly"), x = x, y = -1.5 - (x + 1) % 4 * 0.7, scale = 1 }
  firefly.animator:play("wake")
  fireflies[firefly] = true
end

local function catch(firefly)
  firefly.caught = true
  score.count = score.count + 1
  library:play("coin", { pitch = 660 + 40 * score.count })
  anima.play(anima.punch(score, { scale = 0.5 }, 0.4))
  anima.play(anima.sequence(
    anima.to(firefly, { y = firefly.y - 2, scale = 0 }, 0.4, "in_back"),
    anima.call(function()
      fireflies[firefly] = nil
      add_firefly(love.math.random(-20, 20))
    end)
  ))
end

function love.load()
  love.graphics.setBackgroundColor(anima.parse_color "#1b1830")
  for x = -15, 15, 6 do add_firefly(x) end
end

function love.keypressed(key)
  if key == "space" and hero.y == 0 then hero.rise = 9 end
  if key == "x" then hero.animator:fire("attack") end
  if key == "return" and seconds_left == 0 then seconds_left, score.count = round_seconds, 0 end
end

local function move_hero(dt)
  local way = (love.keyboard.isDown "right" and 1 or 0) - (love.keyboard.isDown "left" and 1 or 0)
  if way ~= 0 then hero.facing = way end
  local speed = anima.damp(hero.animator:input("speed"), 5 * math.abs(way), 0.06, dt)
  hero.x = math.max(-30, math.min(30, hero.x + hero.facing * speed * dt))
  hero.y = math.min(0, hero.y - hero.rise * dt)
  hero.rise = hero.y < 0 and hero.rise - 24 * dt or 0

  hero.animator:set("speed", speed):set("grounded", hero.y == 0)
  hero.animator:move_to(hero.x, hero.y, { flip = hero.facing < 0 })
  for _, cue in ipairs(hero.animator:update(dt)) do
    anima.play(cue)
    if cue.name == "land" then anima.play(anima.shake(jolt, { x = 2, y = 4 }, 0.25)) end
  end
end

function love.update(dt)
  dt = math.min(dt, 0.1)
  seconds_left = math.max(0, seconds_left - dt)
  move_hero(dt)
  local reach = hero.animator:layer("arms"):state() == "slash" and 2.2 or 1.2
  for firefly in pairs(fireflies) do
    firefly.animator:update(dt)
    local distance = math.sqrt((firefly.x - hero.x) ^ 2 + (firefly.y - hero.y + 1.6) ^ 2)
    if distance < reach and seconds_left > 0 and not firefly.caught then catch(firefly) end
  end
  camera:update(dt, hero.x * unit)
  anima.update(dt)
end

local function draw_world()
  hills:fill { color = "#2b2750" }
  for firefly in pairs(fireflies) do
    firefly.animator:draw(firefly.x * unit, ground + firefly.y * unit, { scale = unit * firefly.scale })
  end
  hero.animator:draw(hero.x * unit, ground + hero.y * unit, { scale = unit, flip = hero.facing < 0 })
end

function love.draw()
  love.graphics.push()
  love.graphics.translate(320 - camera.x + jolt.x, jolt.y)
  anima.picture(draw_world)
  love.graphics.pop()

  library:draw_text("tuffy", score.count, 40, 52, { size = 36, scale = score.scale, color = "#ffe36e" })
  ring:stroke({ width = 6, cap = "round", trim_end = seconds_left / round_seconds }, { color = "#8fd0ff" })
  if seconds_left == 0 then library:draw_text("tuffy", "Enter plays again", 320, 120, { size = 28 }) end
end
