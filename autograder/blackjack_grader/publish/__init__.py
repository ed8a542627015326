"""What goes out: a new course folder, the release and the handout."""
