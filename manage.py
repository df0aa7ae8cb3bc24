#!/usr/bin/env python
from cuarenta_site.cli import main

if __name__ == "__main__":
    main()
