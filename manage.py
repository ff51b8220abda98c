#!/usr/bin/env python
from whistlebook.cli import main

if __name__ == "__main__":
    main()
