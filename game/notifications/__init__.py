"""Notices that a player sees on any page, and the websocket that announces them."""
