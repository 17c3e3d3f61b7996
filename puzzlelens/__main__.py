"""`python -m puzzlelens` is the `puzzlelens` command."""

from puzzlelens.cli import main

if __name__ == "__main__":
    main()
