"""A match on screen, in a spreadsheet, and as a page to send round."""
