// The routes that only look. All but the news and a file's text answer from the last good load.

#include <anima/ease/ease.hpp>

#include <algorithm>
#include <array>

#include "asset/link/catalog.hpp"
#include "asset/load/builtin.hpp"
#include "core/text.hpp"
#include "export/audio/wav.hpp"
#include "export/sampling/limits.hpp"
#include "sound/render_voice.hpp"
#include "studio/edit/operations.hpp"
#include "studio/preview/baked_figure.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/server/routes.hpp"
#include "studio/view/downloads.hpp"
#include "studio/view/figure_view.hpp"
#include "studio/view/key_table.hpp"
#include "studio/view/written_asset.hpp"

namespace anima::studio {
namespace {

/// How long a page that is up to date is kept waiting. A tab that was closed holds a thread as
/// long.
constexpr std::chrono::seconds patience{5};

struct Query : Request {
  [[nodiscard]] bool flag(const std::string& key) const { return word(key) == "true"; }
  [[nodiscard]] Moment moment() const {
    return {word("clip"), number("time", 0, 1e6), flag("reduced")};
  }

  const Studio& studio;
  GoodLoad good;
  /// The one that the query names, if the load lists it.
  std::shared_ptr<const detail::FigureDef> figure;
};

Query query_of(const Studio& studio, const Request& request) {
  GoodLoad good = studio.events().last_good();
  if (request.word("builtin") == "true") good = {detail::builtin_assets(), {}};
  auto figure = good.loaded ? listed_figure(*good.loaded, request.word("figure")) : nullptr;
  return {request, studio, std::move(good), std::move(figure)};
}

Reply file_reply(const Result<std::string>& bytes) {
  return bytes ? Reply{200, "application/octet-stream", *bytes}
               : refusal(422, bytes.error().message());
}

Result<Json> take_json(const Query& query) {
  return inspected_take(query.figure, query.word("clip"), query.flag("reduced"),
                        query.number("fps", least_fps, exports::max_fps));
}

/// If it is also asked for a take, that comes with each new load, and a saved file shows sooner.
Reply news(const Query& query) {
  const auto version = static_cast<std::uint64_t>(query.number("version", 0, 1e15));
  Json made = query.studio.events().since(query.word("run"), version, patience);
  if (!made.contains("load")) return json_reply(made);
  const Query now = query_of(query.studio, query);
  if (now.figure && now.good.version == made["load"]) {
    if (Result<Json> take = take_json(now)) made["take"] = std::move(*take);
  }
  return json_reply(made);
}

Reply format(const Query& /*query*/) {
  Json made = key_table();
  Json eases = Json::object();
  for (const std::string_view name : ease_names()) {
    if (Result<Json> samples = ease_samples(name)) eases[name] = std::move(*samples);
  }
  made["eases"] = std::move(eases);
  made["builtins"] = asset_list(*detail::builtin_assets(), true);
  return json_reply(made);
}

Reply ease(const Query& query) { return json_reply(ease_samples(query.word("curve"))); }

Reply text(const Query& query) {
  const std::shared_ptr<const detail::Loaded> latest = query.studio.events().latest();
  for (const detail::SourceFile* file : latest->sources.files()) {
    if (file->name() == query.word("file")) return json_reply(Json{{"text", file->text()}});
  }
  return json_reply(Json{{"text", nullptr}});
}

Json scene_json(const Query& query) {
  Json made{{"version", query.good.version},
            {"assets", Json::array()},
            {"rig", nullptr},
            {"pose", nullptr}};
  if (!query.good.loaded) return made;
  const detail::Loaded& loaded = *query.good.loaded;
  if (query.figure) {
    made["assets"] = written_assets(loaded, *query.figure, query.good.marks);
    for (Json& asset : made["assets"]) asset["used"] = true;
    made["rig"] = rig_of(query.figure, query.moment());
    if (Result<Json> pose = pose_of(query.figure, query.moment())) made["pose"] = std::move(*pose);
  }
  const std::string kind = query.word("kind");
  const std::string name = query.word("name");
  const auto is_it = [&](const Json& asset) {
    return asset["kind"] == kind && asset["name"] == name;
  };
  const detail::Origin other = kind != "figure" ? origin_of(loaded, kind, name) : detail::Origin{};
  if (other && std::none_of(made["assets"].begin(), made["assets"].end(), is_it)) {
    const Json path = Json::array({kind, Json::object({{"name", name}})});
    made["assets"].push_back(written_asset(kind, other, path, query.good.marks));
  }
  return made;
}

Reply scene(const Query& query) { return json_reply(scene_json(query)); }

Reply voice(const Query& query) {
  const auto* listing =
      query.good.loaded->sources.catalog()->find<detail::VoiceDef>(query.word("name"));
  if (listing == nullptr)
    return refusal(404, "there is no voice called " + detail::in_quotes(query.word("name")));
  const detail::RenderOptions options{.pitch =
                                          static_cast<float>(query.number("pitch", 20, 20'000))};
  const std::vector<float> samples = detail::render_voice(*listing->def, options);
  if (query.path == "/api/waveform") return json_reply(waveform_of(samples));
  return {200, "audio/wav", detail::wav_bytes(samples, options.sample_rate)};
}

Reply pack(const Query& query) {
  return file_reply(pack_file(*query.good.loaded, query.word("array")));
}

Reply pose(const Query& query) { return json_reply(pose_of(query.figure, query.moment())); }

Reply take(const Query& query) { return json_reply(take_json(query)); }

Reply inspect(const Query& query) {
  return json_reply(
      inspection(query.good.loaded->sources, query.figure, query.word("part"), query.good.marks));
}

Reply sound(const Query& query) { return {200, "audio/wav", BakedFigure{query.figure}.wav()}; }

Reply clip_sound(const Query& query) {
  return {200, "audio/wav", soundtrack(query.figure, query.word("clip"))};
}

Reply picture(const Query& query) {
  const Moment moment = query.moment();
  return file_reply(
      picture_file(query.figure, {query.word("format"), query.word("stem"), moment.clip,
                                  moment.time, static_cast<int>(query.number("size", 1, 4'096)),
                                  query.number("fps", 1, exports::max_fps), moment.reduced}));
}

enum class Needs : std::uint8_t { nothing, load, figure };

struct QueryRoute {
  std::string_view path;
  Reply (*answer)(const Query&);
  Needs needs;
};

constexpr std::array query_routes{
    QueryRoute{"/api/news", news, Needs::nothing},
    QueryRoute{"/api/format", format, Needs::nothing},
    QueryRoute{"/api/ease", ease, Needs::nothing},
    QueryRoute{"/api/text", text, Needs::nothing},
    QueryRoute{"/api/scene", scene, Needs::nothing},
    QueryRoute{"/api/voice", voice, Needs::load},
    QueryRoute{"/api/waveform", voice, Needs::load},
    QueryRoute{"/api/pack", pack, Needs::load},
    QueryRoute{"/api/pose", pose, Needs::figure},
    QueryRoute{"/api/take", take, Needs::figure},
    QueryRoute{"/api/sound", sound, Needs::figure},
    QueryRoute{"/api/inspection", inspect, Needs::figure},
    QueryRoute{"/api/picture", picture, Needs::figure},
    QueryRoute{"/api/soundtrack", clip_sound, Needs::figure},
};

}  // namespace

Json scene_for(const Studio& studio, const Request& request) {
  return scene_json(query_of(studio, request));
}

Reply answer_query(const Studio& studio, const Request& request) {
  const auto route = std::ranges::find(query_routes, request.path, &QueryRoute::path);
  if (route == query_routes.end()) return refusal(404, "the studio has no such page");
  const Query query = query_of(studio, request);
  if (route->needs == Needs::figure && !query.figure) {
    return refusal(404, "there is no figure called " + detail::in_quotes(request.word("figure")));
  }
  if (route->needs == Needs::load && !query.good.loaded)
    return refusal(404, "the library has not loaded");
  return route->answer(query);
}

}  // namespace anima::studio
