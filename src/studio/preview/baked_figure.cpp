#include "studio/preview/baked_figure.hpp"

#include "export/audio/wav.hpp"
#include "export/output/markup.hpp"
#include "figure/model/definition.hpp"
#include "library/contents.hpp"
#include "sound/render_voice.hpp"

namespace anima::studio {

BakedFigure::BakedFigure(const std::shared_ptr<const detail::FigureDef>& definition) {
  detail::Contents contents;
  contents.figures.push_back(definition);
  detail::LibraryAccess::assign(library_, std::move(contents));
}

Json BakedFigure::entry() const {
  const detail::FigureDef& def = *detail::definition(figure());
  Json clips = Json::array();
  for (const auto& clip : def.clips) clips.push_back(clip->name);
  return {{"name", def.name},
          {"title", def.title.empty() ? def.name : def.title},
          {"line", def.line},
          {"family", def.family},
          {"rarity", def.rarity},
          {"number", def.number ? Json(*def.number) : Json()},
          {"reach", rounded(figure().reach())},
          {"glow", def.glow ? Json(exports::hex_color(*def.glow)) : Json()},
          {"clips", clips},
          {"voice", def.voice ? Json(def.voice->name) : Json()},
          {"pitch", rounded(def.pitch)}};
}

std::vector<float> BakedFigure::samples() const {
  return detail::render_voice(figure().voice(), {.pitch = figure().pitch()});
}

std::string BakedFigure::wav() const {
  return detail::wav_bytes(samples(), detail::RenderOptions{}.sample_rate);
}

}  // namespace anima::studio
