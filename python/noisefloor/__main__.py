"""`python -m noisefloor` is the command `noisefloor`."""

from ._cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
