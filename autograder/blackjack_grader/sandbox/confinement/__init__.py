"""What keeps a worker from the instructor's files, the network and other processes: see docs/confinement.md."""
