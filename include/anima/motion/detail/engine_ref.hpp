#pragma once

// The counted pointer through which `Tweener`, `Scope` and `Playback` reach their engine.

#include <cstddef>
#include <utility>

namespace anima::detail::motion {

class Engine;

struct Counted {
  std::size_t references = 0;
};

void destroy_engine(Counted* engine);

/// A share in a tweener's engine, which lets handles and scopes outlive the tweener.
class EngineRef {
 public:
  EngineRef() = default;
  explicit EngineRef(Counted* engine) : engine_(engine) {
    if (engine_ != nullptr) ++engine_->references;
  }
  EngineRef(const EngineRef& other) : EngineRef(other.engine_) {}
  EngineRef(EngineRef&& other) noexcept : engine_(std::exchange(other.engine_, nullptr)) {}
  EngineRef& operator=(EngineRef other) noexcept {
    std::swap(engine_, other.engine_);
    return *this;
  }
  ~EngineRef() {
    if (engine_ != nullptr && --engine_->references == 0) destroy_engine(engine_);
  }

  explicit operator bool() const { return engine_ != nullptr; }
  Engine* operator->() const;

  friend bool operator==(const EngineRef&, const EngineRef&) = default;

 private:
  Counted* engine_ = nullptr;
};

}  // namespace anima::detail::motion
