"""The simulator in a browser, which has no Numba but compiles JavaScript. A seed gives the same result there."""
