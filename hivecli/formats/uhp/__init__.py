"""UHP game strings, wherever they are found."""
