from datetime import date

from pydantic import BaseModel

from skidpad import ToolError, Toolkit, ToolState


class Booking(BaseModel):
    id: str = ""
    day: str
    nights: int = 1


hotel = Toolkit("hotel", {"bookings": Booking}, description="One room.")


@hotel.tool(effect="read")
def list_bookings(state: ToolState) -> list:
    """List the bookings."""
    return state["bookings"]


@hotel.tool(effect="spend")
def book(state: ToolState, day: date, nights: int = 1) -> dict:
    """Book the room.

    Args:
        day: The first night.
    """
    if day < state.now.date():
        raise ToolError("That night is past.")
    booking = {"id": state.new_id("bookings"), "day": day.isoformat(), "nights": nights}
    state["bookings"].append(booking)
    return booking
