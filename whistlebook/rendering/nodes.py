"""Quicker forms of the tags that a page repeats most."""

from collections.abc import Callable
from datetime import date, time
from decimal import Decimal
from functools import cache
from html import escape
from typing import Any, cast

from django.template import Context, Engine
from django.template.base import NodeList, TextNode, VariableNode, render_value_in_context
from django.template.defaulttags import CycleNode, ForNode, IfChangedNode, IfNode, URLNode, WithNode
from django.template.loader_tags import BlockNode, ExtendsNode, IncludeNode
from django.templatetags.i18n import TranslateNode
from django.urls import NoReverseMatch
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from leagues.addresses import address
from whistlebook.rendering.expressions import condition, in_each_language, tuned

Render = Callable[[Context], str]

STATEFUL = (BlockNode, CycleNode, ExtendsNode, IfChangedNode)  # They start afresh in each template that is included.
LOCALIZED = (str, int, float, Decimal, date, time)  # Django gives anything else to `str`.


def _variable(node: VariableNode, engine: Engine) -> Render:
    resolve = node.filter_expression.resolve

    def render(context: Context) -> str:
        value = resolve(context)
        kind = type(value)
        if kind is str:
            return escape(value) if context.autoescape else str(value)
        # Whole numbers are the same in both languages, since the site groups their digits only when it asks to.
        if kind is int or kind is SafeString:
            return str(value)
        if context.autoescape and not isinstance(value, LOCALIZED):
            return conditional_escape(text) if type(text := str(value)) is not str else escape(text)
        return render_value_in_context(value, context)

    return render


def _translation(node: TranslateNode, engine: Engine) -> Render:
    words: Any = node.filter_expression
    return node.render if node.asvar or words.filters or words.var.literal is None else in_each_language(node.render)


def _url(node: URLNode, engine: Engine) -> Render:
    def render(context: Context) -> str:
        route = node.view_name.resolve(context)
        if node.kwargs or ":" in route:
            return node.render(context)
        try:
            url = address(route, *[str(each.resolve(context)) for each in node.args])
        except NoReverseMatch:
            return node.render(context)
        if node.asvar:
            context[node.asvar] = url
        return "" if node.asvar else escape(url) if context.autoescape else url

    return render


def _include(node: IncludeNode, engine: Engine) -> Render:
    name = node.template.var
    if node.isolated_context or node.template.filters or not isinstance(name, str):
        return node.render
    given = list(node.extra_context.items())

    @cache
    def load() -> NodeList | None:
        nodelist = engine.get_template(name).nodelist
        return None if any(map(nodelist.get_nodes_by_type, STATEFUL)) else nodelist

    def render(context: Any) -> str:
        if (nodelist := load()) is None:
            return node.render(context)
        context.dicts.append({key: each.resolve(context) for key, each in given} if given else {})
        try:
            return nodelist.render(context)
        finally:
            context.dicts.pop()

    return render


def _with(node: Any, engine: Engine) -> Render:
    given, body = [(key, each.resolve) for key, each in node.extra_context.items()], node.nodelist.render

    def render(context: Any) -> str:
        context.dicts.append({key: resolve(context) for key, resolve in given})
        try:
            return cast(str, body(context))
        finally:
            context.dicts.pop()

    return render


def _choice(node: IfNode, engine: Engine) -> Render:
    branches = [(condition(test) if test else None, body.render) for test, body in node.conditions_nodelists]

    def render(context: Context) -> str:
        for holds, body in branches:
            if holds is None or holds(context):
                return body(context)
        return ""

    return render


def _loop(node: Any, engine: Engine) -> Render:
    names, sequence, body = node.loopvars, node.sequence.resolve, node.nodelist_loop.render

    def render(context: Any) -> str:
        values = sequence(context, True)
        items = [] if values is None else list(values)[:: -1 if node.is_reversed else 1]
        size, parts, scope = len(items), [], dict[str, Any]()
        parent = context.get("forloop", {})
        context.dicts.append(scope)
        try:
            for nth, item in enumerate(items):
                scope["forloop"] = _Turn(nth, size, parent)
                if len(names) == 1:
                    scope[names[0]] = item
                    parts.append(body(context))
                else:  # Django gives each turn of such a loop a scope of its own.
                    context.dicts.append(dict(zip(names, item, strict=True)))
                    try:
                        parts.append(body(context))
                    finally:
                        context.dicts.pop()
            return "".join(parts) if items else node.nodelist_empty.render(context)
        finally:
            context.dicts.pop()

    return node.render if node.get_nodes_by_type(IfChangedNode) else render


class _Turn:
    """The `forloop` of a template."""

    __slots__ = ("_size", "counter0", "parentloop")

    def __init__(self, nth: int, size: int, parent: object) -> None:
        self.counter0, self._size, self.parentloop = nth, size, parent

    counter = property(lambda self: self.counter0 + 1)
    revcounter = property(lambda self: self._size - self.counter0)
    revcounter0 = property(lambda self: self._size - self.counter0 - 1)
    first = property(lambda self: self.counter0 == 0)
    last = property(lambda self: self.counter0 == self._size - 1)


QUICKER: dict[type, Callable[[Any, Engine], Render]] = {
    VariableNode: _variable,
    TranslateNode: _translation,
    URLNode: _url,
    IncludeNode: _include,
    WithNode: _with,
    IfNode: _choice,
    ForNode: _loop,
}


def _part(node: Any, engine: Engine) -> str | Render:
    if type(node) is TextNode:
        return node.s
    if not isinstance(node, TranslateNode):  # It marks its variable for translation only as it renders.
        vars(node).update(tuned(vars(node)))
    if isinstance(node, IfNode):
        children = [nodelist for _condition, nodelist in node.conditions_nodelists]
    else:
        children = [getattr(node, name) for name in node.child_nodelists if getattr(node, name, None) is not None]
    for each in children:
        tune(each, engine)
    return QUICKER[type(node)](node, engine) if type(node) in QUICKER else node.render


def tune(nodelist: NodeList, engine: Engine) -> None:
    parts = [_part(node, engine) for node in nodelist]

    texts = [each if isinstance(each, str) else "" for each in parts]
    tags = [(at, each) for at, each in enumerate(parts) if not isinstance(each, str)]

    def render(context: Context) -> SafeString:
        pieces = texts.copy()
        for at, tag in tags:
            pieces[at] = tag(context)
        return SafeString("".join(pieces))

    nodelist.render = render  # type: ignore[method-assign]
