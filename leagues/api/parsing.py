"""Reading a request's JSON."""

import json
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.parser import Parser

from leagues.errors import Invalid


class TextParser(Parser):
    """JSON can spell half of a surrogate pair, which is no text: nothing could store it or send it back."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = super().parse_body(request)
        try:
            json.dumps(body, ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            half = ascii(error.object[error.start])
            raise Invalid([("body", _("%(code)s is only half of a character.") % {"code": half})]) from error
        return body
