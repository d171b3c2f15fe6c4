"""Writes Rust that uses every public item of a release, with its exact type.

Run it in a checkout of the release, and add its output to `src/` beside this file:

    RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS='-Z unstable-options --output-format json' \\
        cargo doc --workspace --lib --no-deps --exclude tilelab-benches --exclude tilelab-released
    python3 name_api.py target/doc/*.json

It reads version 57 of rustdoc's JSON, which Rust 1.95 writes.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
# Unstable traits cannot be named, and unwind safety is no part of the promise.
UNNAMED_TRAITS = {"StructuralPartialEq", "Freeze", "UnsafeUnpin", "UnwindSafe", "RefUnwindSafe"}


def variant(tagged: Json) -> tuple[str, Json]:
    """The tag and the contents of one of rustdoc's enums."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


class Crate:
    """One crate's documentation, and the means to write its types as an outsider would."""

    def __init__(self, file: Path, public_paths: dict[str, str]) -> None:
        self.doc = json.loads(file.read_text())
        self.public_paths = public_paths
        self.self_type = "Self"
        self.exports = list(self.walk(self.item(self.doc["root"]), file.stem))
        for path, number in self.exports:
            if str(number) in self.doc["index"]:
                public_paths[self.origin(number)] = path

    def item(self, number: int) -> Json:
        return self.doc["index"][str(number)]

    def origin(self, number: int) -> str:
        return "::".join(self.doc["paths"][str(number)]["path"])

    def walk(self, module: Json, prefix: str) -> Iterator[tuple[str, int]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            kind, inner = variant(item["inner"])
            if kind == "module":
                yield from self.walk(item, f"{prefix}::{item['name']}")
            elif kind == "use":
                yield f"{prefix}::{inner['name']}", inner["id"]
            else:
                yield f"{prefix}::{item['name']}", item["id"]

    def path(self, path: Json) -> str:
        origin = self.origin(path["id"])
        crate, *modules, name = origin.split("::")
        outside = f"serde::{name}" if "serde" in crate else f"std::{''.join(modules[:1])}::{name}"
        return self.public_paths.get(origin, outside) + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        kind, inner = variant(arguments or "none")
        if kind == "parenthesized":
            return f"({', '.join(map(self.type, inner['inputs']))}){self.returns(inner)}"
        if kind == "none":
            return ""
        parts = [arg.get("lifetime") or self.type(arg["type"]) for arg in inner["args"]]
        for constraint in inner["constraints"]:
            bound = self.type(constraint["binding"]["equality"]["type"])
            parts.append(f"{constraint['name']} = {bound}")
        return f"<{', '.join(parts)}>" if parts else ""

    def returns(self, signature: Json) -> str:
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def bounds(self, bounds: Json) -> str:
        def bound(kind: str, inner: Json) -> str:
            if kind == "use":
                return f"use<{', '.join(variant(captured)[1] for captured in inner)}>"
            return str(inner) if kind == "outlives" else self.path(inner["trait"])

        return " + ".join(bound(*variant(each)) for each in bounds)

    def type(self, written: Json) -> str:
        kind, inner = variant(written)
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "borrowed_ref":
                marks = f"{inner['lifetime'] or ''} {'mut ' * inner['is_mutable']}".lstrip()
                return f"&{marks}{self.type(inner['type'])}"
            case "tuple":
                return f"({', '.join(map(self.type, inner))})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                return f"dyn {self.path(inner['traits'][0]['trait'])}"
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
            case _:
                return self.self_type if inner == "Self" else str(inner)

    def parameters(self, generics: Json) -> list[str]:
        def parameter(name: str, kind: Json) -> str:
            return f"{name}: {self.bounds(kind['type']['bounds'])}" if "type" in kind else name

        named = [each for each in generics["params"] if not each["name"].startswith("impl ")]
        return [parameter(each["name"], each["kind"]).rstrip(": ") for each in named]

    def header(self, item: Json, outer: list[str], receiver: str) -> tuple[str, str]:
        """A function's signature, and the arguments that pass its parameters on."""
        function = item["inner"]["function"]
        inputs = function["sig"]["inputs"]
        names = [receiver if name == "self" else f"a{n}" for n, (name, _) in enumerate(inputs)]
        typed = ", ".join(f"{names[n]}: {self.type(it)}" for n, (_, it) in enumerate(inputs))
        generics = ", ".join(outer + self.parameters(function["generics"]))
        returns = self.returns(function["sig"])
        if typed.startswith("this: &") and "&" in returns and "impl " not in returns:
            # Only `self` lends its lifetime to the result without being asked.
            typed, returns = typed.replace("&", "&'s ", 1), returns.replace("&", "&'s ")
            generics, returns = f"'s, {generics}", returns.replace("'s '", "'")
        return f"fn {item['name']}<{generics}>({typed}){returns}", ", ".join(names)

    def call(self, item: Json, owner: str, outer: list[str]) -> str:
        header, arguments = self.header(item, outer, "this")
        own = self.parameters(item["inner"]["function"]["generics"])
        types = ", ".join(each.partition(":")[0] for each in own if not each.startswith("'"))
        return f"{header} {{ {owner}::{item['name']}{f'::<{types}>' * bool(types)}({arguments}) }}"

    def pattern(self, path: str, item: Json) -> tuple[str, str]:
        """A pattern that binds the fields of a struct or variant, and statements of their types."""
        kind, inner = variant(variant(item["inner"])[1]["kind"])
        numbers = inner if kind == "tuple" else inner["fields"] if inner else []
        fields = [self.item(number) for number in numbers if number is not None]
        is_open = "non_exhaustive" in item["attrs"] or None in numbers
        is_open |= kind != "tuple" and bool(inner) and inner["has_stripped_fields"]
        bound = [f"{field['name']}: f_{field['name']}" for field in fields] + [".."] * is_open
        types = [f"let _: {self.type(f['inner']['struct_field'])} = f_{f['name']};" for f in fields]
        is_unit = inner is None and not is_open
        return path if is_unit else f"{path} {{ {', '.join(bound)} }}", " ".join(types)

    def data_type(self, path: str, item: Json) -> Iterator[str]:
        kind, inner = variant(item["inner"])
        lifetimes = self.parameters(inner["generics"])
        self.self_type = path + f"<{', '.join(lifetimes)}>" * bool(lifetimes)
        if kind == "struct":
            arms = [self.pattern(path, item)]
        else:
            variants = map(self.item, inner["variants"])
            arms = [self.pattern(f"{path}::{each['name']}", each) for each in variants]
            arms += [("_", "")] * ("non_exhaustive" in item["attrs"])
        yield f"fn parts<'a>(this: {self.self_type}) {{ match this {{"
        yield from (f"    {pattern} => {{ {types} }}" for pattern, types in arms)
        yield "} }"
        traits = []
        for block in (self.item(number)["inner"]["impl"] for number in inner["impls"]):
            if block["trait"] is None:
                yield from (self.member(path, self.item(n), lifetimes) for n in block["items"])
            elif not block["blanket_impl"] and not block["is_negative"]:
                is_ours = self.type(block["for"]).startswith(path)
                if is_ours and block["trait"]["path"] not in UNNAMED_TRAITS:
                    named = self.path(block["trait"])
                    traits.append(named.replace("<'de>", "<'a>").replace("<&", "<&'a "))
        listed = " + ".join(each for each in traits if not each.endswith("::Drop"))
        yield f"fn has<'a, T: {listed}>() {{}}"
        yield f"fn traits<'a>() {{ has::<{self.self_type}>() }}"

    def member(self, owner: str, item: Json, outer: list[str]) -> str:
        kind, inner = variant(item["inner"])
        if kind == "function":
            return self.call(item, owner, outer)
        return f"const {item['name']}: {self.type(inner['type'])} = {owner}::{item['name']};"

    def trait(self, path: str, inner: Json) -> Iterator[str]:
        """An implementation with nothing but the required items, and a call of every method."""
        members = [(each, *variant(each["inner"])) for each in map(self.item, inner["items"])]
        self.self_type = "Self"
        yield "#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)] struct Mine;"
        for bound in inner["bounds"]:
            parent = bound.get("trait_bound", {}).get("trait", {})
            if str(parent.get("id")) in self.doc["index"]:
                items = self.item(parent["id"])["inner"]["trait"]["items"]
                headers = (self.header(self.item(number), [], "self")[0] for number in items)
                bodies = " ".join(f"{header} {{ loop {{}} }}" for header in headers)
                yield f"impl {self.path(parent)} for Mine {{ {bodies} }}"
        is_complete = path != "tilelab_core::packed::Word"  # it has a hidden required method
        yield f"impl {path} for Mine {{" if is_complete else "impl Mine {"
        for item, kind, member in members:
            if kind == "assoc_type":
                yield f"    type {item['name']} = u8;"
            elif kind == "function" and not member["has_body"]:
                yield f"    {self.header(item, [], 'self')[0]} {{ loop {{}} }}"
        yield "}"
        self.self_type = "T"
        for item, kind, member in members:
            if kind == "function":
                yield self.call(item, "T", [f"T: {path}"])
            elif kind == "assoc_const":
                name, written = item["name"], self.type(member["type"])
                yield f"fn {name}<T: {path}>() -> {written} {{ T::{name} }}"
        if inner["is_dyn_compatible"]:
            yield f"fn as_object(_: &dyn {path}) {{}}"

    def uses(self, path: str, number: int) -> Iterator[str]:
        if str(number) not in self.doc["index"]:
            origin = self.public_paths[self.origin(number)]
            # Two glob imports of one name are ambiguous unless they are the same item.
            name = path.rpartition("::")[2]
            yield f"mod a {{ pub use {path}; }} mod b {{ pub use {origin}; }}"
            yield f"use {{a::*, b::*}}; use {name} as Same;"
            return
        item = self.item(number)
        kind, inner = variant(item["inner"])
        if kind in ("struct", "enum"):
            yield from self.data_type(path, item)
        elif kind == "trait":
            yield from self.trait(path, inner)
        elif kind == "type_alias" and inner["generics"]["params"]:
            hash_map = "std::collections::HashMap<u64, (), impl std::hash::BuildHasher>"
            yield f"fn alias(this: {path}<u64, ()>) -> {hash_map} {{ this }}"
        elif kind == "type_alias":
            yield f"fn alias(this: {path}) -> {self.type(inner['type'])} {{ this }}"
        else:
            yield self.member(path.rpartition("::")[0], item, [])


def main() -> None:
    public_paths: dict[str, str] = {}
    crates = [Crate(Path(file), public_paths) for file in sorted(sys.argv[1:])]
    print("// @generated by name_api.py. A release never changes, so neither does this file.")
    for crate in crates:
        for path, number in crate.exports:
            print(f"mod {path.removeprefix('tilelab_').replace('::', '_')} {{")
            print("\n".join(f"    {line}" for line in crate.uses(path, number)).replace("<>(", "("))
            print("}")


if __name__ == "__main__":
    main()
