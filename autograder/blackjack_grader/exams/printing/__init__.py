"""Papers as PDF: the answer sheet, and the pages of questions."""
