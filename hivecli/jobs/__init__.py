"""What each command does, once: a function with typed options, for the command line and Python."""
