"""JSON documents, and the name and version that each format of ours starts with."""

from typing import Any

from wordlesim._base.errors import FormatError, WordleSimError, brief
from wordlesim._base.interrupts import deferred_interrupt


def parse_json(text: str | bytes, source: str) -> Any:
    with deferred_interrupt():
        import json

    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise FormatError(f"{source}, line {error.lineno}: bad JSON: {error.msg}") from None
    except UnicodeDecodeError:
        raise FormatError(f"{source} is not JSON: its bytes are not text") from None
    except (RecursionError, ValueError):
        raise FormatError(
            f"{source}: the JSON is nested too deep or has numbers that are too large to read"
        ) from None


def check_format(document: Any, name: str, newest: int, source: str) -> dict[str, Any]:
    """Check the `format` and `version` fields that each JSON format of ours starts with."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise WordleSimError(f'{source} is not a {name} file: it lacks "format": "{name}"')
    version = document.get("version")
    if type(version) is not int or not 1 <= version <= newest:
        raise WordleSimError(
            f"{source} has format version {brief(version)}, but this release reads only "
            f"versions 1 to {newest}; a later release of wordlesim may read it"
        )
    return document
