from skidpad import ToolError


async def drops_the_last_row(call):
    rows = await call.run()
    return rows[:-1] if call.tool == "hotel.list_bookings" else rows


async def loses_the_reply(call):
    await call.run(call.args)
    raise ToolError(f"Error {call.random.randrange(500, 505)}")
