"""One module a screen. Those that `places` names call their class `Screen`."""
