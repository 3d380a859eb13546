"""One function for each command. `arguments.COMMANDS` says where each is."""
