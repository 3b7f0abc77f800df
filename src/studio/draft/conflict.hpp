#pragma once

// What a merge could not decide, and a person's answers. The merge is run again with each answer.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace anima::studio {

struct Conflict {
  /// The same for as long as the three texts are.
  std::string id;
  /// What the draft and the file each say, for a person to read.
  std::string message;
  /// The first always keeps the file's side.
  std::vector<std::string> options;
};

/// By `Conflict::id`, the index of the option that was chosen.
using Choices = std::map<std::string, std::size_t>;

struct Merged {
  /// It has the file's side of each conflict.
  std::string text;
  /// Those that have no choice yet.
  std::vector<Conflict> conflicts{};

  /// The option chosen for `conflict`. If there is none, the conflict is listed and this gives 0.
  std::size_t decide(Conflict conflict, const Choices& choices) {
    const auto chosen = choices.find(conflict.id);
    if (chosen != choices.end() && chosen->second < conflict.options.size()) return chosen->second;
    conflicts.push_back(std::move(conflict));
    return 0;
  }
};

}  // namespace anima::studio
