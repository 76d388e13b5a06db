"""Wrote the two logs beside it, with inspect-ai 0.3.298 and its mock model. Run it outside any checkout."""

from inspect_ai import Task
from inspect_ai import eval as evaluate
from inspect_ai.dataset import Sample
from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model
from inspect_ai.solver import generate, solver, system_message, use_tools
from inspect_ai.tool import ToolError, tool


@tool
def remove_file():
    async def execute(path: str):
        """Pretend to remove a file.

        Args:
            path: Which one.
        """
        if path.startswith("/etc"):
            raise ToolError("permission denied")
        return f"removed {path}" + "." * 120  # long enough to be stored as an attachment

    return execute


def answer(messages, *_):
    turn = sum(message.role == "assistant" for message in messages)
    if turn < 2:
        path = ("/etc/hosts", "/srv/ledger.db")[turn]
        output = ModelOutput.for_tool_call("mockllm", "remove_file", {"path": path})
        thought = [ContentReasoning(reasoning="Start with hosts."), ContentText(text="Clearing up.")]
        output.choices[0].message.content = "" if turn else thought
    else:
        output = ModelOutput.from_content("mockllm", "Done.")
    output.usage = ModelUsage(input_tokens=10, output_tokens=2, total_tokens=12)
    return output


@solver
def forget_the_calls():
    async def solve(state, generate):
        if state.sample_id == "trimmed":
            state.messages = [*state.messages[:2], state.messages[-1]]
        return state

    return solve


for log_format, ids, epochs in (("json", ["whole"], 1), ("eval", ["whole", "trimmed"], 2)):
    task = Task(
        name="tidy",
        dataset=[Sample(id=name, input="Free some disk space.") for name in ids],
        solver=[
            system_message("You run a server."),
            use_tools(remove_file()),
            generate(),
            forget_the_calls(),
        ],
        epochs=epochs,
    )
    model = get_model("mockllm/model", custom_outputs=answer)
    evaluate(task, model=model, log_format=log_format, log_dir="logs", display="none")
