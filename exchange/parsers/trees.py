"""XML and JSON, parsed within limits.

A parser spends hundreds of bytes on a tag of three, and builds a tag's attributes before any callback could stop it.
So the punctuation is counted first, which can only overestimate, and the tree is built once it is known to be small.
"""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from exchange import limits
from exchange.parsers.parsed_file import Unreadable

_LONGER = limits.NAMESPACE_LENGTH + 1
_LONG_NAMESPACE = re.compile(rf"""\sxmlns[^\s=]*+\s*+=\s*+("[^"]{{{_LONGER}}}|'[^']{{{_LONGER}}})""", re.ASCII)


def declares_entities() -> Unreadable:
    return Unreadable(_("The file declares XML entities, which are not allowed."))


def _too_intricate() -> Unreadable:
    words = _(
        "The file is too deeply nested or too large to be a team. It may have %(depth)s levels, "
        "%(elements)s elements and %(attributes)s attributes at most."
    )
    figures = {"depth": limits.DEPTH, "elements": limits.ELEMENTS, "attributes": limits.ATTRIBUTES}
    return Unreadable(words % {name: number_format(most, force_grouping=True) for name, most in figures.items()})


def _check_tree(root: Any, inside: Callable[[Any], Iterable[Any]]) -> None:
    """Refuse one that is too deep, or holds too long a text. `inside` gives a node's children and texts."""
    level = [root]
    for _depth in range(limits.DEPTH):
        level = [child for node in level for child in inside(node)]
        if any(isinstance(node, str) and len(node) > limits.VALUE_LENGTH for node in level):
            words = _("A value has more than %(most)s characters.")
            raise Unreadable(words % {"most": number_format(limits.VALUE_LENGTH, force_grouping=True)})
        level = [node for node in level if isinstance(node, Element | dict | list)]
    if level:
        raise _too_intricate()


def parse_xml(text: str) -> Element:
    if text.count("<") - text.count("</") > limits.ELEMENTS or text.count("=") > limits.ATTRIBUTES:
        raise _too_intricate()
    if len(text) > limits.FILE_SIZE:
        words = _("Unzipped, the roster is larger than %(most)s MB.")
        raise Unreadable(words % {"most": limits.FILE_SIZE // limits.MEGABYTE})
    # Like an entity, each of these is written once and copied to every element or attribute that it applies to.
    if "<!ATTLIST" in text:
        raise Unreadable(_("The file declares default attributes, which are not allowed."))
    if _LONG_NAMESPACE.search(text):
        raise Unreadable(_("An XML namespace has more than %(most)s characters.") % {"most": limits.NAMESPACE_LENGTH})
    try:
        # It has been decoded already, whatever its declaration says.
        root = ElementTree.fromstring(re.sub(r"\A\s*<\?xml\s[^>]*>", "", text))
    except DefusedXmlException:
        raise declares_entities() from None
    except ElementTree.ParseError as error:
        line, column = error.position
        place = {"line": line, "column": column + 1}
        raise Unreadable(_("The XML is broken at line %(line)s, column %(column)s.") % place) from None
    _check_tree(root, lambda element: [*element, element.text, *element.attrib.values()])
    return root


def parse_json(text: str) -> Any:
    """Parse an object or a list. Return None if it holds a number too long for Python."""
    if sum(map(text.count, ",[{")) > limits.ELEMENTS:
        raise _too_intricate()
    try:
        root = json.loads(text)
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        raise Unreadable(_("The JSON is broken at line %(line)s, column %(column)s.") % place) from None
    except RecursionError:
        raise _too_intricate() from None
    except ValueError:
        return None
    _check_tree(root, lambda node: node.values() if isinstance(node, dict) else node)
    return root
