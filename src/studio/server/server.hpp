#pragma once

#include <anima/core/result.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace anima::studio {

/// The studio's HTTP server. It listens on loopback alone, answers only its own page, and changes
/// nothing without this run's token.
class Server {
 public:
  /// With no path it shows the built-in library.
  explicit Server(const std::optional<std::filesystem::path>& path);
  ~Server();

  /// Takes that port, or for 0 any free one, and gives the page's URL, token included.
  [[nodiscard]] Result<std::string> listen(int port);

  /// Returns only if the socket fails.
  void serve();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace anima::studio
