"""What runs the process. It is an installed app only for its `serve` command."""
