"""Real matches over real HTTP and websockets. docs/performance.md explains each figure."""
