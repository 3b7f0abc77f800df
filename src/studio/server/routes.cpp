#include "studio/server/routes.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "studio/preview/pages.hpp"

namespace anima::studio {
namespace {

Reply page(const std::string& path) {
  constexpr std::array<std::pair<std::string_view, const char*>, 4> types{{
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".svg", "image/svg+xml"},
  }};
  const std::string file = path.size() > 1 ? path.substr(1) : "index.html";
  const std::optional<std::string> bytes = studio_page(file);
  for (const auto& [extension, type] : types) {
    if (bytes && file.ends_with(extension)) return {200, type, *bytes};
  }
  return refusal(404, "the studio has no such page");
}

}  // namespace

std::string Request::word(const std::string& key) const {
  const auto found = query.find(key);
  return found != query.end() ? found->second : "";
}

double Request::number(const std::string& key, double low, double high) const {
  return std::clamp(detail::parse_number(word(key)).value_or(low), low, high);
}

Reply refusal(int status, std::string_view message) {
  return {status, "text/plain; charset=utf-8", std::string(message)};
}

Reply json_reply(const Result<Json>& json) {
  if (!json) return refusal(422, json.error().message());
  return {200, "application/json", text_of(*json)};
}

Reply answer(Studio& studio, const Request& request) {
  if (request.post) return answer_action(studio, request);
  return request.path.starts_with("/api/") ? answer_query(studio, request) : page(request.path);
}

}  // namespace anima::studio
