"""Quicker forms of the tags that a page repeats most."""

from collections.abc import Callable
from datetime import date, time
from decimal import Decimal
from functools import cache
from html import escape
from typing import Any, cast

from django.template import Context, Engine
from django.template.base import NodeList, TextNode, VariableNode, render_value_in_context
from django.template.defaulttags import CsrfTokenNode, CycleNode, ForNode, IfChangedNode, IfNode, URLNode, WithNode
from django.template.library import InclusionNode, SimpleNode
from django.template.loader_tags import BlockNode, ExtendsNode, IncludeNode
from django.templatetags.i18n import BlockTranslateNode, TranslateNode
from django.templatetags.static import StaticNode
from django.urls import NoReverseMatch
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext

from leagues.addresses import address
from whistlebook.rendering.expressions import condition, in_each_language, tuned

Render = Callable[[Context], str]

STATEFUL = (BlockNode, CycleNode, ExtendsNode, IfChangedNode)  # They start afresh in each template that is included.
LOCALIZED = (str, int, float, Decimal, date, time)  # Django gives anything else to `str`.


def _body(nodelist: NodeList) -> Render:
    """For a tag that only passes its text on, and so need not mark it safe."""
    return cast(Render, vars(nodelist)["plain"])


def _stateless(name: str, engine: Engine) -> Callable[[], Render | None]:
    """Loads a template on first use, and gives its body if that can be rendered in place."""

    @cache
    def load() -> Render | None:
        nodelist = engine.get_template(name).nodelist
        return None if any(map(nodelist.get_nodes_by_type, STATEFUL)) else _body(nodelist)

    return load


def _text(value: Any, context: Context) -> str:
    kind = type(value)
    if kind is str:
        return escape(value) if context.autoescape else str(value)
    # Whole numbers are the same in both languages, since the site groups their digits only when it asks to.
    if kind is int or kind is SafeString:
        return str(value)
    if context.autoescape and not isinstance(value, LOCALIZED):
        return conditional_escape(text) if type(text := str(value)) is not str else escape(text)
    return render_value_in_context(value, context)


def _variable(node: Any, engine: Engine) -> Render:
    resolve = node.filter_expression.or_blank

    def render(context: Context) -> str:
        value = resolve(context)
        return value if type(value) is SafeString else _text(value, context)

    return render


def _sentence(node: Any, engine: Engine) -> Render:
    """A `blocktranslate` that has no plural and is given all its values."""
    message, names = node.render_token_list(node.singular)
    if node.plural or node.message_context or node.asvar or not node.extra_context.keys() >= set(names):
        return cast(Render, node.render)
    words = in_each_language(lambda context: gettext(message))
    given = [(name, each.or_blank) for name, each in node.extra_context.items()]

    def render(context: Context) -> str:
        try:
            return cast(str, words(context) % {name: _text(resolve(context), context) for name, resolve in given})
        except (KeyError, ValueError):
            return cast(str, node.render(context))

    return render


def _call(node: Any) -> Callable[[Context], Any]:
    """The function of a tag that does not take the context."""
    function, args = node.func, [each.or_blank for each in node.args]
    named = [(name, each.or_blank) for name, each in node.kwargs.items()]
    return lambda context: function(*[each(context) for each in args], **{name: each(context) for name, each in named})


def _tag(node: Any, engine: Engine) -> Render:
    call = _call(node)

    def render(context: Context) -> str:
        output = call(context)
        return conditional_escape(output) if context.autoescape and type(output) is not SafeString else output

    return cast(Render, node.render) if node.takes_context or node.target_var else render


def _inclusion(node: Any, engine: Engine) -> Render:
    call, load = _call(node), _stateless(node.filename, engine)

    def render(context: Any) -> str:
        if (body := load()) is None:
            return cast(str, node.render(context))
        values, outer = dict(call(context)), context.dicts
        if (token := context.get("csrf_token")) is not None:
            values["csrf_token"] = token
        context.dicts = [outer[0], values]
        try:
            return body(context)
        finally:
            context.dicts = outer

    return cast(Render, node.render) if node.takes_context or not isinstance(node.filename, str) else render


def _file(node: Any, engine: Engine) -> Render:
    is_fixed = isinstance(node.path.var, str) and not (node.path.filters or node.varname)
    return in_each_language(node.render) if is_fixed else cast(Render, node.render)


def _translation(node: TranslateNode, engine: Engine) -> Render:
    words: Any = node.filter_expression
    return node.render if node.asvar or words.filters or words.var.literal is None else in_each_language(node.render)


def _token(node: Any, engine: Engine) -> Render:
    """A log has a form for each line, all with the same token."""

    def render(context: Context) -> str:
        token, last = context.get("csrf_token"), vars(context).get("_token_field")
        if last is None or last[0] is not token:
            last = vars(context)["_token_field"] = token, node.render(context)
        return cast(str, last[1])

    return render


def _url(node: Any, engine: Engine) -> Render:
    name, args = node.view_name.or_blank, [each.or_blank for each in node.args]

    def render(context: Context) -> str:
        route = name(context)
        if node.kwargs or ":" in route:
            return cast(str, node.render(context))
        try:
            url = address(route, *[str(each(context)) for each in args])
        except NoReverseMatch:
            return cast(str, node.render(context))
        if node.asvar:
            context[node.asvar] = url
        return "" if node.asvar else escape(url) if context.autoescape else url

    return render


def _include(node: Any, engine: Engine) -> Render:
    if node.isolated_context:
        return cast(Render, node.render)
    named, given = node.template.or_blank, [(key, each.or_blank) for key, each in node.extra_context.items()]
    loader = cache(lambda name: _stateless(name, engine))

    def render(context: Any) -> str:
        name = named(context)
        if not (isinstance(name, str) and name) or (body := loader(name)()) is None:
            return cast(str, node.render(context))
        context.dicts.append({key: resolve(context) for key, resolve in given} if given else {})
        try:
            return body(context)
        finally:
            context.dicts.pop()

    return render


def _with(node: Any, engine: Engine) -> Render:
    given, body = [(key, each.or_blank) for key, each in node.extra_context.items()], _body(node.nodelist)

    def render(context: Any) -> str:
        context.dicts.append({key: resolve(context) for key, resolve in given})
        try:
            return body(context)
        finally:
            context.dicts.pop()

    return render


def _choice(node: IfNode, engine: Engine) -> Render:
    branches = [(condition(test) if test else None, _body(body)) for test, body in node.conditions_nodelists]

    def render(context: Context) -> str:
        for holds, body in branches:
            if holds is None or holds(context):
                return body(context)
        return ""

    (holds, body), *others = branches
    return render if others or holds is None else lambda context: body(context) if holds(context) else ""


def _loop(node: Any, engine: Engine) -> Render:
    names, sequence, body = node.loopvars, node.sequence.or_none, _body(node.nodelist_loop)

    def render(context: Any) -> str:
        values = sequence(context)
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
    BlockTranslateNode: _sentence,
    SimpleNode: _tag,
    InclusionNode: _inclusion,
    StaticNode: _file,
    CsrfTokenNode: _token,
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


def _around(texts: list[str], at: int, tag: Render) -> Render:
    """A body that has one tag."""
    before, after = "".join(texts[:at]), "".join(texts[at:])
    return (lambda context: f"{before}{tag(context)}{after}") if before or after else tag


def tune(nodelist: NodeList, engine: Engine) -> None:
    parts = [_part(node, engine) for node in nodelist]

    texts = [each if isinstance(each, str) else "" for each in parts]
    tags = [(at, each) for at, each in enumerate(parts) if not isinstance(each, str)]

    def render(context: Context) -> str:
        pieces = texts.copy()
        for at, tag in tags:
            pieces[at] = tag(context)
        return "".join(pieces)

    fixed = "".join(texts)
    plain = _around(texts, *tags[0]) if len(tags) == 1 else render if tags else lambda context: fixed
    vars(nodelist).update(plain=plain, render=lambda context: SafeString(plain(context)))
