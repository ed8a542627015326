"""IPython runs this file as each kernel starts, among the student's own names, so it leaves none behind."""

from blackjack_site import output, stopping

output.install()
stopping.install()
del output, stopping
