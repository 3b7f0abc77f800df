#pragma once

// Screens that cover one another: a title, the game, a pause menu, a toast.
//
// A state is any type. Everything below is optional, and it need not be movable:
//
//   struct Pause {
//     struct Params { Game* game; };                 // what `push` takes
//     using Result = Choice;                         // what `pop` takes and `on_pop` receives
//     static constexpr bool transparent_update = false;
//     bool transparent_draw = true;                  // a flag may also change as the state runs
//
//     void init(StateStack& stack, Params params);   // or init(stack), with a constructor that
//     void update(StateStack& stack, Time step);     //   takes the Params
//     void draw();
//   };
//
// `init` and `update` may leave out any argument that they do not need.

#include <anima/core/time.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace anima {

class StateStack;

namespace detail {

struct Nothing {
  void operator()() const {}
};

template <class State>
struct ParamsOf : std::type_identity<Nothing> {};
template <class State>
  requires requires { typename State::Params; }
struct ParamsOf<State> : std::type_identity<typename State::Params> {};

template <class State>
struct ResultOf : std::type_identity<Nothing> {};
template <class State>
  requires requires { typename State::Result; }
struct ResultOf<State> : std::type_identity<typename State::Result> {};

/// Its address tells types apart without RTTI. It points at itself so that no linker folds two.
template <class T>
inline constexpr const void* type_tag = static_cast<const void*>(&type_tag<T>);

struct StateNode {
  virtual ~StateNode() = default;
  virtual void update(StateStack& stack, Time step) = 0;
  virtual void draw() = 0;
  [[nodiscard]] virtual bool transparent_update() const = 0;
  [[nodiscard]] virtual bool transparent_draw() const = 0;
  virtual void popped() = 0;

  const void* result_type = nullptr;
  /// Rises from the bottom of the stack to the top.
  std::uint64_t serial = 0;
};

template <class Value>
struct StateNodeWithResult : StateNode {
  std::optional<Value> result;
};

/// Calls `function` with those of its two possible arguments that it takes.
template <class Function, class Second>
void call_with_any(Function function, StateStack& stack, Second&& second) {
  if constexpr (std::is_invocable_v<Function, StateStack&, Second>) {
    function(stack, std::forward<Second>(second));
  } else if constexpr (std::is_invocable_v<Function, Second>) {
    function(std::forward<Second>(second));
  } else if constexpr (std::is_invocable_v<Function, StateStack&>) {
    function(stack);
  } else {
    static_assert(std::is_invocable_v<Function>,
                  "a state has init(StateStack&, Params) and update(StateStack&, Time), "
                  "or these with fewer arguments");
    function();
  }
}

template <class State, class OnPop>
class StateNodeOf final : public StateNodeWithResult<typename ResultOf<State>::type> {
  using Params = typename ParamsOf<State>::type;
  using Value = typename ResultOf<State>::type;

  static constexpr bool init_takes_params = requires(State& state, StateStack& stack) {
    state.init(stack, std::declval<Params>());
  } || requires(State& state) { state.init(std::declval<Params>()); };

 public:
  StateNodeOf(Params& params, OnPop on_pop) : state_(make(params)), on_pop_(std::move(on_pop)) {
    this->result_type = type_tag<Value>;
  }

  void init([[maybe_unused]] StateStack& stack, [[maybe_unused]] Params& params) {
    if constexpr (requires { &State::init; }) {
      const auto init = [this](auto&&... all) -> decltype(void(std::declval<State&>().init(
                                                  std::forward<decltype(all)>(all)...))) {
        state_.init(std::forward<decltype(all)>(all)...);
      };
      call_with_any(init, stack, std::move(params));
    }
  }

  void update([[maybe_unused]] StateStack& stack, [[maybe_unused]] Time step) override {
    if constexpr (requires { &State::update; }) {
      const auto update = [this](auto&&... all) -> decltype(void(std::declval<State&>().update(
                                                    all...))) { state_.update(all...); };
      call_with_any(update, stack, step);
    }
  }

  void draw() override {
    if constexpr (requires { &State::draw; }) state_.draw();
  }

  [[nodiscard]] bool transparent_update() const override {
    if constexpr (requires { state_.transparent_update; }) return state_.transparent_update;
    return false;
  }

  [[nodiscard]] bool transparent_draw() const override {
    if constexpr (requires { state_.transparent_draw; }) return state_.transparent_draw;
    return false;
  }

  void popped() override {
    if constexpr (std::is_invocable_v<OnPop&>) {
      on_pop_();
    } else {
      static_assert(std::is_invocable_v<OnPop&, Value>,
                    "on_pop takes nothing, or the type that the state names as its Result");
      on_pop_(this->result ? std::move(*this->result) : Value{});
    }
  }

 private:
  static State make([[maybe_unused]] Params& params) {
    if constexpr (init_takes_params || std::is_same_v<Params, Nothing>) {
      return State();
    } else {
      return State{std::move(params)};
    }
  }

  State state_;
  OnPop on_pop_;
};

}  // namespace detail

/// A state may push, pop or reset from `init`, `update` or `on_pop`, itself included. One that has
/// left is not run again, and is destroyed when the outermost call into the stack returns.
class StateStack {
 public:
  StateStack() = default;
  StateStack(const StateStack&) = delete;
  StateStack& operator=(const StateStack&) = delete;
  ~StateStack();

  /// Makes a state and initialises it at once; its first update is the next one. `on_pop` runs
  /// when it is popped, with the result given to `pop`, or a default one if none was.
  template <class State, class OnPop = detail::Nothing>
  void push(typename detail::ParamsOf<State>::type params = {}, OnPop on_pop = {}) {
    const Call call(*this);
    auto node = std::make_unique<detail::StateNodeOf<State, OnPop>>(params, std::move(on_pop));
    auto& added = *node;
    add(std::move(node));
    added.init(*this, params);
  }

  /// Removes the top state. False if the stack is empty.
  bool pop();

  /// Also false, and nothing is popped, if `Value` is not the top state's `Result`.
  template <class Value>
  bool pop(Value result) {
    if (empty() || states_.back()->result_type != detail::type_tag<Value>) return false;
    static_cast<detail::StateNodeWithResult<Value>&>(*states_.back())
        .result.emplace(std::move(result));
    return pop();
  }

  /// Empties the stack, calling no `on_pop`, and pushes one state.
  template <class State>
  void reset(typename detail::ParamsOf<State>::type params = {}) {
    const Call call(*this);
    clear();
    push<State>(std::move(params));
  }

  /// Empties the stack, calling no `on_pop`.
  void clear();

  /// Each runs from the topmost state that is not transparent to it, upward. Called from inside
  /// the stack's own `update` or `draw`, they do nothing.
  void update(Time step = frames(1));
  void draw();

  [[nodiscard]] bool empty() const { return states_.empty(); }
  [[nodiscard]] std::size_t size() const { return states_.size(); }

 private:
  /// Keeps the states that have left alive while a state's code may be running.
  class Call {
   public:
    explicit Call(StateStack& stack, bool pass = false);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

   private:
    StateStack& stack_;
    bool pass_;
  };

  void add(std::unique_ptr<detail::StateNode> node);
  template <class Run>
  void pass(bool (detail::StateNode::*transparent)() const, Run run);

  std::vector<std::unique_ptr<detail::StateNode>> states_;
  std::vector<std::unique_ptr<detail::StateNode>> left_;
  std::uint64_t next_serial_ = 0;
  int depth_ = 0;
  bool in_pass_ = false;
};

}  // namespace anima
