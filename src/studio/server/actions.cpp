// The routes that change something. Each answers with the position of the news that shows the
// outcome, and with the scene that the request's query names, so that a drag is one round trip.

#include <algorithm>
#include <array>

#include "asset/edit/library_edits.hpp"
#include "asset/import/import.hpp"
#include "asset/link/catalog.hpp"
#include "studio/edit/operations.hpp"
#include "studio/server/routes.hpp"

namespace anima::studio {
namespace {

/// Only a request that carries a file's text may be larger.
constexpr std::size_t small_body_bytes = 16'384;
/// No value of the format is nested deeper.
constexpr int deepest_body = 16;

// A body that lacks something makes each of these throw `Json::exception`, with nothing changed.

Result<void> edit(Workspace& workspace, const Json& body) {
  const Json& value = body.at("value");
  const Result<Color> color = parse_color(value.is_string() ? value.get<std::string>() : "");
  return workspace.edit({body.at("figure"), body.at("field"),
                         color ? NewValue{*color} : NewValue{value.get<double>()}});
}

Result<void> change(Workspace& workspace, const Json& body) {
  return workspace.revise({body.at("label"), body.value("gesture", "")},
                          [&](detail::LibraryText& library, const detail::Loaded& loaded) {
                            return apply_operations(body.at("operations"), library, loaded,
                                                    workspace.root());
                          });
}

Result<void> retype(Workspace& workspace, const Json& body) {
  return workspace.retype({"Typing", body.value("gesture", "")}, body.at("file"),
                          {body.at("base"), body.at("text")});
}

Result<void> save(Workspace& workspace, const Json& /*body*/) { return workspace.save(); }
Result<void> undo(Workspace& workspace, const Json& /*body*/) { return workspace.undo(); }
Result<void> redo(Workspace& workspace, const Json& /*body*/) { return workspace.redo(); }

/// Lets a page try a token before it keeps it.
Result<void> greet(Workspace& /*workspace*/, const Json& /*body*/) { return {}; }

Result<void> settle(Workspace& workspace, const Json& body) {
  return workspace.settle(body.at("file"), body.at("stamp"), body.at("conflict"),
                          body.at("option").get_ref<const Json::number_unsigned_t&>());
}

Result<void> discard(Workspace& workspace, const Json& body) {
  if (!body.contains("file")) {
    workspace.discard_all();
    return {};
  }
  std::optional<std::size_t> value;
  if (body.contains("value")) value = body.at("value").get_ref<const Json::number_unsigned_t&>();
  return workspace.discard(body.at("file"), body.at("stamp"), value);
}

struct ActionRoute {
  std::string_view path;
  Result<void> (*act)(Workspace&, const Json& body);
  std::string_view usage;
  bool large = false;
};

constexpr std::array action_routes{
    ActionRoute{"/api/edit", edit, "an edit is a figure, a field, and a number or a colour"},
    ActionRoute{"/api/change", change, "a change is a label and a list of operations", true},
    ActionRoute{"/api/retype", retype, "typing is a file, its base and its text", true},
    ActionRoute{"/api/save", save, "a save is an empty object"},
    ActionRoute{"/api/undo", undo, "an undo is an empty object"},
    ActionRoute{"/api/redo", redo, "a redo is an empty object"},
    ActionRoute{"/api/greet", greet, "a greeting is an empty object"},
    ActionRoute{"/api/settle", settle, "a choice is a file, its stamp, a conflict and an option"},
    ActionRoute{"/api/discard", discard, "a discard is empty, or a file and its stamp"},
};

/// Anything but an object if it makes no sense.
Json body_of(const Request& request) {
  if (request.body.empty()) return Json::object();
  bool deep = false;
  const auto shallow = [&](int depth, Json::parse_event_t, const Json&) {
    deep = deep || depth > deepest_body;
    return !deep;
  };
  Json body = Json::parse(request.body, shallow, false);
  return deep ? Json() : body;
}

Reply outcome(const Studio& studio, const Request& request, const Result<void>& done, Json more) {
  more.update(studio.events().position());
  if (!done) {
    Reply refused = refusal(409, done.error().message());
    refused.version = more.at("version").get<std::uint64_t>();
    return refused;
  }
  if (request.query.contains("figure")) more["scene"] = scene_for(studio, request);
  return json_reply(more);
}

/// The body is the file itself.
Reply import_upload(Studio& studio, const Request& request) {
  const std::string file = request.word("upload");
  Result<detail::Imported> imported = detail::import_file(file, request.body);
  if (!imported) return refusal(422, imported.error().message());
  Json made{{"omissions", Json::array()}};
  for (const detail::Omission& each : imported->omissions)
    made["omissions"].push_back(describe(each));
  const Result<void> done = studio.change([&](Workspace& workspace) {
    return workspace.revise({"Import " + file}, [&](detail::LibraryText& library, const auto&) {
      const std::string name = detail::free_name(library, "figure", imported->name);
      made["figure"] = name;
      return add_figure(library, workspace.root(), std::move(imported->toml), name);
    });
  });
  return outcome(studio, request, done, std::move(made));
}

Reply drive(Studio& studio, const Request& request) {
  const auto loaded = studio.events().last_good().loaded;
  const auto figure = loaded ? listed_figure(*loaded, request.word("figure")) : nullptr;
  if (!figure) return refusal(404, "there is no such figure");
  return json_reply(studio.live_runs().drive(figure, body_of(request)));
}

Reply listen(Studio& studio, const Request& request) {
  const auto loaded = studio.events().last_good().loaded;
  const auto* voice =
      loaded ? loaded->sources.catalog()->find<detail::VoiceDef>(request.word("name")) : nullptr;
  if (voice == nullptr) return refusal(404, "there is no such voice");
  return json_reply(studio.live_runs().listen(voice->def, body_of(request)));
}

}  // namespace

Reply answer_action(Studio& studio, const Request& request) {
  const auto route = std::ranges::find(action_routes, request.path, &ActionRoute::path);
  const bool known = route != action_routes.end();
  if (request.path == "/api/import") return import_upload(studio, request);
  try {
    if (request.body.size() > small_body_bytes && !(known && route->large)) {
      return refusal(413, "the request is too large");
    }
    if (request.path == "/api/drive") return drive(studio, request);
    if (request.path == "/api/listen") return listen(studio, request);
    if (!known) return refusal(404, "the studio has no such action");
    const Json body = body_of(request);
    if (!body.is_object()) return refusal(400, route->usage);
    const Result<void> done =
        studio.change([&](Workspace& each) { return route->act(each, body); });
    return outcome(studio, request, done, Json::object());
  } catch (const Json::exception&) {
    return refusal(400, known ? route->usage : "the request makes no sense");
  }
}

}  // namespace anima::studio
