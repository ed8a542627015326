"""The look and the machinery that the widgets share."""
