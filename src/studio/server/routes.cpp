#include "studio/server/routes.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "export/sampling/limits.hpp"
#include "studio/edit/inspection.hpp"
#include "studio/preview/baked_figure.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/preview/pages.hpp"

namespace anima::studio {
namespace {

/// How long a page that is up to date is kept waiting. A tab that was closed holds a thread as
/// long.
constexpr std::chrono::seconds patience{5};

Reply json_reply(const Json& json) { return {200, "application/json", text_of(json)}; }

std::string word(const Request& request, const std::string& key) {
  const auto found = request.query.find(key);
  return found != request.query.end() ? found->second : "";
}

double number(const Request& request, const std::string& key, double low, double high) {
  return std::clamp(detail::parse_number(word(request, key)).value_or(low), low, high);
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

Reply about_figure(const EventStream& events, const Request& request) {
  const auto [loaded, marks] = events.last_good();
  const std::string name = word(request, "figure");
  const auto figure = loaded ? listed_figure(*loaded, name) : nullptr;
  if (!figure) return refusal(404, "there is no figure called " + detail::in_quotes(name));
  if (request.path == "/api/sound") return {200, "audio/wav", BakedFigure{figure}.wav()};
  if (request.path == "/api/inspection") {
    return json_reply(inspection(loaded->sources, figure, word(request, "part"), marks));
  }
  const Result<Json> take =
      inspected_take(figure, word(request, "clip"), word(request, "reduced") == "true",
                     number(request, "fps", least_fps, exports::max_fps));
  return take ? json_reply(*take) : refusal(422, take.error().message());
}

using Action = std::function<Result<void>(Workspace&)>;

/// Each of these gives no action if the body lacks something that it needs.
Action edit_action(Json& body) {
  if (!body["figure"].is_string() || !body["field"].is_string()) return {};
  Edit edit{body["figure"], body["field"], 0.0};
  const Json& value = body["value"];
  if (value.is_number()) {
    edit.value = value.get<double>();
  } else if (const Result<Color> color =
                 parse_color(value.is_string() ? value.get<std::string>() : "")) {
    edit.value = *color;
  } else {
    return {};
  }
  return [edit](Workspace& workspace) { return workspace.edit(edit); };
}

Action save_action(Json& /*body*/) { return &Workspace::save; }

Action settle_action(Json& body) {
  if (!body["file"].is_string() || !body["stamp"].is_string() || !body["conflict"].is_string() ||
      !body["option"].is_number_unsigned()) {
    return {};
  }
  return [&body](Workspace& workspace) {
    return workspace.settle(body["file"], body["stamp"], body["conflict"], body["option"]);
  };
}

Action discard_action(Json& body) {
  if (!body.contains("file")) {
    return [](Workspace& workspace) {
      workspace.discard_all();
      return Result<void>{};
    };
  }
  if (!body["file"].is_string() || !body["stamp"].is_string()) return {};
  std::optional<std::size_t> value;
  if (body.contains("value")) {
    if (!body["value"].is_number_unsigned()) return {};
    value = body["value"].get<std::size_t>();
  }
  return [&body, value](Workspace& workspace) {
    return workspace.discard(body["file"], body["stamp"], value);
  };
}

struct Route {
  std::string_view path;
  Action (*action_for)(Json& body);
  std::string_view usage;
};

constexpr std::array posts{
    Route{"/api/edit", edit_action, "an edit is a figure, a field, and a number or a colour"},
    Route{"/api/save", save_action, "a save is an empty object"},
    Route{"/api/settle", settle_action, "a choice is a file, its stamp, a conflict and an option"},
    Route{"/api/discard", discard_action, "a discard is empty, or a file and its stamp"},
};

Reply act(Studio& studio, const Request& request) {
  const auto route = std::ranges::find(posts, request.path, &Route::path);
  if (route == posts.end()) return refusal(404, "the studio has no such action");
  const auto shallow = [](int depth, Json::parse_event_t, const Json&) { return depth < 2; };
  Json body = request.body.empty() ? Json::object() : Json::parse(request.body, shallow, false);
  const Action action = body.is_object() ? route->action_for(body) : Action{};
  if (!action) return refusal(400, route->usage);
  const Result<void> done = studio.change(action);
  return done ? json_reply(studio.events().position()) : refusal(409, done.error().message());
}

}  // namespace

Reply refusal(int status, std::string_view message) {
  return {status, "text/plain; charset=utf-8", std::string(message)};
}

Reply answer(Studio& studio, const Request& request) {
  if (request.post) return act(studio, request);
  if (request.path == "/api/news") {
    const auto version = static_cast<std::uint64_t>(number(request, "version", 0, 1e15));
    return json_reply(studio.events().since(word(request, "run"), version, patience));
  }
  if (request.path == "/api/take" || request.path == "/api/inspection" ||
      request.path == "/api/sound") {
    return about_figure(studio.events(), request);
  }
  return page(request.path);
}

}  // namespace anima::studio
