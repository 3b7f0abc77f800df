function love.conf(config)
  config.window.title = "Fireflies"
  config.window.width, config.window.height = 640, 360
end
