"""A schema's files, and what each `$ref` in them leads to. Nothing is ever fetched."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin

from matls.core.findings import Route
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import quoted
from matls.syntax.values import UNKNOWN, Value, member
from matls.workspace.disk import Unreadable

LATEST = "2020-12"
# The address of each draft's own schema.
DRAFTS = {
    "4": "http://json-schema.org/draft-04/schema#",
    "6": "http://json-schema.org/draft-06/schema#",
    "7": "http://json-schema.org/draft-07/schema#",
    "2019-09": "https://json-schema.org/draft/2019-09/schema",
    LATEST: "https://json-schema.org/draft/2020-12/schema",
}
_REF_STANDS_ALONE = ("4", "6", "7")
_STANDARD = r"https?://json-schema\.org/(?:draft-0(\d)/|draft/([\d-]+)/)?"
_MOST_FILES = 1000

# The keywords whose schemas apply to the value itself, and not to a part of it.
_IN_PLACE = ("allOf", "anyOf", "oneOf", "not", "if", "then", "else")
_DEPENDENT = ("dependentSchemas", "dependencies")
_BY_NAME = {*_DEPENDENT, "properties", "patternProperties", "$defs", "definitions"}
_DIRECT = {
    *_IN_PLACE,
    *("items", "prefixItems", "additionalItems", "unevaluatedItems", "contains"),
    *("additionalProperties", "unevaluatedProperties", "propertyNames"),
}


class Flaw(NamedTuple):
    """A fault of a schema, at a place in one of its files."""

    path: str | None
    route: Route
    message: str
    on_key: bool = False


class Part(NamedTuple):
    """A schema within a file. `base` is the address from which its references start."""

    value: Value
    path: str | None
    route: Route
    base: str
    draft: str

    def flaw(self, message: str, *steps: str, on_key: bool = False) -> Flaw:
        return Flaw(self.path, (*self.route, *steps), message, on_key)


class Schema:
    """Equal only to itself. A built-in one has no `path`.

    `read` gives another file's value, or UNKNOWN if it is not JSON; without it, a schema stands
    alone. `draft` holds whatever `$schema` says.
    """

    def __init__(
        self,
        value: Value,
        path: str | None = None,
        read: Callable[[str], Value] | None = None,
        draft: str | None = None,
    ) -> None:
        self.value = value
        self.path = path
        self.flaws: list[Flaw] = []
        # Every file that was looked for, whether or not it is there.
        self.paths = {path} if path else set()
        self.files: list[Part] = []
        self.parts: dict[int, Part] = {}
        self._read = read
        self._is_draft_fixed = draft is not None
        self._by_address: dict[str, Part] = {}
        self._targets: dict[int, Value] = {}
        self._unresolved: list[tuple[Part, str]] = []
        self.address = "file:///" + quote(os.fsencode(path or "schema").replace(b"\\", b"/"))
        self.address = self.address.replace("////", "///", 1)
        self._add_file(value, path, self.address, draft or LATEST)
        self.draft = self.files[0].draft
        self._resolve_all()
        while circle := self._circle():
            del self._targets[id(circle.value)]
            message = "these references go round in a circle, and never reach a rule"
            self.flaws.append(circle.flaw(message, "$ref"))

    def referred(self, part: Value) -> Value:
        """What the `$ref` of `part` leads to. Following these never goes round in a circle."""
        return self._targets.get(id(part))

    def at(self, address: str) -> Value:
        """None if nothing is there."""
        part = self._find(*address.partition("#")[::2])
        return part.value if part else None

    def _add_file(self, value: Value, path: str | None, address: str, draft: str) -> None:
        named = member(value, "$schema")
        if type(named) is str and not self._is_draft_fixed:
            match = re.fullmatch(_STANDARD + "schema#?", named)
            if match and (match[1] or match[2] or draft) in DRAFTS:
                draft = match[1] or match[2] or draft
            else:
                message = f"unknown draft; want 4 to {LATEST}, such as {quoted(DRAFTS[LATEST])}"
                self.flaws.append(Flaw(path, ("$schema",), message))
        file = Part(value, path, (), address, draft)
        if not isinstance(value, dict | bool):
            self.flaws.append(file.flaw("want a JSON Schema, which is an object, in { }"))
        self.files.append(file)
        self._index(file)
        self._by_address[unquote(address)] = self.parts.get(id(value), file)

    def _index(self, top: Part) -> None:
        pending = [top]
        while pending:
            part = pending.pop()
            if type(part.value) is dict and id(part.value) not in self.parts:
                part = self.parts[id(part.value)] = self._named(part)
                self._unresolved += [
                    (part, keyword)
                    for keyword in ("$ref", "$dynamicRef")
                    if type(part.value.get(keyword)) is str
                ]
                pending += [
                    part._replace(value=inner, route=(*part.route, *steps))
                    for steps, inner in reversed(list(inner_schemas(part.value)))
                ]

    def _named(self, part: Part) -> Part:
        """Notes the addresses that a schema gives itself."""
        own = part.value.get("id" if part.draft == "4" else "$id")
        anchors = [part.value.get("$anchor"), part.value.get("$dynamicAnchor")]
        if type(own) is str and not _is_only_a_reference(part):
            address, _, anchor = own.partition("#")
            anchors.append(anchor)
            if address:
                part = part._replace(base=_joined(part.base, address))
                self._by_address.setdefault(unquote(part.base), part)
        for anchor in anchors:
            if anchor and type(anchor) is str:
                self._by_address.setdefault(f"{unquote(part.base)}#{anchor}", part)
        return part

    def _resolve_all(self) -> None:
        # An address on the web may turn out to be the `$id` of a file that is read later.
        dead: list[tuple[Part, str]] = []
        for part, keyword in self._unresolved:
            if self._resolve(part, keyword):
                dead.append((part, keyword))
        for part, keyword in dead:
            if why := self._resolve(part, keyword):
                self.flaws.append(part.flaw(why, keyword))

    def _resolve(self, part: Part, keyword: str) -> str | None:
        """Returns why the reference leads nowhere."""
        reference: str = part.value[keyword]
        written, _, fragment = reference.partition("#")
        address = _joined(part.base, written)
        if unquote(address) not in self._by_address:
            if re.match(_STANDARD, address):
                return None  # The library has these built in.
            if why := self._load(part, written, address):
                return f"{quoted(reference)} {why}"
        target = self._find(address, fragment)
        if target is None or not isinstance(target.value, dict | bool):
            if self._by_address[unquote(address)].value is UNKNOWN:
                return None  # That file has the flaw.
            above, _, last = fragment.rpartition("/")
            holder = self._find(address, above)
            known = holder.value if holder and type(holder.value) is dict else ()
            where = "that file" if written else "this file"
            hint = did_you_mean(nearest(last, known))
            return f"{quoted(reference)} leads to no schema in {where}{hint}"
        self._index(target)
        if keyword == "$ref":
            self._targets[id(part.value)] = target.value
        return None

    def _load(self, part: Part, written: str, address: str) -> str | None:
        if self._read is None or part.path is None:
            return 'is in another file, which is never fetched; put it in "$defs"'
        name = unquote(written)
        if re.match(r"[a-zA-Z][\w+.-]*:|[/\\]{2}", name):
            return "is never fetched; keep a copy of it beside this file, and give its path"
        if len(self.files) >= _MOST_FILES:
            return f"is one file too many; a schema may have {_MOST_FILES:,}"
        # Many schemas have an `$id` on the web, and still mean the file beside them.
        path = os.path.normpath(os.path.join(os.path.dirname(part.path), name))
        self.paths.add(path)
        try:
            self._add_file(self._read(path), path, address, part.draft)
        except Unreadable as error:
            return f"cannot be read: {error}"
        return None

    def _find(self, address: str, fragment: str) -> Part | None:
        part, fragment = self._by_address.get(unquote(address)), unquote(fragment)
        if part and fragment and fragment[0] != "/":
            return self._by_address.get(f"{unquote(part.base)}#{fragment}")
        for text in fragment.split("/")[1:]:
            if part is None:
                break
            key, value = text.replace("~1", "/").replace("~0", "~"), part.value
            step = int(key) if type(value) is list and re.fullmatch("[0-9]{1,9}", key) else key
            if not isinstance(value, dict | list) or step not in _steps(value):
                return None
            inner: Value = part.value[step]
            part = self.parts.get(id(inner)) or part._replace(
                value=inner, route=(*part.route, step)
            )
        return part

    def _circle(self) -> Part | None:
        """A schema whose `$ref` comes back to it without having entered the value."""
        done: set[int] = set()
        for start in self._targets:
            trail = {start: self._in_place(start)}
            while trail:
                last = next(reversed(trail))
                following = next(trail[last], None)
                if following is None:
                    done.add(trail.popitem()[0])
                elif following in trail:
                    steps = zip([*trail], [*trail, following][1:], strict=True)
                    by_ref = [one for one, other in steps if id(self._targets.get(one)) == other]
                    return self.parts[by_ref[-1]]
                elif following not in done:
                    trail[following] = self._in_place(following)
        return None

    def _in_place(self, key: int) -> Iterator[int]:
        part = self.parts[key]
        found = [self._targets.get(key)]
        if not _is_only_a_reference(part):
            keywords = (*_IN_PLACE, *_DEPENDENT)
            found += [inner for steps, inner in inner_schemas(part.value) if steps[0] in keywords]
        return (id(each) for each in found if id(each) in self.parts)


def inner_schemas(schema: dict[str, Value]) -> Iterator[tuple[Route, Value]]:
    """What stands where a schema belongs, one level down."""
    for keyword, value in schema.items():
        if keyword in _BY_NAME and type(value) is dict:
            yield from (((keyword, name), inner) for name, inner in value.items())
        elif keyword in _DIRECT and type(value) is list:
            yield from (((keyword, index), inner) for index, inner in enumerate(value))
        elif keyword in _DIRECT:
            yield (keyword,), value


def _steps(container: Value) -> Value:
    return container if type(container) is dict else range(len(container))


def _is_only_a_reference(part: Part) -> bool:
    return part.draft in _REF_STANDS_ALONE and "$ref" in part.value


def _joined(base: str, address: str) -> str:
    try:
        return urljoin(base, address) if address else base
    except ValueError:
        return address
