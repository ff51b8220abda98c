import re

from django.template import Context, Template

from leagues.rules.names import Name


def draw(source, **context):
    return Template(source).render(Context(context))


def ids(html):
    return re.findall(r' id="([^"]+)"', html)


def test_a_page_keeps_one_popover_for_each_thing_outside_its_folds():
    page = draw(
        '{% explaining "page" %}<details>{% explain "Block" "Stays up." %}</details>'
        '{% explain "Block" "Stays up." %}{% explain "Block" "Another line." %}{% endexplaining %}'
    )
    assert (page.count("Stays up."), len(set(ids(page))), len(ids(page))) == (1, 2, 2)
    assert page.index("</details>") < page.index("Stays up.")
    assert set(re.findall(r'popovertarget="([^"]+)"', page)) == set(ids(page))


def test_a_part_that_is_swapped_keeps_its_own_popovers():
    part = '{% explaining "pad" %}{% explain "Block" "Stays up." %}{% endexplaining %}'
    page = draw('{% explaining "page" %}<div>' + part + '</div>{% explain "Block" "Stays up." %}{% endexplaining %}')
    assert f"<div>{draw(part)}</div>" in page
    assert len(set(ids(page))) == len(ids(page)) == 2


def test_a_name_and_its_line_stay_text():
    words = '<b id="term-1">Big</b></button></span> \\1\nhit'
    page = draw('{% explaining "page" %}{% explain name name name %}{% endexplaining %}', name=Name(words, words))
    assert (page.count("&lt;b id=&quot;term-1&quot;&gt;Big&lt;/b&gt;"), len(ids(page))) == (4, 1)


def test_a_name_with_no_line_is_no_button():
    assert draw('{% explain "Block" line %}', line=Name("", "")) == '<span class="unexplained">Block</span>'
