"""Variables, filters and conditions, as closures."""

import operator
from collections.abc import Callable
from datetime import datetime
from typing import Any, cast

from django.template import Context
from django.template.base import FilterExpression, Variable, VariableDoesNotExist
from django.template.defaulttags import TemplateLiteral
from django.utils.safestring import SafeData, mark_safe
from django.utils.timezone import get_current_timezone, template_localtime  # type: ignore[attr-defined]
from django.utils.translation import trans_real

Evaluate = Callable[[Context], Any]

MISSING = object()
COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "is": operator.is_,
    "is not": operator.is_not,
    "in": lambda x, y: x in y,
    "not in": lambda x, y: x not in y,
}
MOST_KINDS = 1000
FLAGS = ("expects_localtime", "needs_autoescape", "is_safe")
CONTEXT_ATTRIBUTES = frozenset(vars(Context())) | {"request"}


class _HasItems(dict[type, bool]):
    def __missing__(self, kind: type) -> bool:
        if len(self) > MOST_KINDS:  # Some classes are made for one use.
            self.clear()
        return self.setdefault(kind, hasattr(kind, "__getitem__"))


_has_items = _HasItems()


def _by_django(variable: Variable, missing: object) -> Evaluate:
    def resolve(context: Context) -> Any:
        try:
            return variable.resolve(context)
        except VariableDoesNotExist:
            return missing

    return resolve


def _once(context: Context, name: str, find: Callable[[], Any]) -> Any:
    """No template changes the language or the time zone, and Django is slow to find them."""
    if name not in (held := context.__dict__):
        held[name] = find()
    return held[name]


def _local(value: Any, context: Context) -> Any:
    if type(value) is datetime and value.tzinfo and context.use_tz is None:
        return value.astimezone(_once(context, "_zone", get_current_timezone))
    return template_localtime(value, context.use_tz)


def in_each_language(translate: Evaluate) -> Evaluate:
    """For what depends on nothing but the catalogue in use."""
    known: dict[object, Any] = {}

    def resolve(context: Context) -> Any:
        catalogue = _once(context, "_catalogue", trans_real.catalog)
        if catalogue not in known:
            known[catalogue] = translate(context)
        return known[catalogue]

    return resolve


def _lookup(variable: Any, missing: object = MISSING) -> Evaluate:
    if not isinstance(variable, Variable):
        return lambda context: variable
    by_django = _by_django(variable, missing)
    if variable.translate:
        return in_each_language(by_django) if variable.lookups is None else by_django
    if variable.lookups is None:
        return lambda context: variable.literal
    name, *path = variable.lookups
    steps = [(bit, int(bit) if bit.isdecimal() else None) for bit in path]
    may_be_attribute = name in CONTEXT_ATTRIBUTES

    def resolve(context: Any) -> Any:
        for scope in reversed(context.dicts):
            if name in scope:
                value = scope[name]
                break
        else:
            return by_django(context) if may_be_attribute else missing
        if callable(value):
            return by_django(context)
        for bit, index in steps:
            if value is None:
                return missing
            kind = type(value)
            if not _has_items[kind] or (index is None and isinstance(value, (str, tuple))):
                try:
                    value = getattr(value, bit)
                except Exception:
                    return by_django(context)
            elif kind is dict and bit in value:
                value = value[bit]
            elif kind is dict and index is None and not hasattr(dict, bit):
                return missing
            elif index is not None and kind in (list, tuple) and index < len(value):
                value = value[index]
            else:
                return by_django(context)
            if callable(value) and not hasattr(value, "do_not_call_in_templates"):
                if hasattr(value, "alters_data"):
                    return by_django(context)
                try:
                    value = value()
                except Exception:
                    return by_django(context)
        return value

    return resolve


def _argument(variable: Variable) -> Evaluate:
    lookup = _lookup(variable)
    return lambda context: variable.resolve(context) if (value := lookup(context)) is MISSING else value


def _filter(function: Any, arguments: list[tuple[bool, Any]]) -> Callable[[Any, Context], Any]:
    getters = [_argument(each) if is_variable else _lookup(mark_safe(each)) for is_variable, each in arguments]
    is_local, escapes, is_safe = (getattr(function, flag, False) for flag in FLAGS)

    def apply(value: Any, context: Context) -> Any:
        more = [get(context) for get in getters] if getters else ()
        value = _local(value, context) if is_local else value
        result = function(value, *more, autoescape=context.autoescape) if escapes else function(value, *more)
        return mark_safe(result) if is_safe and isinstance(value, SafeData) else result

    return apply


def evaluator(expression: FilterExpression, missing: object = "") -> Evaluate:
    """As `FilterExpression.resolve`, for an engine with no `string_if_invalid`."""
    lookup, filters = _lookup(expression.var, missing), [_filter(*each) for each in expression.filters]

    def resolve(context: Context) -> Any:
        value = lookup(context)
        for apply in filters:
            value = apply(value, context)
        return value

    return resolve if filters else lookup


class _Tuned(FilterExpression):
    def __init__(self, expression: FilterExpression) -> None:
        for name in ("token", "filters", "var", "is_var"):
            setattr(self, name, getattr(expression, name))
        self.or_blank, self.or_none = evaluator(expression), evaluator(expression, None)

    def resolve(self, context: Context, ignore_failures: bool = False) -> Any:
        return self.or_none(context) if ignore_failures else self.or_blank(context)


def tuned(held: Any) -> Any:
    """Something that a node holds, with the expressions in it made quick."""
    if type(held) is FilterExpression:
        return _Tuned(held)
    if type(held) in (list, tuple):
        return type(held)(map(tuned, held))
    if type(held) is dict:
        return {key: tuned(each) for key, each in held.items()}
    return held


def _term(test: Any) -> Evaluate:
    if isinstance(test, TemplateLiteral):
        return evaluator(cast(FilterExpression, test.value), None)
    left, right = _term(test.first), _term(test.second or test.first)
    compare = COMPARISONS.get(test.id)

    def evaluate(context: Context) -> Any:
        try:
            if compare:
                return compare(left(context), right(context))
            if test.id == "not":
                return not left(context)
            return (left(context) and right(context)) if test.id == "and" else (left(context) or right(context))
        except Exception:  # As in Django, where `None > 1` is false.
            return False

    return evaluate


def condition(test: Any) -> Evaluate:
    """Of an `if`. A filter whose argument is missing makes it false."""
    evaluate = _term(test)

    def holds(context: Context) -> Any:
        try:
            return evaluate(context)
        except VariableDoesNotExist:
            return None

    return holds if isinstance(test, TemplateLiteral) and cast(FilterExpression, test.value).filters else evaluate
