#include "check/waivers.hpp"

#include <string>

namespace anima::check {

std::string_view waiver_of(std::string_view check, std::initializer_list<detail::Origin> owners) {
  const std::string key = detail::fold_word(check);
  for (const detail::Origin owner : owners) {
    if (const detail::Origin reason = owner["waive"][key]) return reason.node->text();
  }
  return {};
}

std::string_view waiver_of(std::string_view check, const detail::FigureDef& figure,
                           const detail::SourceMap& sources) {
  const detail::Family* family = sources.family(figure);
  return waiver_of(check,
                   {sources.origin(figure), family != nullptr ? family->origin : detail::Origin{}});
}

}  // namespace anima::check
