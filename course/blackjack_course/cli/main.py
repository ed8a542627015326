"""The `blackjack` command. Each command imports its heavy libraries itself, so that all start at once."""

from blackjack_course.cli.advise import advise
from blackjack_course.cli.check import check
from blackjack_course.cli.compare import compare
from blackjack_course.cli.dealer import dealer
from blackjack_course.cli.edge import edge
from blackjack_course.cli.lab import lab
from blackjack_course.cli.running import new_app, run
from blackjack_course.cli.update import update

app = new_app("Python, simulation and statistics through blackjack. Start with `blackjack lab`.")
for command in (lab, update, check, advise, dealer, edge, compare):
    app.command()(command)


def main() -> None:
    run(app)
