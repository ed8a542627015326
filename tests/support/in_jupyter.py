"""A small lesson that needs IPython's shell, for trying other systems and other versions."""

from support.own_lessons import Exercise

AS_IN_JUPYTER = {
    "later": Exercise("async def later(x):\n    return x + 1", "assert await later(1) == 2"),
    "drawn": Exercise(
        "plt.plot([1, 4])\nax = plt.gca()",
        "assert len(ax.lines) == 1",
        given="import matplotlib.pyplot as plt",
    ),
    "saved": Exercise("open('mine.py', 'w').write('x = 1')", "import mine\nassert mine.x == 1"),
}
