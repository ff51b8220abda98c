"""Django's templates, with the work that never changes done once, as each is loaded.

Django parses them and defines what they mean: whatever is not plain is handed back to its own code, and the suite
checks that every page comes out the same either way.
"""

from threading import Lock
from typing import Any

from django.template import Template
from django.template.loaders import cached

from whistlebook.rendering.nodes import tune

_tuning = Lock()


class Loader(cached.Loader):
    def get_template(self, *args: Any, **kwargs: Any) -> Template:
        template = super().get_template(*args, **kwargs)
        with _tuning:
            if "render" not in vars(template.nodelist):
                tune(template.nodelist, template.engine)
        return template
