"""The simulator where nothing can be compiled. NumPy plays a round from each of many shoes at once.

It reads the same `table.TABLE` record as the compiled loops, and fills in the same tallies. Each shoe asks
for its random numbers in the order that they would, so the tests hold the two together card for card.
"""
