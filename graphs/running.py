"""Running a graph."""

from typing import Any

from langsmith import tracing_context


def run_graph(graph: Any, state: object, context: object) -> dict[str, Any]:
    """With LangSmith off: a key in the environment for other work must not send a cook's words away."""
    with tracing_context(enabled=False):
        result: dict[str, Any] = graph.invoke(state, context=context)
    return result
