"""`python -m planlab`."""

from planlab.cli import main

main()
