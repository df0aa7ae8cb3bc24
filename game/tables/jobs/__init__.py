"""The tables' own jobs, and the pools in which bots think."""
