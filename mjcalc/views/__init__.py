"""How answers look, as text, JSON, CSV and HTML. Views format, and decide nothing."""
