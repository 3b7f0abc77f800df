#include "c/names.hpp"

#include <array>
#include <optional>

#include "core/access.hpp"
#include "core/text.hpp"
#include "figure/model/figure_data.hpp"
#include "library/contents.hpp"
#include "shape/text/font_def.hpp"

namespace anima::c {
namespace {

using Name = std::optional<std::string_view>;

constexpr std::array nouns{"figure", "clip",    "voice", "font",       "part",
                           "input",  "trigger", "paint", "constraint", "layer"};

template <class Items, class NameOf>
Name name_among(const Items& items, std::size_t index, NameOf name_of) {
  return index < items.size() ? Name{name_of(items[index])} : std::nullopt;
}

constexpr auto of_handle = [](const auto& handle) { return handle.name(); };
constexpr auto of_definition = [](const auto& def) -> std::string_view { return def.name; };

Name name_at(const Library& library, std::int32_t kind, std::size_t index) {
  switch (kind) {
    case ANIMA_FIGURES:
      return name_among(library.figures(), index, of_handle);
    case ANIMA_CLIPS:
      return name_among(library.clips(), index, of_handle);
    case ANIMA_VOICES:
      return name_among(library.voices(), index, of_handle);
    default:
      return name_among(detail::LibraryAccess::listed(library).fonts, index,
                        [](const auto& font) { return of_definition(*font); });
  }
}

Name input_at(const detail::FigureDef& figure, bool trigger, std::size_t index) {
  if (!figure.machine) return std::nullopt;
  for (const detail::InputDef& input : figure.machine->inputs) {
    if (input.trigger == trigger && index-- == 0) return input.name;
  }
  return std::nullopt;
}

Name name_at(const Animator& animator, std::int32_t kind, std::size_t index) {
  const detail::FigureDef& figure = *detail::Access::data(animator.figure())->def;
  switch (kind) {
    case ANIMA_CLIPS:
      return name_among(animator.figure().clips(), index, of_handle);
    case ANIMA_PARTS:
      return name_among(figure.parts, index, of_definition);
    case ANIMA_INPUTS:
    case ANIMA_TRIGGERS:
      return input_at(figure, kind == ANIMA_TRIGGERS, index);
    case ANIMA_PAINTS:
      return name_among(figure.paints, index, [](std::string_view name) { return name; });
    case ANIMA_CONSTRAINTS:
      return name_among(figure.constraints, index, of_definition);
    default:
      const LayerView layer = animator.layer(static_cast<int>(index));
      return layer ? Name{layer.name()} : std::nullopt;
  }
}

template <class Owner>
void add_names(std::vector<std::string_view>& names, const Owner& owner, std::int32_t kind) {
  for (std::size_t i = 0; const Name name = name_at(owner, kind, i); ++i) names.push_back(*name);
}

template <class Handle>
Handle find(Context* cx, const LibraryObject& object, std::int32_t kind, const char* name,
            Handle (Library::*look_up)(std::string_view) const) {
  if (!cx->given(name, nouns[kind])) return {};
  const Handle found = (object.library().*look_up)(name);
  if (found) return found;
  std::vector<std::string_view> names;
  add_names(names, object.library(), kind);
  fail_name(cx, "the library", nouns[kind], name, names);
  return {};
}

template <class Owner>
const char* c_name_at(const Owner& owner, std::int32_t kind, std::int32_t index) {
  const Name name = index >= 0 ? name_at(owner, kind, static_cast<std::size_t>(index)) : Name{};
  return name ? c_text(*name) : nullptr;
}

}  // namespace

Failure fail_name(Context* cx, std::string_view owner, const char* noun, const char* name,
                  std::span<const std::string_view> names) {
  if (!cx->given(name, noun)) return {};
  const std::string_view meant = detail::nearest(name, names);
  const std::string quoted = detail::in_quotes(name);
  if (meant.empty()) return cx->fail({owner, " has no ", noun, " ", quoted});
  return cx->fail(
      {owner, " has no ", noun, " ", quoted, "; did you mean ", detail::in_quotes(meant), "?"});
}

Failure fail_name(Context* cx, const AnimatorObject& object, std::int32_t kind, const char* name) {
  std::vector<std::string_view> names;
  add_names(names, object.animator, kind);
  if (kind == ANIMA_CLIPS) add_names(names, object.library->library(), kind);
  std::string owner = "figure ";
  owner += detail::in_quotes(object.animator.figure().name());
  return fail_name(cx, owner, nouns[kind], name, names);
}

Figure find_figure(Context* cx, const LibraryObject& object, const char* name) {
  return find(cx, object, ANIMA_FIGURES, name, &Library::figure);
}

Voice find_voice(Context* cx, const LibraryObject& object, const char* name) {
  return find(cx, object, ANIMA_VOICES, name, &Library::voice);
}

Font find_font(Context* cx, const LibraryObject& object, const char* name) {
  return find(cx, object, ANIMA_FONTS, name, &Library::font);
}

Clip find_clip(Context* cx, const AnimatorObject& object, const char* name) {
  if (!cx->given(name, "clip")) return {};
  Clip clip = object.animator.figure().clip(name);
  if (!clip) clip = object.library->library().clip(name);
  if (!clip) fail_name(cx, object, ANIMA_CLIPS, name);
  return clip;
}

int find_part(Context* cx, const AnimatorObject& object, const char* name) {
  const int part = name != nullptr ? object.animator.figure().find_part(name) : -1;
  if (part < 0) fail_name(cx, object, ANIMA_PARTS, name);
  return part;
}

Layer find_layer(Context* cx, AnimatorObject& object, const char* name) {
  if (name == nullptr || *name == '\0') return object.animator.layer(0);
  const Layer layer = object.animator.layer(name);
  if (!layer) fail_name(cx, object, ANIMA_LAYERS, name);
  return layer;
}

}  // namespace anima::c

using namespace anima::c;

const char* anima_library_name(anima_context* cx, anima_library library, int32_t kind,
                               int32_t index) {
  return with<LibraryObject, const char*>(cx, library.id, [&](const LibraryObject& object) {
    return cx->known(kind, ANIMA_FONTS, "kind") ? c_name_at(object.library(), kind, index)
                                                : nullptr;
  });
}

const char* anima_animator_name(anima_context* cx, anima_animator animator, int32_t kind,
                                int32_t index) {
  return with<AnimatorObject, const char*>(
      cx, animator.id, [&](const AnimatorObject& object) -> const char* {
        if (kind != ANIMA_CLIPS && (kind < ANIMA_PARTS || kind > ANIMA_LAYERS)) {
          return cx->fail("an animator has no names of that `kind`");
        }
        return c_name_at(object.animator, kind, index);
      });
}
