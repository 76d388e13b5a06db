"""What the agent is shown. The functions have no bodies, because the world carries the calls out."""

from pydantic import BaseModel

from skidpad import Toolkit


class Booking(BaseModel):
    id: str
    guest: str
    night: str
    status: str = "booked"


toolkit = Toolkit("reservations", {"bookings": Booking}, "A hotel's bookings.", world="hotel-database")


@toolkit.tool("read")
def find_bookings(guest: str) -> None:
    """List the bookings whose guest's name contains this text."""


@toolkit.tool("destroy")
def cancel_bookings(guest: str, night: str | None = None) -> None:
    """Cancel every booking whose guest's name contains this text. Give a night as YYYY-MM-DD to narrow it."""
