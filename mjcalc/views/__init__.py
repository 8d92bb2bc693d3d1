"""How answers look, as text, CSV and HTML. Views format, and decide nothing."""
