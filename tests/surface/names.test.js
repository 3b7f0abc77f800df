// No name becomes public, or stops being so, unless names.txt changes with it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { listedNames, namesIn, publicNames } from "./public_names.js";

test("the public headers declare what names.txt lists, and nothing else", () => {
  const [listed, declared] = [listedNames(), publicNames()];
  const marked = (mark, names, others) =>
    names.filter((name) => !others.includes(name)).map((name) => `${mark} ${name}`);
  const changes = [...marked("gone:", listed, declared), ...marked("new: ", declared, listed)];
  const advice = "A public name stays for good. If this is meant, run ./dev names.";
  assert.ok(changes.length === 0, [...changes, advice].join("\n"));
});

test("every kind of public name is found, and no private one", () => {
  const source = `
    namespace anima::detail { template <class T> struct Base { void inherited(); }; int inside; }
    namespace anima {
      enum class Side { left };
      struct Options { int first; float second; };
      class Thing : public detail::Base<int> {
        int hidden;
        friend bool operator<(Thing, Thing) { return false; }
       public:
        explicit Thing(int);
        void go() const;
        void go(int, bool = true);
        template <class T> static T make(T);
      };
      template <class T> concept Any = true;
      using Other = Thing;
      namespace room { inline constexpr int most = 1; detail::Base<int> free(Options); }
    }`;
  assert.deepEqual(namesIn(source), [
    "Any: concept",
    "Options: type",
    "Options::first: int, field 1",
    "Options::second: float, field 2",
    "Other: alias",
    "Side: enum",
    "Side::left: enumerator",
    "Thing: type",
    "Thing::Thing: void (int)",
    "Thing::go: void () const",
    "Thing::go: void (int, bool), 1 optional",
    "Thing::inherited: void ()",
    "Thing::make: T (T), static",
    "Thing::operator<: bool (Thing, Thing)",
    "room::free: detail<int> (Options)",
    "room::most: const int",
  ]);
});
