"""Reading what a page sends."""

from typing import Any

from flask import request

from wordlesim._base.errors import WordleSimError
from wordlesim._base.formats import parse_json


def field(name: str, kind: type) -> Any:
    if not request.is_json:
        raise WordleSimError("the request must be JSON")
    body = parse_json(request.get_data(), "the request")
    if not isinstance(body, dict) or type(body.get(name)) is not kind:
        raise WordleSimError(f"the request needs {name!r}, as a JSON {kind.__name__}")
    return body[name]
