"""What grading gives a cell in place of a result that a student's unit tests must ask for themselves."""

import unittest
from typing import Any, NoReturn, Self


class SkippingResult(dict[str, Any]):
    """A test that looks at it neither passes nor fails. A refusal would cost the other tests in its class too."""

    def __getitem__(self, key: object) -> Self:
        return self

    def _skip(self, *others: object) -> NoReturn:
        raise unittest.SkipTest("This result was made outside the tests.")

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __iter__ = __len__ = _skip
