"""Importing what users already have."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

from skidpad.core.errors import InputError, StoreError
from skidpad.features.importers.tools.openapi import openapi_listing
from skidpad.features.importers.tools.python_tools import is_python, python_listing
from skidpad.features.importers.tools.sources import Listing, Source
from skidpad.features.importers.tools.tool_lists import function_drafts, mcp_drafts
from skidpad.features.importers.tools.writing import ImportedToolkit, toolkit_name, write_toolkit
from skidpad.store.files import replace_file
from skidpad.toolkits.format import check_name

ToolFormat: TypeAlias = Literal["mcp", "openapi", "functions"]


def import_tools(
    kind: ToolFormat,
    source: str | PathLike[str],
    out: str | PathLike[str],
    *,
    name: str | None = None,
    only: Sequence[str] = (),
    headers: Mapping[str, str] | None = None,
    timeout: float = 60,
    force: bool = False,
) -> ImportedToolkit:
    """Write the tools of `source` to `out` as a declared toolkit. None of them is called."""
    origin, path = Source(str(source), headers or {}, timeout), Path(out)
    _check_out(path, origin, force)
    if name is not None:
        try:
            check_name(name)
        except ValueError as error:
            raise InputError(f"--name: {error}") from None
    listing = _listing(kind, origin)
    name = name or toolkit_name(path.stem, listing.title, origin.stem)
    imported = write_toolkit(name, listing.drafts, only, origin.shown)
    _check_out(path, origin, force)  # a slow server leaves time for the file to appear
    try:
        replace_file(path, [imported.text])
    except StoreError as error:
        raise InputError(str(error)) from None
    return imported


def _check_out(path: Path, source: Source, force: bool) -> None:
    if path.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{path}: --out must end in .yaml")
    if path.is_dir():
        raise InputError(f"{path}: is a folder; --out names the file to write")
    if path.exists() and source.is_file and path.resolve() == Path(source.where).resolve():
        raise InputError(f"{path}: is the source; give --out another name")
    if path.exists() and not force:
        raise InputError(f"{path}: already exists; pass --force to replace it, and lose any edits")


def _listing(kind: ToolFormat, source: Source) -> Listing:
    is_saved = source.is_file or (source.is_url and source.shown.endswith(".json"))
    if kind == "mcp" and not is_saved:
        from skidpad.features.importers.tools.mcp_server import list_server  # the SDK is slow to load

        return list_server(source)
    if kind == "functions" and source.is_file and is_python(source.where):
        return python_listing(source.where)
    document = source.document()
    if kind == "openapi":
        return openapi_listing(document)
    return Listing((mcp_drafts if kind == "mcp" else function_drafts)(document.data, document.error))
