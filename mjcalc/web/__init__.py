"""The table on everyone's phone: taps in, a page out."""
