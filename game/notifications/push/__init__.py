"""Web Push (RFCs 8030, 8291 and 8292): delivers a notice that no page in sight has shown.

`notify` calls `queue`, which stores a PushMessage for each subscribed device. `jobs` takes those
that are due, asks `policy` whether to send each, builds it with `payloads` and posts it with
`client`.
"""
