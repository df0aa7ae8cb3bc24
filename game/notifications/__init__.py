"""Notices that a player sees on any page, the websocket that announces them, and Web Push."""
