#pragma once

// What each address of the studio answers. `Server` has checked who is asking, and nothing here
// knows the HTTP library.

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "studio/server/studio.hpp"

namespace anima::studio {

/// A request that the server has let through.
struct Request {
  /// Of the query; empty, or `low`, if it is not there.
  [[nodiscard]] std::string word(const std::string& key) const;
  [[nodiscard]] double number(const std::string& key, double low, double high) const;

  bool post = false;
  std::string path;
  std::multimap<std::string, std::string> query;
  std::string body;
};

struct Reply {
  int status = 200;
  std::string type;
  std::string body;
  /// Of a change that was refused: the version of the news at that moment.
  std::optional<std::uint64_t> version{};
};

/// A status, and a message for a person.
[[nodiscard]] Reply refusal(int status, std::string_view message);

/// An error is refused with its message.
[[nodiscard]] Reply json_reply(const Result<Json>& json);

[[nodiscard]] Reply answer(Studio& studio, const Request& request);

/// A GET under /api, in queries.cpp, and a POST, in actions.cpp.
[[nodiscard]] Reply answer_query(const Studio& studio, const Request& request);
[[nodiscard]] Reply answer_action(Studio& studio, const Request& request);

/// What `/api/scene` would answer to the request's query.
[[nodiscard]] Json scene_for(const Studio& studio, const Request& request);

}  // namespace anima::studio
