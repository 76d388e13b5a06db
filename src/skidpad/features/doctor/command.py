"""`skidpad doctor`."""


def doctor_command() -> None:
    """Say what works on this machine, and how to fix the rest.

    Tries the sandbox, the browser and each extra. Uses no network, and always exits 0.
    """
    from skidpad.features.doctor.diagnosis import diagnose
    from skidpad.reports.terminal import Terminal

    terminal = Terminal()
    for found in diagnose():
        terminal.line(f"{found.status:<7}{found.part:<21}{found.detail}")
