"""`python -m harness` is `lemmata`."""

from harness.cli.main import main

main()
