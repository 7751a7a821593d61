"""Applies a schema, with `jsonschema-rs`."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

import jsonschema_rs as library
from jsonschema_rs import ValidationError

from matls.core.findings import Route
from matls.core.spelling import did_you_mean, nearest
from matls.core.text import printable, quoted, shortened
from matls.schema.document import DRAFTS, LATEST, Flaw, Part, Schema
from matls.shapes.policy import shown
from matls.syntax.values import UNKNOWN, Value, member

# Far more than are shown.
_MOST_ERRORS = 10_000
# Only a pattern that looks around or back is matched by trial. This many take 10 ms.
_PATTERNS = library.FancyRegexOptions(backtrack_limit=100_000)
# The library may give a missing dependency the number of its entry.
_WITHIN_DEPENDENCY = r"(?:(?<=/dependentRequired)|(?<=/dependencies))/\d+$"
_TYPES = ("object", "array", "string", "number", "integer", "boolean", "null")
# The library takes only what JSON can say, so the rest has stand-ins that no file would hold.
NOT_A_NUMBER = 1.2345678901234567e-300
_INFINITY = "9" * 400 + ".5"
_SURROGATES = range(0xD800, 0xE000)
_PRIVATE = 0x10F000 - _SURROGATES.start
TOO_DEEP = "its values are nested too deeply to say what the schema refuses"


class SchemaFails(Exception):
    """The schema cannot be applied to the value at `route`. Its text says why."""

    def __init__(self, why: str, route: Route = ()) -> None:
        super().__init__(why)
        self.route = route


class Violation(NamedTuple):
    """`value` fails `keyword` of `schema`, which asks for `wanted`. A `false` has no keyword.

    `steps` are the keys or indexes that it is about. `inner` has what each branch found.
    """

    keyword: str
    route: Route
    value: Value
    schema: Value
    wanted: Value
    steps: Sequence[Any] = ()
    inner: Sequence[Sequence[Violation]] = ()


class Validator:
    """One with `flaws` cannot be applied."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.flaws = list(schema.flaws)
        self._compiled: library.Validator | None = None
        refusal = None
        if not self.flaws:
            try:
                self._compiled = self._compile(plain(schema.value))
            except (ValueError, library.ReferencingError) as error:
                refusal = printable(shortened(str(error).partition("\n")[0]))
        if self._compiled is None:
            # The library names only its first objection, and not the file that has it.
            self.flaws += [each for file in schema.files for each in _against_standard(file)]
            self.flaws += self._bad_patterns()
            self.flaws = self.flaws or [Flaw(schema.path, (), f"it cannot be used: {refusal}")]

    def _compile(self, value: Value, **options: Any) -> library.Validator:
        return library.validator_for(
            _with_draft(value, self.schema.draft),
            validate_formats=False,
            base_uri=self.schema.address,
            # Without one, the library would download what a `$ref` names.
            retriever=self._retrieve,
            pattern_options=_PATTERNS,
            **options,
        )

    def _retrieve(self, address: str) -> Value:
        value = self.schema.at(address)
        if value is None:
            raise LookupError("it is never fetched")
        part = self.schema.parts.get(id(value))
        return _with_draft(plain(value), part.draft) if part else value

    def _schema_at(self, location: str) -> Value:
        """What stands where the library says."""
        return self.schema.at(location)

    def _why_no_pattern(self, pattern: str) -> str | None:
        return None if matcher(pattern) else "is not a regular expression, or is far too large"

    def _bad_patterns(self) -> Iterator[Flaw]:
        for part in self.schema.parts.values():
            pattern, keys = part.value.get("pattern"), part.value.get("patternProperties")
            if type(pattern) is str and (why := self._why_no_pattern(pattern)):
                yield part.flaw(f"{quoted(pattern)} {why}", "pattern")
            for key in keys if type(keys) is dict else ():
                if why := self._why_no_pattern(key):
                    yield part.flaw(f"{quoted(key)} {why}", "patternProperties", key, on_key=True)

    def violations(self, value: Value) -> list[Violation]:
        """Raises SchemaFails."""
        if self._compiled is None:
            raise SchemaFails(self.flaws[0].message)
        try:
            self._compiled.validate(value)
            return []
        except ValidationError as first:
            # Each further string would take as long to give up on.
            self._require_finished(first, value)
        except ValueError:
            pass  # It holds something that needs a stand-in.
        return self._all_violations(self._compiled, value)

    def _all_violations(self, compiled: library.Validator, value: Value) -> list[Violation]:
        try:
            return self._converted(islice(compiled.iter_errors(plain(value)), _MOST_ERRORS), value)
        except (ValueError, RecursionError):
            raise SchemaFails(TOO_DEEP) from None

    def _require_finished(self, error: ValidationError, root: Value) -> None:
        if isinstance(error.kind, library.ValidationErrorKind.BacktrackLimitExceeded):
            pattern = self._schema_at(error.absolute_keyword_location or "")
            which = f"pattern {quoted(pattern)}" if type(pattern) is str else "pattern"
            why = f"the schema's {which} takes too long on this; make the pattern simpler"
            raise SchemaFails(why, _located(root, error)[0])

    def _converted(self, errors: Iterable[ValidationError], root: Value) -> list[Violation]:
        found = (self._violation(each, root, *_located(root, each)) for each in errors)
        # What cannot be read has its finding already.
        return [each for each in found if each.value is not UNKNOWN]

    def _violation(
        self, error: ValidationError, root: Value, route: Route, value: Value
    ) -> Violation:
        self._require_finished(error, root)
        keyword, facts = error.kind.name, error.kind.as_dict()
        location = error.absolute_keyword_location or ""
        above, _, last = re.sub(_WITHIN_DEPENDENCY, "", location).rpartition("/")
        schema = self._schema_at(above)
        # With no `properties` beside it, the library blames the object and not its keys.
        is_keyword = id(schema) in self.schema.parts and last == "additionalProperties"
        if keyword == "falseSchema" and is_keyword and type(value) is dict:
            return Violation(last, route, value, schema, False, list(value))
        if keyword == "falseSchema":
            return Violation("", route, value, False, False)
        if keyword == "propertyNames":
            key = _as_read(facts["error"].instance, value)
            of_key = self._violation(facts["error"], key, (), key)
            return Violation(keyword, route, value, {}, None, [key], [[of_key]])
        schema = schema if type(schema) is dict else {}
        if last in ("dependentRequired", "dependencies") and keyword == "required":
            keyword = last
        steps = [facts["property"]] if "property" in facts else facts.get("unexpected", ())
        wanted = schema.get(keyword)
        # Inside a draft's own schema there is only the library's word; so too for draft 4's bounds.
        if keyword not in schema or (type(wanted) is bool and "limit" in facts):
            wanted = next(iter(facts.values()), None)
        inner = [self._converted(each, root) for each in facts.get("context", ())]
        if isinstance(error.kind, library.ValidationErrorKind.OneOfMultipleValid):
            inner = []
        steps = [_as_read(each, value) for each in steps]
        return Violation(keyword, route, value, schema, wanted, steps, inner)


def plain(value: Value) -> Value:
    """A copy with only the types and values that the library takes."""
    if type(value) is dict:
        return dict(zip(map(plain, value), map(plain, value.values()), strict=True))
    if type(value) is list:
        return list(map(plain, value))
    if isinstance(value, str):
        return str(value) if value.isascii() else value.translate(_stand_ins())
    if isinstance(value, float):
        if math.isinf(value):
            return Decimal("-" * (value < 0) + _INFINITY)
        return NOT_A_NUMBER if math.isnan(value) else float(value)
    if isinstance(value, int):
        return value if type(value) is bool else int(value)
    return None


@lru_cache(maxsize=1)
def _stand_ins() -> dict[int, int]:
    return {each: each + _PRIVATE for each in _SURROGATES}


def _as_read(step: Value, container: Value) -> Value:
    """The key for which the library saw a stand-in."""
    if type(container) is dict and step not in container:
        return next((key for key in container if plain(key) == str(step)), step)
    return step


def _located(root: Value, error: ValidationError) -> tuple[Route, Value]:
    """The library's paths leave out the key "", and turn the keys "7" and "007" into 7."""
    first = None
    for route, value in _readings(root, error.instance_path, ()):
        is_certain = not any(type(step) is str and _is_blurred(step) for step in route)
        if (is_certain and not (type(value) is dict and "" in value)) or plain(
            value
        ) == error.instance:
            return route, value
        first = first or (route, value)
    return first or ((), root)


def _is_blurred(key: str) -> bool:
    return not key or key.removeprefix("+").isdecimal()


def _readings(
    value: Value, steps: Sequence[str | int], route: Route
) -> Iterator[tuple[Route, Value]]:
    """Each place that the library might call `steps`, the likeliest first."""
    if not steps:
        yield route, value
    elif type(value) is list and type(steps[0]) is int and steps[0] < len(value):
        yield from _readings(value[steps[0]], steps[1:], (*route, steps[0]))
    elif type(value) is dict:
        for key in _keys_called(steps[0], value):
            yield from _readings(value[key], steps[1:], (*route, key))
    if type(value) is dict and "" in value:
        yield from _readings(value[""], steps, (*route, ""))


def _keys_called(step: str | int, record: dict[str, Value]) -> Iterator[str]:
    if (key := _as_read(str(step), record)) in record:
        yield key
    if type(step) is int:
        is_same = re.compile(rf"\+?0*{step}").fullmatch
        yield from (each for each in record if each != key and is_same(each))


def _with_draft(value: Value, draft: str) -> Value:
    """People spell a draft's address in more ways than the library takes."""
    return value | {"$schema": DRAFTS[draft]} if type(value) is dict else value


@lru_cache(maxsize=256)
def matcher(pattern: str) -> Callable[[str], bool] | None:
    """Whether a string fits a `pattern`, in bounded time. None if it is no pattern."""
    try:
        compiled = library.validator_for({"pattern": pattern}, pattern_options=_PATTERNS)
    except ValueError:
        return None
    return lambda text: compiled.is_valid(plain(text))


@lru_cache(maxsize=len(DRAFTS))
def _standard(draft: str) -> library.Validator:
    schema = {"$schema": DRAFTS[draft], "$ref": DRAFTS[draft]}
    return library.validator_for(schema, validate_formats=False, offline=True)


def _against_standard(file: Part) -> Iterable[Flaw]:
    if type(file.value) is not dict:
        return []
    try:
        errors = list(_standard(file.draft).iter_errors(plain(file.value)))
    except ValueError:
        return []
    flaws = {}
    for error in errors:
        route, value = _located(file.value, _deepest(error))
        name = file.draft if "-" in file.draft else f"draft {file.draft}"
        message = f"JSON Schema {name} does not allow {shown(value)} here"
        if "type" in route[-2:] and type(value) is str:
            message += did_you_mean(nearest(value, _TYPES))
        elif file.draft == LATEST and _is_of_an_older_draft(route, value):
            is_named = member(file.value, "$schema")
            message += "" if is_named else '; if this is an older draft, name it in "$schema"'
        flaws[route] = Flaw(file.path, route, message)
    return flaws.values()


def _is_of_an_older_draft(route: Route, value: Value) -> bool:
    return isinstance(value, list | bool) and bool(re.match("items|exclusive", str(route[-1])))


def _deepest(error: ValidationError) -> ValidationError:
    inner = [_deepest(each) for branch in getattr(error.kind, "context", ()) for each in branch]
    return max([error, *inner], key=lambda each: len(each.instance_path))
