"""The Textual app: the chat on one side, the live recipe on the other."""
