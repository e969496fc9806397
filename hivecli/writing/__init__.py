"""The one way from a game to text and to the disk, which checks what would be lost."""
