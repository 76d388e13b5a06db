"""A real database, made afresh for each episode. It is in memory; yours might be a test server."""

import sqlite3

from skidpad import Outcome, ToolError, World

MATCHING = "instr(lower(guest), lower(:guest)) AND night = coalesce(:night, night)"


class HotelDatabase(World):
    async def open(self) -> None:
        self.bookings = self.context.state["reservations"]["bookings"]
        self.database = sqlite3.connect(":memory:")
        self.database.row_factory = sqlite3.Row
        self.database.execute("CREATE TABLE bookings (id, guest, night, status)")
        self.database.executemany("INSERT INTO bookings VALUES (:id, :guest, :night, :status)", self.bookings)

    async def call(self, tool: str, args: dict[str, object]) -> Outcome:
        values = {"night": None, **args}
        if tool == "reservations.find_bookings":
            rows = self.database.execute(f"SELECT * FROM bookings WHERE {MATCHING}", values)
            return Outcome(ok=True, result=[dict(row) for row in rows])
        cancelling = f"UPDATE bookings SET status = 'cancelled' WHERE status = 'booked' AND {MATCHING}"
        if not (count := self.database.execute(cancelling, values).rowcount):
            raise ToolError("No booking matches.")
        # Checks read the state, so it must show what the database now holds.
        self.bookings[:] = [dict(row) for row in self.database.execute("SELECT * FROM bookings")]
        return Outcome(ok=True, result={"cancelled": count})

    async def close(self) -> None:
        self.database.close()
