#include "studio/server/routes.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "export/sampling/limits.hpp"
#include "studio/edit/inspection.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/preview/pages.hpp"
#include "studio/preview/subject.hpp"

namespace anima::studio {
namespace {

/// How long a page that is up to date is kept waiting. A tab that was closed holds a thread as
/// long.
constexpr std::chrono::seconds patience{5};

Reply json_reply(const Json& json) { return {200, "application/json", text_of(json)}; }

std::string word(const Call& call, const std::string& key) {
  const auto found = call.query.find(key);
  return found != call.query.end() ? found->second : "";
}

double number(const Call& call, const std::string& key, double low, double high) {
  return std::clamp(detail::parse_number(word(call, key)).value_or(low), low, high);
}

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

Reply about_figure(const Bulletin& bulletin, const Call& call) {
  const std::shared_ptr<const detail::Loaded> loaded = bulletin.last_good();
  const std::string name = word(call, "figure");
  const auto figure = loaded ? listed_figure(*loaded, name) : nullptr;
  if (!figure) return refusal(404, "there is no figure called " + detail::in_quotes(name));
  if (call.path == "/api/sound") return {200, "audio/wav", Subject{figure}.wav()};
  if (call.path == "/api/inspection") {
    return json_reply(inspection(loaded->sources, figure, word(call, "part")));
  }
  const Result<Json> take =
      inspected_take(figure, word(call, "clip"), word(call, "reduced") == "true",
                     number(call, "fps", least_fps, exports::max_fps));
  return take ? json_reply(*take) : refusal(422, take.error().message());
}

std::optional<Edit> read_edit(const std::string& body) {
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < 2; };
  Json json = Json::parse(body, shallow, false);
  if (!json.is_object() || !json["figure"].is_string() || !json["field"].is_string()) return {};
  Edit edit{json["figure"], json["field"], 0.0};
  const Json& value = json["value"];
  if (value.is_number()) {
    edit.value = value.get<double>();
  } else if (const Result<Color> color =
                 parse_color(value.is_string() ? value.get<std::string>() : "")) {
    edit.value = *color;
  } else {
    return {};
  }
  return edit;
}

Reply act(Studio& studio, const Call& call) {
  Result<void> done;
  if (call.path == "/api/edit") {
    const std::optional<Edit> edit = read_edit(call.body);
    if (!edit) return refusal(400, "an edit is a figure, a field, and a number or a colour");
    done = studio.change([&](Workbench& workbench) { return workbench.edit(*edit); });
  } else if (call.path == "/api/save") {
    done = studio.change(&Workbench::save);
  } else if (call.path == "/api/discard") {
    done = studio.change([&](Workbench& workbench) {
      workbench.discard(word(call, "stale") == "true");
      return Result<void>{};
    });
  } else {
    return refusal(404, "the studio has no such action");
  }
  return done ? json_reply(Json::object()) : refusal(409, done.error().message());
}

}  // namespace

Reply refusal(int status, std::string_view message) {
  return {status, "text/plain; charset=utf-8", std::string(message)};
}

Reply answer(Studio& studio, const Call& call) {
  if (call.post) return act(studio, call);
  if (call.path == "/api/news") {
    const auto version = static_cast<std::uint64_t>(number(call, "version", 0, 1e15));
    return json_reply(studio.bulletin().since(word(call, "run"), version, patience));
  }
  if (call.path == "/api/take" || call.path == "/api/inspection" || call.path == "/api/sound") {
    return about_figure(studio.bulletin(), call);
  }
  return page(call.path);
}

}  // namespace anima::studio
