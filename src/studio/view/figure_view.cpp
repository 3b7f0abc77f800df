#include "studio/view/figure_view.hpp"

#include <anima/ease/ease.hpp>

#include <functional>

#include "export/output/markup.hpp"
#include "export/sampling/timeline.hpp"
#include "figure/look/look_def.hpp"
#include "figure/model/definition.hpp"
#include "studio/edit/operations.hpp"
#include "studio/preview/baked_figure.hpp"
#include "studio/preview/drawing.hpp"
#include "studio/view/written_asset.hpp"

namespace anima::studio {
namespace {

using detail::FigureDef;

constexpr int plot_steps = 120;
constexpr int ease_steps = 48;

/// One picture, for the same sampler that makes a whole take.
class Still final : public exports::SceneSource {
 public:
  using Painter = std::function<void(DrawList&, const Placement&)>;

  explicit Still(Painter painter) : painter_(std::move(painter)) {}

  [[nodiscard]] std::string_view name() const override { return "pose"; }
  [[nodiscard]] bool loops() const override { return true; }
  [[nodiscard]] Time length() const override { return {}; }
  [[nodiscard]] std::span<const detail::CueDef> cues() const override { return {}; }
  void add_to(DrawList& list, Time /*time*/, const Placement& placement) const override {
    painter_(list, placement);
  }

 private:
  Painter painter_;
};

Json json_of(const Affine& m) {
  return {rounded(m.a), rounded(m.b), rounded(m.c), rounded(m.d), rounded(m.e), rounded(m.f)};
}

/// Of a `Player` or an `Animator`.
template <class Posed>
Result<Json> picture_of(const Posed& posed) {
  const auto paint = [&](DrawList& list, const Placement& at) { list.add(posed, at); };
  Drawing drawing{posed.figure()};
  Result<Json> take = drawing.take(
      exports::Scene{.figure = posed.figure(), .source = std::make_shared<Still>(paint)},
      least_fps);
  if (!take) return take;
  Json takes = Json::array();
  takes.push_back(std::move(*take));
  Json made{{"matrices", Json::array()}, {"tracks", Json::array()}};
  for (int i = 0; i < posed.figure().part_count(); ++i)
    made["matrices"].push_back(json_of(posed.matrix(i)));
  made["drawing"] = drawing.with(std::move(takes));
  return made;
}

Json parts_of(Figure figure) {
  const FigureDef& def = *detail::definition(figure);
  const Player rest = exports::Scene{.figure = figure}.at({});
  Json parts = Json::array();
  for (const detail::PartDef& part : def.parts) {
    const detail::LookDef* look = detail::look_of(def, static_cast<int>(parts.size()));
    const Vec2 pivot = look != nullptr ? look->pivot : Vec2{};
    Json made{{"name", part.name},
              {"written", part.copy < 0 ? part.name : part.name.substr(0, part.name.rfind('.'))},
              {"parent", part.parent},
              {"depth", rounded(part.depth)},
              {"rest", json_of(rest.matrix(static_cast<int>(parts.size())))},
              {"pivot", {rounded(pivot.x), rounded(pivot.y)}},
              {"color", nullptr},
              {"box", nullptr}};
    if (part.outline >= 0) {
      const auto [low, high] = def.outlines[static_cast<std::size_t>(part.outline)].bounds();
      made["color"] = exports::hex_color(part.fill.colors[part.fill.count / 2]);
      made["box"] = {rounded(low.x), rounded(low.y), rounded(high.x), rounded(high.y)};
    }
    parts.push_back(std::move(made));
  }
  return parts;
}

/// In the order of the clip's tracks.
Json curves_of(Figure figure, Clip clip, bool reduced) {
  const FigureDef& def = *detail::definition(figure);
  const std::vector<Time> times = exports::even_times(clip.duration(), plot_steps);
  Json curves = Json::array();
  for (const detail::TrackDef& track : detail::definition(clip)->tracks) {
    Json made{{"parts", Json::array()}, {"values", Json::array()}, {"times", Json::array()}};
    for (int i = 0; i < figure.part_count(); ++i) {
      if (track_matches(track, def, i)) made["parts"].push_back(i);
    }
    Json::array_t curve;
    for (const Time time : times)
      curve.push_back(rounded(detail::track_value(clip, track, time, reduced)));
    made["curve"] = std::move(curve);
    for (const detail::KeyDef& key : track.keys) {
      made["times"].push_back(rounded(key.time));
      made["values"].push_back(
          rounded(detail::track_value(clip, track, seconds(key.time), reduced)));
    }
    curves.push_back(std::move(made));
  }
  return curves;
}

Json named(std::string_view kind, const std::string& name) {
  return Json::array({kind, Json::object({{"name", name}})});
}

}  // namespace

Json written_assets(const detail::Loaded& loaded, const FigureDef& figure,
                    const UnsavedMarks& marks) {
  Json assets = Json::array();
  const auto add = [&](std::string_view kind, detail::Origin table, Json path) {
    if (table) assets.push_back(written_asset(kind, table, std::move(path), marks));
  };
  Json path = named("figure", figure.name);
  if (const detail::Family* family = loaded.sources.family(figure)) {
    path = named("family", figure.family);
    add("family", family->origin, path);
    for (const Json& step : named("member", figure.name)) path.push_back(step);
  }
  add("figure", loaded.sources.origin(figure), path);
  detail::for_each_need(figure, [&]<class Def>(const std::shared_ptr<const Def>& def) {
    const char* kind = detail::kind_of<Def>.noun;
    if (def) add(kind, origin_of(loaded, kind, def->name), named(kind, def->name));
  });
  return assets;
}

Json rig_of(const std::shared_ptr<const FigureDef>& figure, const Moment& moment) {
  const BakedFigure baked{figure};
  const Clip clip = baked.figure().clip(moment.clip);
  Json targets = Json::array();
  for (const detail::ConstraintDef& constraint : figure->constraints)
    targets.push_back(constraint.target);
  Json made = baked.entry();
  made["parts"] = parts_of(baked.figure());
  made["targets"] = std::move(targets);
  made["clip"] = clip ? moment.clip : "";
  made["duration"] = clip ? rounded(clip.duration().seconds()) : Json(0);
  made["curves"] = clip ? curves_of(baked.figure(), clip, moment.reduced) : Json::array();
  return made;
}

Result<Json> pose_of(const std::shared_ptr<const FigureDef>& figure, const Moment& moment) {
  const BakedFigure baked{figure};
  const exports::Scene scene{baked.figure(), baked.figure().clip(moment.clip), moment.reduced};
  Time time = seconds(moment.time);
  // A loop would wrap, and its last key could not be looked at.
  if (scene.loops() && time == scene.clip.duration()) time = seconds(moment.time - 1e-6);
  Result<Json> made = picture_of(scene.at(time));
  if (!made || !scene.clip) return made;
  for (const detail::TrackDef& track : detail::definition(scene.clip)->tracks) {
    (*made)["tracks"].push_back(
        rounded(detail::track_value(scene.clip, track, seconds(moment.time))));
  }
  return made;
}

Result<Json> pose_of(const Animator& animator) { return picture_of(animator); }

Result<Json> ease_samples(std::string_view text) {
  std::vector<float> storage;
  const Result<Ease> ease = parse_ease(text, storage);
  if (!ease) return ease.error();
  Json samples = Json::array();
  for (int i = 0; i <= ease_steps; ++i)
    samples.push_back(rounded((*ease)(static_cast<float>(i) / ease_steps)));
  return samples;
}

}  // namespace anima::studio
