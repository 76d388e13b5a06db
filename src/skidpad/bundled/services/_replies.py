"""The shape of replies. They are kept short, because a small model reads slowly."""

from collections.abc import Callable
from typing import Annotated, TypeAlias

from pydantic import Field

from skidpad.core.errors import ToolError
from skidpad.core.values import Record

PAGE_SIZE = 10

Page: TypeAlias = Annotated[int, Field(ge=1)]


def compact(record: Record, *fields: str) -> Record:
    """These fields, or all, without those that are empty or false. A zero is worth showing."""
    picked = ((field, record[field]) for field in fields or record)
    return {field: value for field, value in picked if value is not False and value not in ("", [], None)}


def paged(name: str, records: list[Record], page: int, view: Callable[[Record], Record] = compact) -> Record:
    pages = max(1, -(-len(records) // PAGE_SIZE))
    if page > pages:
        raise ToolError(f"There is no page {page}. The last page is {pages}.")
    reply: Record = {name: [view(record) for record in records[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]]}
    if pages > 1:
        reply["total"] = len(records)
    if page < pages:
        reply["next_page"] = page + 1
    return reply


def money(cents: int, holder: Record) -> str:
    """In the currency of an account or an order."""
    return f"{cents / 100:.2f} {holder['currency']}"
