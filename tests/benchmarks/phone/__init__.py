"""A cheap phone on weak mobile data, in Chromium, against a real `cuarenta serve` on loopback."""
