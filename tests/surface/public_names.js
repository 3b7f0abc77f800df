// Asks clang what the public headers declare. Run by itself, as `./dev names` does, it rewrites
// names.txt.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { filesIn, read } from "../project/files.js";
import { root, run } from "../support/program.js";

const listPath = join(root, "tests/surface/names.txt");

export const listedNames = () => readFileSync(listPath, "utf8").trim().split("\n");

const childrenOf = (node) => node.inner ?? [];
const isTemplate = (node) => /^(Class|Function|Var|TypeAlias)TemplateDecl$/.test(node.kind);

/** What a template declares: the first thing after its parameters. */
const patternOf = (node) => childrenOf(node).find(({ kind }) => /(?<!Parm)Decl$/.test(kind));

/** A type as it is written, less the inside names, which may change. */
const typeOf = ({ qualType }) =>
  qualType
    .replace(/\(lambda at [^)]*\)/g, "lambda")
    .replace(/\b(anima::)?detail(::\w+)+/g, "detail")
    .replace(/\banima::/g, "");

function describeFunction(node, name) {
  const optional = childrenOf(node).filter(({ kind, init }) => kind === "ParmVarDecl" && init);
  const notes = [
    node.storageClass === "static" && "static",
    node.explicitlyDeleted && "deleted",
    optional.length > 0 && `${optional.length} optional`,
  ];
  return `${name}: ${[typeOf(node.type), ...notes.filter(Boolean)].join(", ")}`;
}

/** The classes of `anima::detail` by name, since a public class may inherit members from one. */
function insideClasses(namespaces) {
  const classes = namespaces
    .flatMap(childrenOf)
    .filter(({ kind, name }) => kind === "NamespaceDecl" && name === "detail")
    .flatMap(childrenOf)
    .map((node) => (isTemplate(node) ? patternOf(node) : node))
    .filter((node) => node.completeDefinition);
  return new Map(classes.map((node) => [node.name, node]));
}

function* membersOf(record, name, inside, inherited = false) {
  for (const { access, type } of record.bases ?? []) {
    if (access !== "public") continue;
    const base = inside.get(type.qualType.replace(/<.*/, "").split("::").at(-1));
    if (base) yield* membersOf(base, name, inside, true);
    else yield `${name}: derives from ${typeOf(type)}`;
  }
  let access = record.tagUsed === "class" ? "private" : "public";
  let fields = 0;
  for (const member of childrenOf(record)) {
    if (member.kind === "AccessSpecDecl") access = member.access;
    else if (member.kind === "FriendDecl") {
      // A friend that is defined in its class is found through its arguments, whatever its access.
      for (const friend of childrenOf(member)) {
        const declared = isTemplate(friend) ? patternOf(friend) : friend;
        if (/^operator/.test(declared.name)) yield* namesOf(friend, name, inside);
      }
    } else if (access !== "public" || (inherited && /structor/.test(member.kind))) continue;
    else if (member.kind === "FieldDecl") {
      // Its place is part of the name, since a program may fill a struct in order.
      yield `${name}::${member.name}: ${typeOf(member.type)}, field ${++fields}`;
    } else yield* namesOf(member, name, inside);
  }
}

function* namesOf(node, scope, inside) {
  if (node.isImplicit || node.name === "detail") return;
  const name = `${scope}::${node.name}`;
  if (isTemplate(node)) yield* namesOf(patternOf(node), scope, inside);
  else if (node.kind === "NamespaceDecl") {
    for (const child of childrenOf(node)) yield* namesOf(child, name, inside);
  } else if (/^(CXXRecord|ClassTemplate\w*Specialization)Decl$/.test(node.kind)) {
    if (!node.completeDefinition) return;
    yield `${name}: type`;
    yield* membersOf(node, name, inside);
  } else if (node.kind === "EnumDecl") {
    yield `${name}: enum`;
    const values = childrenOf(node).filter(({ kind }) => kind === "EnumConstantDecl");
    for (const value of values) yield `${name}::${value.name}: enumerator`;
  } else if (/^(Function|CXX(Method|Constructor|Conversion|DeductionGuide))Decl$/.test(node.kind)) {
    // A member that is defined outside its class was listed with the class.
    if (!(node.previousDecl && node.kind !== "FunctionDecl")) yield describeFunction(node, name);
  } else if (node.kind === "VarDecl") yield `${name}: ${typeOf(node.type)}`;
  else if (/^(TypeAlias|Typedef|Using|NamespaceAlias)Decl$/.test(node.kind)) yield `${name}: alias`;
  else if (node.kind === "ConceptDecl") yield `${name}: concept`;
}

/** A line for each name and overload that `source` declares in `anima` but not in `detail`. */
export function namesIn(source, flags = []) {
  const dump = ["-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=anima"];
  const args = ["-std=c++20", "-fsyntax-only", ...flags, ...dump, "-x", "c++", "-"];
  const clang = run("sh", ["-c", "command -v clang++-19 || command -v clang++"]).trim();
  // Clang prints one JSON object after another.
  const printed = run(clang, args, { input: source }).replace(/^\}\n\{$/gm, "},{");
  const namespaces = JSON.parse(`[${printed}]`).filter(({ name }) => name === "anima");
  const inside = insideClasses(namespaces);
  const names = namespaces.flatMap(childrenOf).flatMap((node) => [...namesOf(node, "", inside)]);
  return [...new Set(names.map((name) => name.slice("::".length)))].sort();
}

export function publicNames() {
  const headers = filesIn("include", /\.hpp$/);
  const source = headers.map((path) => `#include "${join(root, path)}"\n`).join("");
  const sdl = run("pkg-config", ["--cflags-only-I", "sdl2"]).split(/\s+/).filter(Boolean);
  const macros = headers.flatMap((path) => read(path).match(/^#define \w+/gm) ?? []);
  return [...macros, ...namesIn(source, [`-I${join(root, "include")}`, ...sdl])];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(listPath, `${publicNames().join("\n")}\n`);
}
