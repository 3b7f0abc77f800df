#pragma once

// What each address of the studio answers. `Server` has checked who is asking, and nothing here
// knows the HTTP library.

#include <map>
#include <string>

#include "studio/server/studio.hpp"

namespace anima::studio {

/// A request that the server has let through.
struct Request {
  bool post = false;
  std::string path;
  std::multimap<std::string, std::string> query;
  std::string body;
};

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
};

/// A status, and a message for a person.
[[nodiscard]] Reply refusal(int status, std::string_view message);

[[nodiscard]] Reply answer(Studio& studio, const Request& request);

}  // namespace anima::studio
