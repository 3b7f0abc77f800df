#include "studio/draft/unsaved_file.hpp"

#include "asset/edit/parsed_toml.hpp"
#include "asset/toml/hash.hpp"
#include "studio/draft/changes.hpp"
#include "studio/draft/merge.hpp"

namespace anima::studio {

UnsavedFile::UnsavedFile(std::string kept_as, std::shared_ptr<const Draft> kept,
                         std::optional<std::string> disk, Choices chosen)
    : path(std::move(kept_as)),
      draft(std::move(kept)),
      file_text(std::move(disk)),
      choices(std::move(chosen)) {
  using detail::hash_text;
  using detail::ParsedToml;
  using detail::scramble;
  stamp = std::to_string(scramble(scramble(hash_text(draft->base)) ^ hash_text(draft->text)) ^
                         (file_text ? hash_text(*file_text) : 0));
  const ParsedToml base{draft->base};
  const ParsedToml edited{draft->text};
  for (const Change& change : changes_between(base.root(), edited.root())) {
    values.push_back({change.label, std::string(change.before.place().text()),
                      std::string(change.after.place().text())});
    if (file_text == draft->base) marks.push_back(change.after.node->span.begin);
  }

  if (!file_text) return;
  state = State::unparsable;
  std::optional<Merged> result = merge(*draft, *file_text, choices);
  if (!result) return;
  merged = std::move(*result);
  state = merged.conflicts.empty() ? State::merged : State::conflicting;
  if (file_text == draft->base) return;
  const ParsedToml file{*file_text};
  const ParsedToml shown{merged.text};
  for (const Change& change : changes_between(file.root(), shown.root())) {
    marks.push_back(change.after.node->span.begin);
  }
}

}  // namespace anima::studio
