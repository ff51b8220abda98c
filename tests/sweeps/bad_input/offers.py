"""The requests that a page offers: each button of each form, each link, and what htmx asks for."""

from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

TYPED = ("text", "textarea", "email", "date", "datetime-local")
FILLERS = {"email": "a@example.org", "date": "2030-01-01", "datetime-local": "2020-01-01T20:00"}


@dataclass(frozen=True)
class Ask:
    """A request. A person sees the fields in `shown`, types into those in `typed`, and pressed `button`."""

    method: str
    path: str
    query: dict = field(default_factory=dict)
    body: dict = field(default_factory=dict)
    headers: dict = field(default_factory=dict)
    shown: frozenset = frozenset()
    typed: frozenset = frozenset()
    button: str = ""

    @classmethod
    def to(cls, method, url, values=(), **more):
        parts = urlsplit(url)
        query, values = dict(parse_qsl(parts.query, keep_blank_values=True)), dict(values)
        return cls(method, parts.path, *((query | values, {}) if method == "GET" else (query, values)), **more)

    @property
    def url(self):
        return f"{self.path}?{urlencode(self.query, doseq=True)}" if self.query else self.path

    def having(self, part, values):
        return replace(self, **{part: getattr(self, part) | values})


@dataclass
class _Form:
    attrs: dict = field(default_factory=dict)
    values: dict = field(default_factory=dict)
    typed: dict = field(default_factory=dict)  # What to type into each, where it is empty.
    shown: set = field(default_factory=set)
    unticked: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)

    def add(self, kind, attrs):
        name, value = attrs["name"], attrs.get("value") or ""
        if kind == "checkbox" and "checked" in attrs:
            self.values.setdefault(name, []).append(value or "on")
        elif kind == "checkbox":
            self.unticked.setdefault(name, value or "on")
        elif kind != "radio" or "checked" in attrs or name not in self.values:
            self.values[name] = value
        if kind != "hidden":
            self.shown.add(name)
        if kind in TYPED:
            is_number = "inputmode" in attrs or "count" in attrs.get("class", "")
            self.typed[name] = FILLERS.get(kind, "1" if is_number else "Typed")

    def asks(self, here):
        """As it is shown, then with everything filled in."""
        filled = self.unticked | self.values | {k: v for k, v in self.typed.items() if not self.values[k]}
        for button in self.buttons or [{}]:
            attrs, name = self.attrs | button, button.get("name", "")
            url = urljoin(here, attrs.get("formaction") or attrs.get("hx-post") or attrs.get("action") or "")
            method = "POST" if "hx-post" in attrs else attrs.get("method", "get").upper()
            headers = {"HX-Request": "true"} if "hx-post" in attrs else {}
            pressed = {name: button.get("value") or ""} if name else {}
            more = {"headers": headers, "shown": frozenset(self.shown), "typed": frozenset(self.typed), "button": name}
            yield [Ask.to(method, url, values | pressed, **more) for values in (self.values, filled)]


class _Page(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.links, self.by_id = {}, [], {}
        self.form = self.select = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = self.forms.setdefault(attrs.get("id") or len(self.forms), _Form())
            self.form.attrs = attrs
        if "href" in attrs and tag == "a":
            self.links.append((attrs["href"], None))
        if "hx-get" in attrs:
            self.links.append((attrs["hx-get"], attrs.get("hx-include", "")))
        if tag == "input" and {"id", "name"} <= attrs.keys():
            self.by_id[f"#{attrs['id']}"] = (attrs["name"], attrs.get("value") or "")
        form = self.forms.setdefault(attrs["form"], _Form()) if "form" in attrs else self.form
        if form is None or "disabled" in attrs:
            return
        if tag == "option" and self.select:
            owner, name = self.select
            if "selected" in attrs or not owner.values[name]:
                owner.values[name] = attrs.get("value") or ""
        elif (tag == "button" and attrs.get("type") != "button") or attrs.get("type") == "submit":
            form.buttons.append(attrs)
        elif tag in ("input", "select", "textarea") and attrs.get("name") not in (None, "csrfmiddlewaretoken"):
            form.add(attrs.get("type", "text") if tag == "input" else tag, attrs)
            self.select = (form, attrs["name"]) if tag == "select" else None

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag == "select":
            self.select = None


def offers(html, here):
    """Each is a list of ways to send it, of which one may be accepted."""
    page = _Page()
    page.feed(html)
    for form in page.forms.values():
        yield from form.asks(here)
    for link, included in page.links:
        url = urljoin(here, link)
        if url.startswith("/") and not url.startswith(("/static/", "/admin/")):
            values = [page.by_id[element] for element in (included or "").split(", ") if element in page.by_id]
            yield [Ask.to("GET", url, values, headers={} if included is None else {"HX-Request": "true"})]
