#pragma once

// A scene that a test draws by hand.

#include <functional>
#include <memory>
#include <utility>

#include "export/sampling/scene.hpp"

namespace anima::testing {

/// Adds the picture at a time in seconds.
using Script = std::function<void(DrawList&, float, const Placement&)>;

class ScriptedSource : public exports::SceneSource {
 public:
  ScriptedSource(std::string_view name, Script script) : name_(name), script_(std::move(script)) {}

  [[nodiscard]] std::string_view name() const override { return name_; }
  [[nodiscard]] bool loops() const override { return false; }
  [[nodiscard]] Time length() const override { return seconds(1); }
  [[nodiscard]] std::span<const detail::CueDef> cues() const override { return {}; }
  void add_to(DrawList& list, Time time, const Placement& placement) const override {
    script_(list, static_cast<float>(time.seconds()), placement);
  }

 private:
  std::string_view name_;
  Script script_;
};

/// It plays once, for a second. `name` must outlive it.
[[nodiscard]] inline exports::Scene scripted_scene(std::string_view name, Script script) {
  return {.source = std::make_shared<ScriptedSource>(name, std::move(script))};
}

}  // namespace anima::testing
