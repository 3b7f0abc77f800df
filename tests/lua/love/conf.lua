-- Takes the place of a game's conf.lua, and plays it by the plan in $PLAN, at 60 frames a second of
-- its own time. The plan is Lua that gives a function for each frame that has something to do.
local held = {}
local player = {}

function player.press(key)
  held[key] = true
  if love.keypressed then love.keypressed(key) end
end

function player.lift(key) held[key] = nil end

function player.shoot(path)
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(path, "wb"))
    file:write(image:encode("png"):getString())
    file:close()
  end)
end

function love.conf(config)
  config.window.width, config.window.height, config.window.vsync = 640, 360, 0
  config.modules.joystick = false
end

function love.errorhandler(message)
  io.stderr:write(debug.traceback(message), "\n")
  os.exit(1)
end

local function run()
  local plan = assert(loadstring(os.getenv "PLAN"))(player)
  love.math.setRandomSeed(1)
  love.keyboard.isDown = function(key) return held[key] or false end
  if love.load then love.load() end
  local frame = 0
  return function()
    frame = frame + 1
    if frame > table.maxn(plan) then return 0 end
    love.event.pump()
    if love.update then love.update(1 / 60) end
    if plan.real_time then love.timer.sleep(1 / 60) end
    -- Software OpenGL is slow, so only the frames with something to do are drawn.
    if not plan[frame] then return end
    plan[frame]()
    love.graphics.origin()
    love.graphics.clear(love.graphics.getBackgroundColor())
    love.draw()
    love.graphics.present()
  end
end

love.run = run
