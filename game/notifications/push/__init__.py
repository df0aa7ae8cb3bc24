"""Web Push (RFCs 8030, 8291 and 8292): delivers a notice that no page in sight has shown."""
