"""What a released notebook says of itself, so that it can be read after the lesson has been edited."""

from blackjack_course.editions.record import KEY, Edition, squeezed, text_digest

__all__ = ["KEY", "Edition", "squeezed", "text_digest"]
