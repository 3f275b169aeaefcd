"""The LangGraph graphs, their state and the router."""
