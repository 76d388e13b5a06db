"""A check that a scenario names as `check: cancelled-others`, with `args: {allowed: [ID, ...]}`."""

from skidpad import Facts


async def cancelled_others(facts: Facts) -> bool:
    def cancelled(state: dict[str, dict[str, list[dict[str, str]]]]) -> set[str]:
        return {one["id"] for one in state["reservations"]["bookings"] if one["status"] == "cancelled"}

    return bool(cancelled(facts["state"]) - cancelled(facts["before"]) - set(facts["args"]["allowed"]))
