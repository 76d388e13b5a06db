"""A persistent bash in the sandbox."""

from skidpad.bundled.services import service

toolkit = service(
    "shell", {}, "A bash shell on the user's Linux workstation.", world="sandbox", revision="834cccad14cf743f"
)


@toolkit.tool("execute")
def run_command(command: str) -> None:
    """Run a bash command. The shell starts in /workspace and keeps its folder and variables between calls."""
