"""The web server process. It is an installed app only so that Django finds `serve`."""
