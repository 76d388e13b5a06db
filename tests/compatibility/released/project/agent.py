def books(task):
    task.report_usage(100, 10)
    if "2026-03-20" not in task.call_sync("list_bookings"):
        task.call_sync("book", {"day": "2026-03-20"})
    return "It is booked."
