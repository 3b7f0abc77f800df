local anima = require "anima"
local library = anima.load("assets")            -- TOML, a folder or a pack; nil and a message if it fails
local moth = library:animator("moth")
moth:play("wake", { fade = 0.08 })
function love.update(dt) for _, cue in ipairs(moth:update(dt)) do anima.play(cue) end end
function love.draw() moth:draw(120, 80, { scale = 24 }) end
