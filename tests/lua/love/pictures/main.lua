-- Shapes with known pixels, under a transform and in each blend.
local anima = require "anima"
local library = assert(anima.load("assets"))
local tile = library:animator("tile")
local square = anima.path "M0 0H40V40H0Z"
local disc = anima.path():add_circle(0, 0, 1)

function love.update(dt) tile:update(dt) end

function love.draw()
  love.graphics.clear(0.5, 0.5, 0.5)
  for i, blend in ipairs { "normal", "add", "multiply", "screen" } do
    square:fill { color = { 1, 0, 0, 0.5 }, blend = blend, matrix = { 1, 0, 0, 1, 50 * i, 0 } }
  end
  love.graphics.rectangle("fill", 0, 0, 40, 40)

  anima.mask(function() square:fill { matrix = { 1, 0, 0, 1, 20, 100 } } end,
    function() tile:draw(20, 100, { scale = 20 }) end)

  love.graphics.translate(400, 200)
  love.graphics.scale(100)
  disc:fill { color = "lime" }
  love.graphics.scale(0)
  disc:fill()
end
