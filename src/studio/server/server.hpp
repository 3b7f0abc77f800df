#pragma once

// The front of the studio, which `anima studio` starts: it takes HTTP requests, refuses those that
// are not its own page's, and hands the rest to the routes.

#include <anima/core/result.hpp>

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

namespace anima::studio {

/// It listens on loopback alone, and changes nothing without this run's token.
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
