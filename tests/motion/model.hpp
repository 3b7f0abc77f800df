#pragma once

// A plain model of the tweener, to test it against. It unrolls each play into a list of events and
// looks through all the lists for the next one. Times are whole milliseconds, and curves are
// linear.

#include <array>
#include <functional>
#include <optional>
#include <vector>

namespace anima::testing {

/// A description, as data.
struct Plan {
  enum class Kind { to, by, from, from_to, delay, call, sequence, parallel };

  Kind kind = Kind::delay;
  int target = 0;
  float first = 0;
  float last = 0;
  int length = 0;
  std::vector<Plan> members{};
  int laps = 1;
  bool yoyo = false;
  /// The names of its `call` and `on_complete`; zero for none.
  int call = 0;
  int on_complete = 0;

  [[nodiscard]] bool writes() const { return kind <= Kind::from_to; }
};

inline constexpr int target_count = 4;
using Targets = std::array<float, target_count>;

/// Only leaves may yoyo.
class Model {
 public:
  /// It is given a callback's name and its play.
  using Listener = std::function<void(int name, int play)>;

  explicit Model(Listener listener) : listener_(std::move(listener)) {}

  /// `plan` must outlive the model. `on_cancel` is a name. Plays are numbered from zero.
  void play(const Plan& plan, int on_cancel, bool kept);
  void update(int step);
  void cancel(int play);
  void finish(int play);
  void restart(int play);
  void reset();

  [[nodiscard]] bool done(int play) const { return plays_[play].ended; }
  [[nodiscard]] std::size_t count() const;

  /// The targets that a play is writing now.
  [[nodiscard]] std::vector<int> held_by(int play) const;

  Targets values{};

 private:
  struct Event {
    enum class Kind { start, call, end, callback, last };

    Kind kind;
    int time;
    const Plan* plan;
  };

  struct Ends {
    const Plan* leaf;
    float first;
    float last;
  };

  struct Play {
    const Plan* plan;
    int on_cancel;
    bool kept;
    std::vector<Event> events{};
    std::vector<Ends> ends{};
    std::array<bool, target_count> lost{};
    std::size_t next = 0;
    int order = 0;
    /// When it started; nothing while it waits for an update.
    std::optional<int> began{};
    /// As far as `finish` has taken it.
    std::optional<int> rushed{};
    bool ended = false;
    bool gone = false;
  };

  struct Writer {
    int play;
    const Plan* leaf;
    int lap_start;
  };

  static int unroll(const Plan& plan, int time, bool root, std::vector<Event>& events);
  [[nodiscard]] int position(int play) const;
  void write(int target);
  void start_leaf(int play, const Event& event);
  void perform_next(int play);
  void end(int play, int name);
  void release(int play);

  Listener listener_;
  std::vector<Play> plays_;
  std::array<std::optional<Writer>, target_count> writers_{};
  int now_ = 0;
  int orders_ = 0;
};

}  // namespace anima::testing
