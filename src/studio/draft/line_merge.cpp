#include "studio/draft/line_merge.hpp"

#include <algorithm>
#include <span>
#include <unordered_map>

namespace anima::studio {
namespace {

struct Line {
  std::string_view text;
  /// Empty for the last line, which is what follows the last break.
  std::string_view ending;

  friend bool operator==(const Line& a, const Line& b) { return a.text == b.text; }
};
using Lines = std::vector<Line>;

Lines split_lines(std::string_view text) {
  Lines lines;
  for (std::size_t end = 0; (end = text.find_first_of("\r\n")) != std::string_view::npos;) {
    const std::size_t size = text.substr(end, 2) == "\r\n" ? 2 : 1;
    lines.push_back({text.substr(0, end), text.substr(end, size)});
    text.remove_prefix(end + size);
  }
  lines.push_back({text, {}});
  return lines;
}

/// A place in the base, and the same place in one side.
struct Point {
  std::size_t base = 0;
  std::size_t side = 0;
};

/// The lines of the base from `begin` to `end` became those of the side.
struct Hunk {
  Point begin;
  Point end;
};

/// The longest run, in order, of lines that stand exactly once in each text: a patience diff.
std::vector<Point> anchors(const Lines& base, const Lines& side) {
  struct Seen {
    int in_base = 0;
    int in_side = 0;
    std::size_t at = 0;
  };
  std::unordered_map<std::string_view, Seen> seen;
  for (const Line& line : base) ++seen[line.text].in_base;
  for (std::size_t i = 0; i < side.size(); ++i) {
    Seen& line = seen[side[i].text];
    ++line.in_side;
    line.at = i;
  }
  // `tails[n]` ends the best run of n + 1 lines; `previous` leads back along each run.
  std::vector<Point> tails;
  std::vector<Point> previous(base.size());
  for (std::size_t i = 0; i < base.size(); ++i) {
    const Seen& line = seen[base[i].text];
    if (line.in_base != 1 || line.in_side != 1) continue;
    auto tail = std::ranges::lower_bound(tails, line.at, {}, &Point::side);
    if (tail != tails.begin()) previous[i] = tail[-1];
    if (tail == tails.end()) tail = tails.emplace(tail);
    *tail = {i, line.at};
  }
  for (std::size_t n = tails.size(); n > 1; --n) tails[n - 2] = previous[tails[n - 1].base];
  return tails;
}

/// Equal lines are trimmed from each end of a hunk, but not those that could be trimmed from either
/// end: the change may lie anywhere among them.
void add_hunk(std::vector<Hunk>& hunks, const Lines& base, const Lines& side, Point from,
              Point to) {
  const std::size_t most = std::min(to.base - from.base, to.side - from.side);
  std::size_t head = 0;
  std::size_t tail = 0;
  while (head < most && base[from.base + head] == side[from.side + head]) ++head;
  if (head == to.base - from.base && head == to.side - from.side) return;
  while (tail < most && base[to.base - 1 - tail] == side[to.side - 1 - tail]) ++tail;
  const std::size_t doubtful = head + tail > most ? head + tail - most : 0;
  head -= doubtful;
  tail -= doubtful;
  hunks.push_back({{from.base + head, from.side + head}, {to.base - tail, to.side - tail}});
}

/// One side's changes, read from the top of the base down.
class Side {
 public:
  Side(const Lines& base, std::string_view text) : lines(split_lines(text)) {
    Point from;
    for (const Point anchor : anchors(base, lines)) {
      add_hunk(hunks_, base, lines, from, anchor);
      from = {anchor.base + 1, anchor.side + 1};
    }
    add_hunk(hunks_, base, lines, from, {base.size(), lines.size()});
  }

  /// Where the next hunk begins in the base.
  [[nodiscard]] std::size_t next() const {
    return passed_ < hunks_.size() ? hunks_[passed_].begin.base : none;
  }
  /// Moves past that hunk, and gives its end in the base.
  std::size_t pass() {
    last_ = hunks_[passed_++].end;
    return last_.base;
  }
  /// Where a place in the base, past every hunk passed so far, is in this side.
  [[nodiscard]] std::size_t place(std::size_t base) const { return last_.side + base - last_.base; }
  [[nodiscard]] std::span<const Line> between(std::size_t begin, std::size_t end) const {
    return std::span(lines).subspan(begin, end - begin);
  }

  static constexpr std::size_t none = std::string_view::npos;
  Lines lines;

 private:
  std::vector<Hunk> hunks_;
  std::size_t passed_ = 0;
  Point last_;
};

std::string quoted(std::span<const Line> lines) {
  std::string text;
  for (const Line& line : lines) text.append("\n    ").append(line.text);
  return lines.empty() ? " nothing." : text;
}

}  // namespace

Merged merge_lines(std::string_view base_text, std::string_view our_text,
                   std::string_view their_text, const Choices& choices) {
  const Lines base = split_lines(base_text);
  Side ours{base, our_text};
  Side theirs{base, their_text};
  Merged merged;
  Lines result;
  const auto append = [&](std::span<const Line> lines, bool own_endings) {
    for (const Line& line : lines) result.push_back({line.text, own_endings ? line.ending : ""});
  };

  std::size_t copied = 0;
  for (std::size_t begin = 0; (begin = std::min(ours.next(), theirs.next())) != Side::none;) {
    const std::size_t our_begin = ours.place(begin);
    const std::size_t their_begin = theirs.place(begin);
    append(theirs.between(copied, their_begin), true);
    std::size_t end = begin;
    while (std::min(ours.next(), theirs.next()) <= end) {
      end = std::max(end, (ours.next() <= end ? ours : theirs).pass());
    }
    copied = theirs.place(end);
    const auto was = std::span(base).subspan(begin, end - begin);
    const auto mine = ours.between(our_begin, ours.place(end));
    const auto other = theirs.between(their_begin, copied);
    bool keep_mine = !std::ranges::equal(mine, was) && !std::ranges::equal(mine, other);
    if (keep_mine && !std::ranges::equal(other, was)) {
      keep_mine = merged.decide({"line " + std::to_string(our_begin),
                                 "At line " + std::to_string(their_begin + 1) + " you have" +
                                     quoted(mine) + "\nThe file has" + quoted(other),
                                 {"Keep the file’s", "Keep mine"}},
                                choices) == 1;
    }
    append(keep_mine ? mine : other, !keep_mine);
  }
  append(theirs.between(copied, theirs.lines.size()), true);

  const std::string_view usual = theirs.lines.size() > 1 ? theirs.lines[0].ending : "\n";
  for (const Line& line : result) {
    merged.text += line.text;
    if (&line != &result.back()) merged.text += line.ending.empty() ? usual : line.ending;
  }
  return merged;
}

}  // namespace anima::studio
