"""Build the page into dist/. `--serve` serves it too; `--help` lists the other options."""

import sys

try:
    from ambiguity_lab.cli import main
except ModuleNotFoundError as error:
    sys.exit(f"error: {error}. Run `make build`, or `pip install -e .` and then this again.")

if __name__ == "__main__":
    main(["build", *sys.argv[1:]])
